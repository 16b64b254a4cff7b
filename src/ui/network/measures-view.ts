import { html, nothing } from 'lit';
import { plural } from '../../core/text.ts';
import { DISTINCT_COLORS } from '../../draw/palette.ts';
import type { Ranking } from '../../network/summary.ts';
import type { Drawing } from '../parts/chart.ts';
import { listRow, swatch } from '../parts/lists.ts';
import type { Explore } from './state.ts';
import '../parts/chart.ts';

/** An exact answer has a residual of 0, which a log scale cannot show. */
const LOWEST_SHOWN = 1e-8;

function convergence(iterated: Ranking[], tolerance: number): Drawing {
  const style = { x: 'step', y: ({ residual }: { residual: number }) => Math.max(residual, LOWEST_SHOWN) };
  return (Plot) => ({
    height: 280,
    x: { label: 'Steps', labelArrow: false, zero: true, tickFormat: 'd', ticks: 5 },
    y: {
      label: 'Relative residual',
      labelArrow: false,
      type: 'log',
      grid: true,
      domain: [LOWEST_SHOWN, 1],
      ticks: [1e-8, 1e-6, 1e-4, 1e-2, 1],
      tickFormat: '.0e',
      clamp: true,
    },
    marks: [
      Plot.ruleY([tolerance], { strokeDasharray: '3 4' }),
      ...iterated.flatMap(({ residuals }, at) => [
        Plot.line(residuals, { ...style, stroke: DISTINCT_COLORS[at], strokeWidth: 2 }),
        Plot.dot(residuals, { ...style, fill: DISTINCT_COLORS[at], r: 2.5 }),
      ]),
    ],
  });
}

/** What each score means, whether it has an answer here, and how the iterations went. */
export function measuresView({ network: { rankings, settings } }: Explore) {
  const iterated = rankings.filter(({ residuals }) => residuals);
  const ends = iterated.map(
    ({ label, residuals }) =>
      `${label}: ${residuals!.at(-1)!.residual.toExponential(0)} after ${plural(residuals!.at(-1)!.step, 'step')}`,
  );
  return html`<div class="columns">
    <section>
      <h3>What a high score says of a node</h3>
      <ul class="list" aria-label="Measures">
        ${rankings.map(({ label, about, note, top }) => listRow(html`<b>${label}</b>: ${about}`, note ?? '', top.length === 0 ? html`<span class="badge same">No answer</span>` : nothing))}
      </ul>
    </section>
    <section class="stack">
      <h3>How the iterations settled</h3>
      <f-chart .drawing=${convergence(iterated, settings.tolerance as number)} label=${ends.join('. ')}></f-chart>
      <p class="legend">${ends.map((end, at) => html`<span>${swatch(DISTINCT_COLORS[at])}${end}</span>`)}</p>
      <p class="footnote">
        The residual is how much one more step would change the scores, as a share of their size. The dashed line is the
        tolerance.
      </p>
    </section>
  </div>`;
}
