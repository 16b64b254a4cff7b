import { html, nothing } from 'lit';
import { formatTime, plural } from '../../core/text.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { describeExtras, type Metric, METRICS } from '../../recommend/evaluation/measures.ts';
import type { Intervals, Metrics } from '../../recommend/evaluation/scorecard.ts';
import { formatGain } from '../../recommend/evaluation/verdict.ts';
import { dataTable } from '../parts/table.ts';
import { type Run, wordsOf } from './run.ts';

const BADGES = { better: 'Beats the baseline', same: 'No proven gain', worse: 'Loses to the baseline' };

export const measureHeading = ({ name, term }: Metric) => html`${name}<small>${term}</small>`;

export const measureKey = (measures: readonly Metric[]) =>
  html`<p class="footnote">${measures.map(({ name, meaning }) => html`<b>${name}:</b> ${meaning}. `)}</p>`;

export function measureCell({ key }: Metric, metrics: Metrics, intervals: Intervals = {}) {
  const range = intervals[key]?.map((end) => end.toFixed(3)).join(' to ');
  return html`${metrics[key]?.toFixed(3) ?? '–'}${range ? html`<small>${range}</small>` : nothing}`;
}

export function scoreTable({ label, metrics, intervals, baselines }: Evaluation, wanted: readonly Metric[]) {
  const measures = wanted.filter(({ key }) => metrics[key] !== null);
  const own = [
    html`${label}<small>95% interval</small>`,
    ...measures.map((measure) => measureCell(measure, metrics, intervals)),
  ];
  const rivals = baselines.map((baseline) => [
    baseline.label,
    ...measures.map((measure) => measureCell(measure, baseline.metrics)),
  ]);
  return dataTable(
    `Scores by ${measures.length} measures`,
    [html`<span class="unseen">Method</span>`, ...measures.map(measureHeading)],
    [own, ...rivals],
    0,
  );
}

/** How the lists do, where the verdict is about ratings. */
function listRemark({ metrics, listVerdict, trials }: Evaluation): string {
  if (metrics.rmse === null) return '';
  return trials || listVerdict.outcome !== 'worse'
    ? listVerdict.sentence
    : 'This model predicts what people will like, not what they will pick next: for that, the most popular items do better.';
}

function gainRange({ low, high }: Evaluation['verdict']['gain']): string {
  return low < high ? `The gain is likely ${formatGain(low, 1)} to ${formatGain(high, 1)}.` : '';
}

/** Which days were hidden, if the split is by time. */
export function describePeriod({ split: { kind, period } }: Evaluation): string {
  if (!period) return '';
  const days = period.map((moment) => formatTime(moment)).join(' to ');
  return `${kind === 'month' ? 'The last 30 days' : 'The latest rows'} (${days}) were hidden, and the model learnt only from what came before.`;
}

export function verdictView(run: Run) {
  const evaluation = run.evaluation!;
  const words = wordsOf(run);
  const { verdict, metrics, split } = evaluation;
  const measures = METRICS.filter(({ key }) => metrics[key] !== null).slice(0, 3);
  const direction = metrics.rmse === null ? 'Higher is better' : 'Lower misses and higher scores are better';
  return html`
    <header class="heading">
      <h2>How good is it?</h2>
      <span class="badge ${verdict.outcome}">${BADGES[verdict.outcome]}</span>
    </header>
    <p class="verdict" role="status">${verdict.sentence}</p>
    <p class="muted">
      ${describePeriod(evaluation)} Tested on
      ${plural(split.test, `hidden ${run.inspection!.purchases ? words.pick : 'row'}`)} from
      ${plural(split.testUsers, words.user)}. ${gainRange(verdict.gain)} ${listRemark(evaluation)}
      ${describeExtras(metrics).join(' ')}
    </p>
    ${scoreTable(evaluation, measures)}
    <p class="footnote">${direction}. “Accuracy” explains each measure. ${evaluation.warnings.join(' ')}</p>
  `;
}
