import { html } from 'lit';
import type { Drawing } from '../../parts/chart.ts';
import type { PlotOptions } from '../../parts/plot.ts';
import '../../parts/chart.ts';

export interface Curve {
  label: string;
  /** One for each step. NaN leaves a gap. */
  values: number[];
  /** The value at the present step, as the legend shows it. */
  reading: string;
}

export const COLORS = ['var(--accent)', 'var(--highlight)', 'var(--good)', 'var(--muted)'];

/** `paint` is the CSS background of its key, if not the usual colour for its place. */
type Entry = Omit<Curve, 'values'> & { paint?: string };

/** A chart with a legend that also gives the present values. */
export function chartView(title: string, legend: Entry[], drawing: Drawing) {
  const sized: Drawing = (plot, width) => ({
    height: 230,
    marginTop: 12,
    marginBottom: 44,
    marginLeft: 54,
    ...drawing(plot, width),
  });
  return html`<section class="curves">
    <h3>${title}</h3>
    <p class="legend">
      ${legend.map(({ label, reading, paint }, at) => html`<span><i class="key line" style="background: ${paint ?? COLORS[at]}"></i>${label} <b>${reading}</b></span>`)}
    </p>
    <f-chart .drawing=${sized} label=${title}></f-chart>
  </section>`;
}

/** Values over a whole run. The part not yet played is faint, so that a control shows its effect at any step. */
export function curvesView(
  title: string,
  curves: Curve[],
  step: number,
  axes: Pick<PlotOptions, 'x' | 'y'>,
  xOf = (at: number) => at,
) {
  return chartView(title, curves, (plot) => ({
    x: { ticks: 6, labelAnchor: 'center', labelArrow: 'none', ...axes.x },
    y: { grid: true, ticks: 4, nice: true, label: null, ...axes.y },
    marks: curves.flatMap(({ values }, at) => {
      const points = values.map((value, when) => [xOf(when), value]);
      const stroke = COLORS[at];
      return [
        plot.line(points, { stroke, strokeWidth: 2, strokeOpacity: 0.28 }),
        plot.line(points.slice(0, step + 1), { stroke, strokeWidth: 3 }),
        plot.dot(points.slice(step, step + 1), { fill: stroke, r: 5.5 }),
      ];
    }),
  }));
}
