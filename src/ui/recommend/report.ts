import { html, nothing } from 'lit';
import { formatCount, percent, plural } from '../../core/text.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { SPLITS } from '../../recommend/evaluation/split-kinds.ts';
import { dataTable } from '../parts/table.ts';
import type { Chapter } from '../report/chapter.ts';
import { results } from '../session.ts';
import { accuracyView } from './accuracy-view.ts';
import { comparisonView } from './comparison-view.ts';
import { dataView } from './data-view.ts';
import { itemName } from './item-name.ts';
import { lengthOf, recommendationList, starsToRatings } from './lists.ts';
import { type Run, wordsOf } from './run.ts';
import { curveView } from './training-view.ts';
import { describePeriod, verdictView } from './verdict-view.ts';

function describeBlend({ trials = [] }: Evaluation): string {
  const shares = (measure: string) =>
    trials
      .filter((trial) => trial.measure === measure && trial.weight > 0)
      .map(({ label, weight }) => `${label} (${percent(weight)})`)
      .join(', ');
  const parts = [
    shares('rmse') && `ratings come from ${shares('rmse')}`,
    shares('ndcg10') && `lists come from ${shares('ndcg10')}`,
  ];
  return trials.length > 0
    ? `It tried ${plural(trials.length, 'model')}: ${parts.filter(Boolean).join(', and ')}. `
    : '';
}

function methodsOf(run: Run): string {
  const { evaluation, inspection, sides } = run;
  const words = wordsOf(run);
  const { label, split, metrics, baselines } = evaluation!;
  const { rows, users, items, implicit } = inspection!;
  const described = sides.map(({ subject, file }) => ` The ${subject} were described by ${file.name}.`).join('');
  return [
    `The data were ${plural(rows.kept, implicit ? words.pick : 'rating')} by ${plural(users, words.user)} of ${plural(items, words.item)}, after merging ${formatCount(rows.merged)} repeated and rejecting ${formatCount(rows.rejected)} unusable rows.${described}`,
    `The model was “${label}”. ${describeBlend(evaluation!)}Every choice was made on validation rows taken from the training rows.`,
    `It was tested on ${plural(split.test, 'held-out row')} (${SPLITS[split.kind as keyof typeof SPLITS].toLowerCase()}), beside these baselines: ${baselines.map((baseline) => baseline.label.toLowerCase()).join('; ')}.`,
    describePeriod(evaluation!),
    metrics.rmse === null ? '' : 'Errors are the root mean squared and mean absolute error.',
    "Top-ten scores rank the whole catalogue less each user's training items, and count every held-out row as relevant.",
    'Intervals are 95%, from 1,000 bootstrap draws of whole users. The lists come from the same model, trained again on all rows.',
  ].join(' ');
}

async function visitorView(run: Run) {
  const { stars = [], lists = {} } = run.project.choices;
  if (stars.length === 0) return nothing;
  const items = await Promise.all(stars.map(async ([id]) => (await results.ratings.searchItems(id, 1))[0]!));
  const given = stars.map(([, count], at) => [
    itemName(items[at]!),
    run.inspection!.implicit ? 'Yes' : `${count} of 5`,
  ]);
  const list = await results.ratings.forVisitor(starsToRatings(stars, run), lists);
  return html`<section>
    <h2>Your own list</h2>
    ${dataTable('What you rated', ['You rated', ''], given)}
    ${recommendationList(`Your top ${lengthOf(lists)}`, list, run, 'Your recommendations')}
  </section>`;
}

export async function chapter(run: Run): Promise<Chapter> {
  const { evaluation, epochs, project } = run;
  const { comparison, lists = {} } = project.choices;
  const [example] = await results.ratings.searchUsers('');
  const { user, recommendations } = await results.ratings.forUser(example!.id, 0, lists);
  const filters = [
    ...(lists.where ?? []),
    ...(lists.exclude?.length ? [`${plural(lists.exclude.length, 'item')} left out`] : []),
  ];
  const findings = html`<section>${verdictView(run)}</section>
    <section>
      <h2>Accuracy in detail</h2>
      ${accuracyView(run)}
    </section>
    ${
      epochs.length > 0
        ? html`<section>
            <h2>How it learnt</h2>
            ${curveView(run)}
          </section>`
        : nothing
    }
    ${
      comparison &&
      html`<section>
        <h2>Models compared</h2>
        ${comparisonView(comparison, run)}
      </section>`
    }
    ${await visitorView(run)}
    <section>
      <h2>An example list</h2>
      ${filters.length > 0 ? html`<p>Lists are filtered: ${filters.join('; ')}.</p>` : nothing}
      ${recommendationList(`For ${wordsOf(run).user} ${user}`, recommendations, run, 'Recommendations')}
    </section>
    <section>
      <h2>The data</h2>
      ${dataView(run)}
    </section>`;
  return {
    findings,
    methods: methodsOf(run),
    settings: { model: evaluation!.model, ...evaluation!.settings },
    seed: evaluation!.seed,
  };
}
