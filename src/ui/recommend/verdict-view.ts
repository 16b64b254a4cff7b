import { html, nothing } from 'lit';
import { isInputError } from '../../core/errors.ts';
import { formatTime, plural } from '../../core/text.ts';
import type { Viewing } from '../../jobs/ratings/results.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { describeExtras, type Metric, METRICS } from '../../recommend/evaluation/measures.ts';
import type { Intervals, Metrics } from '../../recommend/evaluation/scorecard.ts';
import { describeGain } from '../../recommend/evaluation/verdict.ts';
import { type Column, table } from '../parts/table.ts';
import { results } from '../session.ts';
import { type Run, wordsOf } from './run.ts';

const BADGES = { better: 'Beats the baseline', same: 'No proven gain', worse: 'Loses to the baseline' };

export const describeMeasures = (measures: readonly Metric[]) =>
  measures.map(({ name, meaning }) => `${name}: ${meaning}.`).join(' ');

export function measureColumn<Row extends { metrics: Metrics; intervals?: Intervals }>({
  key,
  name,
  term,
}: Metric): Column<Row> {
  return {
    name: term,
    heading: html`${name}<small>${term}</small>`,
    value: ({ metrics }) => metrics[key] ?? '',
    show({ metrics, intervals }) {
      const range = intervals?.[key]?.map((end) => end.toFixed(3)).join(' to ');
      return html`${metrics[key]?.toFixed(3) ?? '–'}${range ? html`<small>${range}</small>` : nothing}`;
    },
  };
}

export function scoreTable(run: Run, evaluation: Evaluation) {
  const measures = METRICS.filter(({ key }) => evaluation.metrics[key] !== null);
  return table<Evaluation['baselines'][number]>(run, {
    name: 'scores',
    title: 'The model beside simple rules',
    subtitle: 'Small figures are 95% intervals',
    label: `Scores by ${measures.length} measures`,
    method: describeMeasures(measures),
    ignoresSelection: evaluation === run.evaluation,
    columns: [{ name: 'Method', value: ({ label }) => label }, ...measures.map(measureColumn)],
    rows: [evaluation, ...evaluation.baselines],
    isMarked: (_, at) => at === 0,
  });
}

/** How the lists do, where the verdict is about ratings. */
function listRemark({ metrics, listVerdict, trials }: Evaluation): string {
  if (metrics.rmse === null) return '';
  return trials || listVerdict.outcome !== 'worse'
    ? listVerdict.sentence
    : 'This model predicts what people will like, not what they will pick next: for that, the most popular items do better.';
}

/** Which days were hidden, if the split is by time. */
export function describePeriod({ split: { kind, period } }: Evaluation): string {
  if (!period) return '';
  const days = period.map((moment) => formatTime(moment)).join(' to ');
  return `${kind === 'month' ? 'The last 30 days' : 'The latest rows'} (${days}) were hidden, and the model learnt only from what came before.`;
}

export function verdictView(run: Run, evaluation: Evaluation) {
  const words = wordsOf(run);
  const { verdict, metrics, split } = evaluation;
  const tested = plural(split.test, `hidden ${run.inspection!.purchases ? words.pick : 'row'}`);
  return html`<section class="card stack">
    <header class="heading">
      <h3>How good is it?</h3>
      <span class="badge ${verdict.outcome}">${BADGES[verdict.outcome]}</span>
    </header>
    <p>
      ${describePeriod(evaluation)} Tested on ${tested} from ${plural(split.testUsers, words.user)}.
      ${describeGain(verdict.gain)} ${listRemark(evaluation)} ${describeExtras(metrics).join(' ')}
      ${evaluation.warnings.join(' ')}
    </p>
  </section>`;
}

/** The test of the lists as they are chosen and filtered. Where that cannot be had, the sentence says what it is about. */
export async function retest(run: Run, shown: Viewing) {
  // Too narrow a filter leaves no hidden row to score.
  const own = await results.ratings
    .retest(shown)
    .catch((error) => (isInputError(error) ? 'none' : Promise.reject(error)));
  if (typeof own === 'object') return { evaluation: own, sentence: own.verdict.sentence };
  const evaluation = run.evaluation!;
  const { sentence } = evaluation.verdict;
  return {
    evaluation,
    sentence: own === 'same' ? sentence : `Before the filter: ${sentence[0]!.toLowerCase()}${sentence.slice(1)}`,
  };
}
