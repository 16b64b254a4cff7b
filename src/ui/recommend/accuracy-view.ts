import { html, nothing } from 'lit';
import { formatCount, percent } from '../../core/text.ts';
import type { Band } from '../../recommend/evaluation/evaluate.ts';
import { describeBand, METRICS } from '../../recommend/evaluation/measures.ts';
import type { Trial } from '../../recommend/model.ts';
import { dataTable } from '../parts/table.ts';
import { type Run, wordsOf } from './run.ts';
import { measureKey, scoreTable } from './verdict-view.ts';

function history(title: string, bands: Band[], ranksOnly: boolean) {
  if (bands.length === 0) return nothing;
  const header = [
    'Rows to learn from',
    ranksOnly ? 'People' : 'Hidden rows',
    'This model',
    ranksOnly ? 'Most popular' : 'Averages',
  ];
  return html`<section>
    <header class="heading">
      <h3>${title}</h3>
      <small>${ranksOnly ? 'Top-ten score' : 'Big misses (RMSE)'}</small>
    </header>
    ${dataTable(
      title,
      header,
      bands.map((band) => [
        describeBand(band),
        formatCount(band.count),
        band.model.toFixed(3),
        band.baseline.toFixed(3),
      ]),
    )}
  </section>`;
}

function blend(title: string, measure: string, trials: Trial[]) {
  if (trials.length === 0) return nothing;
  const hasCold = trials.some(({ coldWeight }) => coldWeight !== undefined);
  const share = (weight = 0) => (weight > 0 ? percent(weight) : '–');
  const rows = trials.map(({ label, score, weight, coldWeight }) => [
    label,
    score?.toFixed(3) ?? '–',
    share(weight),
    ...(hasCold ? [share(coldWeight)] : []),
  ]);
  return html`<section>
    <header class="heading">
      <h3>${title}</h3>
      <small>Chosen on rows set aside from training</small>
    </header>
    ${dataTable(title, ['Tried', measure, 'Share', ...(hasCold ? ['For new items'] : [])], rows)}
  </section>`;
}

/** Every measure, the error by length of history, and what `auto` tried. */
export function accuracyView(run: Run) {
  const evaluation = run.evaluation!;
  const { user, item } = wordsOf(run);
  const { byHistory, metrics, trials = [] } = evaluation;
  const ranksOnly = metrics.rmse === null;
  return html`<div class="stack">
    ${scoreTable(evaluation, METRICS)} ${measureKey(METRICS.filter(({ key }) => metrics[key] !== null))}
    <div class="columns">
      ${history(`By how much is known of the ${user}`, byHistory.users, ranksOnly)}
      ${history(`By how much is known of the ${item}`, byHistory.items, ranksOnly)}
      ${blend(
        'Where predicted ratings come from',
        'RMSE',
        trials.filter(({ measure }) => measure === 'rmse'),
      )}
      ${blend(
        'Where lists come from',
        'nDCG@10',
        trials.filter(({ measure }) => measure === 'ndcg10'),
      )}
    </div>
  </div>`;
}
