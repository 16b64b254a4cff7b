import { html, nothing } from 'lit';
import { formatCount, plural } from '../../data/text.ts';
import type { Evaluation, Metrics } from '../../recommend/evaluate.ts';
import { formatShare } from '../../recommend/verdict.ts';

const MEASURES = [
  { key: 'mae', name: 'Average miss', term: 'MAE' },
  { key: 'rmse', name: 'Big misses', term: 'RMSE' },
  { key: 'ndcg10', name: 'Top-ten score', term: 'nDCG@10' },
] as const;

const BADGES = { better: 'Beats the baseline', same: 'No proven gain', worse: 'Loses to the baseline' };

/** Says when the lists, unlike the predicted ratings, lose to the simplest list there is. */
function listCaveat({ metrics, baselines }: Evaluation): string {
  if (metrics.rmse === null || !baselines.some((baseline) => (baseline.metrics.ndcg10 ?? 0) > metrics.ndcg10!))
    return '';
  return 'The model predicts what people will like, not what they will pick next: for that, the most popular items do better.';
}

function gainRange({ low, high }: Evaluation['verdict']['gain']): string {
  return low < high ? `The gain is likely ${formatShare(low, 1)} to ${formatShare(high, 1)}.` : '';
}

export function verdictView(evaluation: Evaluation) {
  const { verdict, metrics, intervals, baselines, split } = evaluation;
  const measures = MEASURES.filter(({ key }) => metrics[key] !== null);
  const cells = (values: Metrics, ranged = false) =>
    measures.map(
      ({ key }) =>
        html`<td>
          ${values[key]?.toFixed(3) ?? '–'}${ranged ? html`<small>${intervals[key]!.map((end) => end.toFixed(3)).join(' to ')}</small>` : nothing}
        </td>`,
    );
  const direction = metrics.rmse === null ? 'Higher is better' : 'Lower misses and higher scores are better';
  return html`
    <header class="heading">
      <h2>How good is it?</h2>
      <span class="badge ${verdict.outcome}">${BADGES[verdict.outcome]}</span>
    </header>
    <p class="verdict" role="status">${verdict.sentence}</p>
    <p class="muted">
      Tested on ${plural(split.test, 'hidden row')} from ${formatCount(split.testUsers)} users.
      ${gainRange(verdict.gain)}
    </p>
    <table class="scores">
      <thead>
        <tr>
          <th scope="col"><span class="unseen">Method</span></th>
          ${measures.map(({ name, term }) => html`<th scope="col">${name}<small>${term}</small></th>`)}
        </tr>
      </thead>
      <tbody>
        <tr class="own">
          <th scope="row">${evaluation.label}<small>95% interval</small></th>
          ${cells(metrics, true)}
        </tr>
        ${baselines.map(
          ({ label, metrics: values }) =>
            html`<tr>
              <th scope="row">${label}</th>
              ${cells(values)}
            </tr>`,
        )}
      </tbody>
    </table>
    <p class="footnote">${direction}. ${listCaveat(evaluation)} ${evaluation.warnings.join(' ')}</p>
  `;
}
