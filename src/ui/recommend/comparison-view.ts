import { html, nothing } from 'lit';
import type { Choices } from '../../projects/project.ts';
import type { Comparison } from '../../recommend/evaluation/compare.ts';
import { METRICS } from '../../recommend/evaluation/measures.ts';
import type { Drawing } from '../parts/chart.ts';
import { tableDownloads } from '../parts/download.ts';
import { dataTable } from '../parts/table.ts';
import { session } from '../session.ts';
import type { Run } from './run.ts';
import { measureCell, measureHeading, measureKey } from './verdict-view.ts';
import '../parts/chart.ts';

/** Each entry's score with its interval: along the swept values, or else one under another. */
function drawing({ entries, measure, swept }: Comparison): Drawing {
  const points = entries.flatMap(({ model, value, metrics, intervals }) =>
    intervals[measure]
      ? [
          {
            name: String(value ?? model),
            score: metrics[measure],
            low: intervals[measure][0],
            high: intervals[measure][1],
          },
        ]
      : [],
  );
  const names = { type: 'point', domain: points.map(({ name }) => name), label: swept ?? null } as const;
  const scores = {
    label: measure === 'rmse' ? 'Error (RMSE), lower is better' : 'Top-ten score, higher is better',
    labelArrow: false,
    grid: true,
    ticks: 5,
    nice: true,
  };
  const range = { stroke: 'var(--edge)', strokeWidth: 3 };
  const dot = { r: 4.5, fill: 'var(--accent)' };
  return (Plot) =>
    swept
      ? {
          x: names,
          y: scores,
          marks: [
            Plot.ruleX(points, { x: 'name', y1: 'low', y2: 'high', ...range }),
            Plot.line(points, { x: 'name', y: 'score', stroke: 'var(--accent)', strokeWidth: 2 }),
            Plot.dot(points, { x: 'name', y: 'score', ...dot }),
          ],
        }
      : {
          height: 60 + 26 * points.length,
          marginLeft: 80,
          marginTop: 8,
          x: scores,
          y: names,
          marks: [
            Plot.ruleY(points, { y: 'name', x1: 'low', x2: 'high', ...range }),
            Plot.dot(points, { y: 'name', x: 'score', ...dot }),
          ],
        };
}

const UNDATED = 'This comparison was saved without a record of its files. If they have changed since, run it again.';
const OUT_OF_DATE =
  'This comparison is from before the files or their reading last changed, so it may not hold now. Run it again to be sure.';

export function comparisonView(comparison: NonNullable<Choices['comparison']>, { inputs }: Run) {
  const { entries, sentence, swept, friedman } = comparison;
  const measures = METRICS.slice(0, 4).filter(({ key }) => entries.some(({ metrics }) => metrics[key] !== null));
  const rows = entries.map(({ label, model, metrics, intervals, meanRank, ms }) => [
    html`${label}<small>${model}</small>`,
    ...measures.map((measure) => measureCell(measure, metrics, intervals)),
    ...(friedman ? [meanRank?.toFixed(1) ?? '–'] : []),
    `${(ms / 1000).toFixed(2)} s`,
  ]);
  const header = [
    swept ? 'Setting' : 'Model',
    ...measures.map(measureHeading),
    ...(friedman ? ['Mean place'] : []),
    'Time to train',
  ];
  return html`<div class="stack">
    ${comparison.inputs === inputs ? nothing : html`<p class="note unsure">${comparison.inputs ? OUT_OF_DATE : UNDATED}</p>`}
    <p role="status"><b>${sentence}</b></p>
    <f-chart .drawing=${drawing(comparison)} label="Each score with its 95% interval"></f-chart>
    ${dataTable('Leaderboard', header, rows)} ${measureKey(measures)}
    <div class="row">
      <p class="footnote grow">
        Small figures are 95% intervals over users. They overlap more than the models do, since all were tested on the
        same rows. The winner of many tries looks a little better than it is.
      </p>
      ${tableDownloads('comparison', (format) => session.table('comparison', format, { comparison }))}
    </div>
  </div>`;
}
