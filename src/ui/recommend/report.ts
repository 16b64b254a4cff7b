import { html, nothing } from 'lit';
import { formatCount, percent, plural } from '../../core/text.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { SPLITS } from '../../recommend/evaluation/split-kinds.ts';
import { itemName } from '../../recommend/lists/wording.ts';
import { table } from '../parts/table.ts';
import type { Chapter, Flag } from '../report/chapter.ts';
import { results } from '../session.ts';
import { accuracyView } from './accuracy-view.ts';
import { comparisonView } from './comparison-view.ts';
import { loadData } from './data-view.ts';
import { loadGroups } from './groups-view.ts';
import { describeLists, lengthOf, recommendationList, starsToRatings } from './lists.ts';
import { loadPairs } from './pairs-panel.ts';
import { type Run, wordsOf } from './run.ts';
import { loadSales } from './sales-view.ts';
import { loadSegments } from './segments-view.ts';
import { userList } from './user-panel.ts';
import { describePeriod, retest } from './verdict-view.ts';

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

function methodsOf(run: Run, evaluation: Evaluation): string {
  const { inspection, sides } = run;
  const words = wordsOf(run);
  const { label, split, metrics, baselines } = evaluation;
  const { rows, users, items, implicit } = inspection!;
  const described = sides.map(({ subject, file }) => ` The ${subject} were described by ${file.name}.`).join('');
  return [
    `The data were ${plural(rows.kept, implicit ? words.pick : 'rating')} by ${plural(users, words.user)} of ${plural(items, words.item)}, after merging ${formatCount(rows.merged)} repeated and rejecting ${formatCount(rows.rejected)} unusable rows.${described}`,
    `The model was “${label}”. ${describeBlend(evaluation)}Every choice was made on the training rows alone.`,
    `It was tested on ${plural(split.test, 'held-out row')} (${SPLITS[split.kind as keyof typeof SPLITS].toLowerCase()}), beside these baselines: ${baselines.map((baseline) => baseline.label.toLowerCase()).join('; ')}.`,
    describePeriod(evaluation),
    metrics.rmse === null ? '' : 'Errors are the root mean squared and mean absolute error.',
    `Top-ten scores rank the whole catalogue as the lists are filtered, and count every held-out row of the lists' kind as relevant. ${describeLists(run)}`,
    'Intervals are 95%, from 1,000 bootstrap draws of whole users. The lists come from the same model, trained again on all rows.',
  ].join(' ');
}

async function visitorView(run: Run) {
  const { stars = [], lists = {}, selection } = run.project.choices;
  if (stars.length === 0) return nothing;
  const items = await Promise.all(stars.map(async ([id]) => (await results.ratings.searchItems(id, 1))[0]!));
  const given = table(run, {
    name: 'your-ratings',
    title: 'What you rated',
    method: '',
    ignoresSelection: true,
    rows: stars,
    columns: [
      { name: 'You rated', value: (_, at) => itemName(items[at]!) },
      { name: 'Given', value: ([, count]) => (run.inspection!.implicit ? 'Yes' : `${count} of 5`) },
    ],
  });
  const list = await results.ratings.forVisitor(starsToRatings(stars, run), { lists, selection });
  return section('Your own list', [
    given,
    recommendationList(run, `Your top ${lengthOf(lists)}`, list, 'Your recommendations', true),
  ]);
}

function section(title: string, content: unknown) {
  return html`<section>
    <h2>${title}</h2>
    ${content}
  </section>`;
}

export async function chapter(run: Run): Promise<Chapter> {
  const { comparison, lists = {}, selection } = run.project.choices;
  const { purchases, anonymous } = run.inspection!;
  const shown = { lists, selection };
  const tested = await retest(run, shown);
  const { evaluation } = tested;
  const example = anonymous ? undefined : await results.ratings.forUser(undefined, 0, shown);
  const findings = [
    example && section('An example list', userList(run, example)),
    purchases && section('Sales', await loadSales(run, shown)),
    run.offers!.tables.includes('segments') && section('Customers', await loadSegments(run, shown)),
    purchases && section('Bought together', await loadPairs(run, shown)),
    selection?.by !== undefined && section(`Compared by ${selection.by}`, await loadGroups(run, shown)),
    await visitorView(run),
    section('Accuracy in detail', accuracyView(run, evaluation)),
    comparison && section('Models compared', comparisonView(comparison, run)),
    section('The data', await loadData(run, shown)),
  ];
  const flags: (Flag | false | undefined)[] = [
    purchases && evaluation.split.kind === 'random' && ['split', 'random'],
    lists.lists && ['lists', evaluation.lists],
    !!lists.include?.length && ['include', lists.include.join(',')],
    ...(lists.where ?? []).map((condition): Flag => ['where', condition]),
  ];
  return {
    verdict: tested.sentence,
    findings: findings.filter(Boolean),
    methods: methodsOf(run, evaluation),
    settings: { model: evaluation.model, ...evaluation.settings },
    seed: evaluation.seed,
    flags: flags.filter((flag) => !!flag),
    caveat: lists.exclude?.length ? 'To leave out the same items, list them in a file for --exclude.' : undefined,
  };
}
