import { html, nothing } from 'lit';
import { percent } from '../../core/text.ts';
import type { Band, Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { describeBand } from '../../recommend/evaluation/measures.ts';
import type { Trial } from '../../recommend/model.ts';
import { type Column, table } from '../parts/table.ts';
import { type Run, wordsOf } from './run.ts';
import { curveView } from './training-view.ts';
import { scoreTable, verdictView } from './verdict-view.ts';

const score = <Row>(name: string, value: (row: Row) => number | undefined): Column<Row> => ({
  name,
  value: (row) => value(row) ?? '',
  show: (row) => value(row)?.toFixed(3) ?? '–',
});

function history(run: Run, evaluation: Evaluation, side: 'user' | 'item') {
  const bands = evaluation.byHistory[`${side}s`];
  const ranksOnly = evaluation.metrics.rmse === null;
  if (bands.length === 0) return nothing;
  return table<Band>(run, {
    name: `scores-by-${side}`,
    title: `By how much is known of the ${wordsOf(run)[side]}`,
    method: ranksOnly ? 'Top-ten score (nDCG@10): higher is better.' : 'Big misses (RMSE): lower is better.',
    ignoresSelection: evaluation === run.evaluation,
    rows: bands,
    columns: [
      { name: 'Rows to learn from', value: describeBand },
      { name: ranksOnly ? 'People' : 'Hidden rows', value: ({ count }) => count },
      score('This model', ({ model }) => model),
      score(ranksOnly ? 'Simple rule' : 'Averages', ({ baseline }) => baseline),
    ],
  });
}

function blend(run: Run, title: string, measure: Trial['measure']) {
  const trials = run.evaluation!.trials?.filter((trial) => trial.measure === measure) ?? [];
  if (trials.length === 0) return nothing;
  const share = (name: string, key: 'weight' | 'coldWeight'): Column<Trial> => ({
    name,
    value: (trial) => trial[key] ?? 0,
    show: (trial) => (trial[key] ? percent(trial[key]) : '–'),
  });
  return table<Trial>(run, {
    name: `tried-by-${measure}`,
    title,
    method: 'Chosen on rows that were set aside from the training rows.',
    ignoresSelection: true,
    rows: trials,
    columns: [
      { name: 'Tried', value: ({ label }) => label },
      score(measure === 'rmse' ? 'RMSE' : 'nDCG@10', (trial) => trial.score),
      share('Share', 'weight'),
      ...(trials.some(({ coldWeight }) => coldWeight !== undefined) ? [share('For new items', 'coldWeight')] : []),
    ],
  });
}

/** Every measure, the error by length of history, and what `auto` tried. */
export function accuracyView(run: Run, evaluation: Evaluation) {
  return html`${verdictView(run, evaluation)} ${scoreTable(run, evaluation)}
    <div class="tiles">
      ${history(run, evaluation, 'user')} ${history(run, evaluation, 'item')}
      ${blend(run, 'Where predicted ratings come from', 'rmse')} ${blend(run, 'Where lists come from', 'ndcg10')}
    </div>
    ${curveView(run)}`;
}
