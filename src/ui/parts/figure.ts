import { html, nothing } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Run } from '../run.ts';
import { draw, type Drawing } from './chart.ts';
import { type Caption, exhibit, type Export, sourceLine } from './exhibit.ts';
import type { Key, Sheet } from './figure-export.ts';

interface Picture extends Caption {
  /** Needed wherever colour has a meaning. Colours may be the page's variables. */
  legend?: Key[];
}

export interface Figure<Datum> extends Picture {
  /** The axes' labels. `null` is for an axis of names, which explain themselves. */
  x: string | null;
  y: string | null;
  drawing: Drawing;
  /** What it shows, for those who cannot see it, if the title does not say enough. */
  alt?: string;
  /** A click on a mark that has a `tip`. */
  onPick?: (datum: Datum) => void;
}

function legendView(legend: Key[]) {
  const key = ({ label, color, line }: Key) =>
    html`<span><i class="key ${line ? 'line' : ''}" style=${styleMap({ background: color })}></i>${label}</span>`;
  return html`<p class="legend">${legend.map(key)}</p>`;
}

/** A figure that is drawn by other means than Plot. `toSvg` gives a new picture of the same, for the exports. */
export function customFigure(run: Run, picture: Picture, content: unknown, toSvg: Sheet['toSvg']) {
  const { title, subtitle, legend = [] } = picture;
  const sheet = { title, subtitle, legend, source: sourceLine(run, picture), toSvg };
  const exports: Export[] = [
    ['PNG', 'png', async () => (await import('./figure-export.ts')).pngOf(sheet)],
    ['SVG', 'svg', async () => (await import('./figure-export.ts')).svgOf(sheet)],
  ];
  return exhibit(run, picture, html`${legend.length > 0 ? legendView(legend) : nothing}${content}`, exports);
}

/** A chart with its finding, axes, legend, method and filter, which exports as it is shown. */
export function figure<Datum>(run: Run, spec: Figure<Datum>) {
  const drawing: Drawing = (plot, width) => {
    const { x, y, ...others } = spec.drawing(plot, width);
    return {
      ...others,
      x: { labelArrow: false, labelAnchor: 'center', ...x, label: spec.x },
      y: { labelArrow: false, labelAnchor: 'top', ...y, label: spec.y },
    };
  };
  const chart = html`<f-chart
    class=${spec.onPick ? 'pickable' : ''}
    label=${spec.alt ?? spec.title}
    .drawing=${drawing}
    @pick=${({ detail }: CustomEvent<Datum>) => spec.onPick?.(detail)}
  ></f-chart>`;
  return customFigure(
    run,
    spec,
    chart,
    async (width) => draw(await import('./plot.ts'), drawing, width) as SVGSVGElement,
  );
}
