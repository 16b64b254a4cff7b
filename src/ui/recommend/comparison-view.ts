import { html, nothing } from 'lit';
import type { Choices } from '../../projects/project.ts';
import type { Comparison, Entry } from '../../recommend/evaluation/compare.ts';
import { METRICS } from '../../recommend/evaluation/measures.ts';
import type { Drawing } from '../parts/chart.ts';
import { figure } from '../parts/figure.ts';
import { type Column, table } from '../parts/table.ts';
import { session } from '../session.ts';
import type { Run } from './run.ts';
import { describeMeasures, measureColumn } from './verdict-view.ts';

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
  const names = { type: 'point', domain: points.map(({ name }) => name) } as const;
  const scores = {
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

export function comparisonView(comparison: NonNullable<Choices['comparison']>, run: Run) {
  const { entries, sentence, swept, friedman, measure } = comparison;
  const measures = METRICS.slice(0, 4).filter(({ key }) => entries.some(({ metrics }) => metrics[key] !== null));
  const scores = measure === 'rmse' ? 'Error (RMSE), lower is better' : 'Top-ten score, higher is better';
  const chart = figure(run, {
    name: 'compared-scores',
    title: 'Each score with its 95% interval',
    method:
      'Intervals are over users. They overlap more than the models do, since all were tested on the same rows. The winner of many tries looks a little better than it is.',
    ignoresSelection: true,
    x: swept ?? scores,
    y: swept ? scores : null,
    drawing: drawing(comparison),
  });
  const places: Column<Entry> = { name: 'Mean place', value: ({ meanRank }) => meanRank ?? '' };
  const leaderboard = table<Entry>(run, {
    name: 'comparison',
    title: 'Leaderboard',
    method: describeMeasures(measures),
    ignoresSelection: true,
    rows: entries,
    columns: [
      {
        name: swept ? 'Setting' : 'Model',
        value: ({ label }) => label,
        show: ({ label, model }) => html`${label}<small>${model}</small>`,
      },
      ...measures.map(measureColumn<Entry>),
      ...(friedman ? [places] : []),
      { name: 'Time to train', value: ({ ms }) => ms / 1000, show: ({ ms }) => `${(ms / 1000).toFixed(2)} s` },
    ],
    all: (format) => session.table('comparison', format, { comparison }),
  });
  const age = comparison.inputs ? OUT_OF_DATE : UNDATED;
  return html`<div class="stack">
    ${comparison.inputs === run.inputs ? nothing : html`<p class="note unsure">${age}</p>`}
    <p role="status"><b>${sentence}</b></p>
    ${chart} ${leaderboard}
  </div>`;
}
