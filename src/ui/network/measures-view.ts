import { html, nothing } from 'lit';
import { plural } from '../../core/text.ts';
import { DISTINCT_COLORS } from '../../draw/palette.ts';
import { scoreTitle } from '../../network/measures/measure.ts';
import type { Ranking } from '../../network/summary.ts';
import type { Drawing } from '../parts/chart.ts';
import { figure } from '../parts/figure.ts';
import { listRow } from '../parts/lists.ts';
import type { Run } from '../run.ts';

/** An exact answer has a residual of 0, which a log scale cannot show. */
const LOWEST_SHOWN = 1e-8;

function convergence(iterated: Ranking[], tolerance: number): Drawing {
  const style = { x: 'step', y: ({ residual }: { residual: number }) => Math.max(residual, LOWEST_SHOWN) };
  return (Plot) => ({
    height: 280,
    x: { zero: true, tickFormat: 'd', ticks: 5 },
    y: {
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
export function measuresView(run: Run) {
  const { rankings, settings } = run.network!;
  const iterated = rankings.filter(({ residuals }) => residuals);
  const legend = iterated.map(({ label, residuals }, at) => ({
    label: `${label}: ${residuals!.at(-1)!.residual.toExponential(0)} after ${plural(residuals!.at(-1)!.step, 'step')}`,
    color: DISTINCT_COLORS[at]!,
  }));
  const noAnswer = html`<span class="badge same">No answer</span>`;
  const meaning = (ranking: Ranking) =>
    listRow(
      html`<b>${scoreTitle(ranking)}</b>: ${ranking.about}`,
      ranking.note ?? '',
      ranking.top.length > 0 ? nothing : noAnswer,
    );
  return html`<section class="card">
      <h3>What a high score says of a node</h3>
      <ul class="list measures" aria-label="Measures">
        ${rankings.map(meaning)}
      </ul>
    </section>
    ${figure(run, {
      name: 'convergence',
      title: 'How the iterations settled',
      x: 'Steps',
      y: 'Relative residual',
      legend,
      method:
        'The residual is how much one more step would change the scores, as a share of their size. The dashed line is the tolerance.',
      ignoresSelection: true,
      drawing: convergence(iterated, settings.tolerance as number),
    })}`;
}
