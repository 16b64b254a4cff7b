import { formatCount, percent, plural } from '../core/text.ts';
import { valueLabel } from '../filter/describe.ts';
import type { CompareResult, EvaluateResult, Item, Metrics, RecommendResult, Trial } from '../index.ts';
import type { GroupTotals } from '../jobs/ratings/selection.ts';
import { describeBand, describeExtras, METRICS } from '../recommend/evaluation/measures.ts';
import { describeLeftOut, purchaseReason } from '../recommend/lists/wording.ts';
import type { Prospect, Recommendation } from '../recommend/recommender.ts';
import type { Totals } from '../recommend/totals.ts';
import { account, deviceLine, table, times } from './print.ts';

const figure = (value?: number | null) => value?.toFixed(4) ?? '-';
const range = (ends?: number[]) => ends?.map((end) => end.toFixed(3)).join('-') ?? '';
const nameOf = ({ id, title }: Pick<Item, 'id' | 'title'>) => title ?? id;

function run({ model, settings, device }: Pick<RecommendResult, 'model' | 'settings' | 'device'>): string[] {
  const listed = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  return [`Model: ${[model, ...listed].join(' ')}`, deviceLine(device)];
}

function blend(trials: Trial[] = []): string[] {
  const shares = (measure: Trial['measure'], weight: 'weight' | 'coldWeight') =>
    trials
      .filter((trial) => trial.measure === measure && trial[weight])
      .map((trial) => `${trial.model} ${percent(trial[weight]!)}`)
      .join(', ');
  const parts = {
    Ratings: shares('rmse', 'weight'),
    'Ratings of new items': shares('rmse', 'coldWeight'),
    Lists: shares('ndcg10', 'weight'),
  };
  return Object.entries(parts).flatMap(([what, models]) => (models ? [`${what} come from: ${models}`] : []));
}

function history({ byHistory, metrics }: EvaluateResult): string[] {
  const rows = (['users', 'items'] as const).flatMap((side) =>
    byHistory[side].map((band) => [
      `${side} with ${describeBand(band)}`,
      formatCount(band.count),
      figure(band.model),
      figure(band.baseline),
    ]),
  );
  return table([
    [
      'Training rows',
      ...(metrics.rmse === null ? ['Users', 'nDCG@10', 'Simple rule'] : ['Test rows', 'RMSE', 'Averages']),
    ],
    ...rows,
  ]);
}

export function printEvaluation(result: EvaluateResult): string[] {
  const { verdict, listVerdict, metrics, intervals, baselines, split } = result;
  const measures = METRICS.filter(({ key }) => metrics[key] !== null);
  const row = (label: string, own: Metrics) => [label, ...measures.map(({ key }) => figure(own[key]))];
  return [
    ...new Set([verdict.sentence, listVerdict.sentence]),
    ...describeExtras(metrics),
    '',
    ...table([
      ['', ...measures.map(({ term }) => term)],
      row(result.label, metrics),
      ['  95% interval', ...measures.map(({ key }) => range(intervals[key]))],
      ...baselines.map((baseline) => row(baseline.label, baseline.metrics)),
    ]),
    '',
    ...history(result),
    '',
    ...groups(result.by),
    `Trained on ${plural(split.train, 'row')}, tested on ${formatCount(split.test)}${split.rounds > 1 ? ` in ${split.rounds} rounds` : ''}. Time: ${times(result.ms)}`,
    ...blend(result.trials),
    ...run(result),
    ...account(result),
    ...result.warnings.map((warning) => `Check: ${warning}`),
  ];
}

export function printComparison(result: CompareResult): string[] {
  const keys = (['rmse', 'ndcg10'] as const).filter((key) =>
    result.entries.some(({ metrics }) => metrics[key] !== null),
  );
  const rows = result.entries.map(({ label, metrics, intervals, meanRank, ms }) => [
    label,
    ...keys.flatMap((key) => [figure(metrics[key]), range(intervals[key])]),
    meanRank?.toFixed(1) ?? '-',
    `${(ms / 1000).toFixed(2)} s`,
  ]);
  const header = [
    '',
    ...keys.flatMap((key) => [METRICS.find((measure) => measure.key === key)!.term, '95% interval']),
    'Mean place',
    'Fit',
  ];
  return [
    result.sentence,
    '',
    ...table([header, ...rows]),
    '',
    ...groups(result.by),
    deviceLine(result.device),
    ...account(result),
  ];
}

/** A numbered list. A column that is empty throughout is left out. */
function list<Entry>(
  title: string,
  entries: Entry[],
  columns: Record<string, (entry: Entry) => string | undefined>,
): string[] {
  const used = Object.entries(columns).filter(([, cell]) => entries.some(cell));
  const rows = entries.map((entry, place) => [String(place + 1), ...used.map(([, cell]) => cell(entry) ?? '-')]);
  return entries.length > 0
    ? [title, ...table([['#', ...used.map(([name]) => name)], ...rows]), '']
    : [`${title} none.`, ''];
}

const MOST_GROUPS = 30;
const money = (amount?: number) =>
  amount?.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

function groups(by?: GroupTotals[]): string[] {
  if (!by) return [];
  const title = by.length > MOST_GROUPS ? `The first ${MOST_GROUPS} of ${plural(by.length, 'group')}:` : 'Compared:';
  return list(title, by.slice(0, MOST_GROUPS), {
    Value: ({ value }) => valueLabel(value),
    Rows: ({ count }) => formatCount(count),
    Users: ({ users }) => formatCount(users),
    Orders: ({ orders }) => orders?.toLocaleString('en-US'),
    Revenue: ({ revenue }) => money(revenue),
    Mean: ({ mean }) => mean.toFixed(2),
    'Top item': ({ top: [first] }) => first && nameOf(first),
  });
}

function sold({ count, orders, revenue }: Totals): string {
  const parts = [
    plural(count, 'line'),
    orders !== undefined && plural(orders, 'order'),
    revenue !== undefined && `revenue ${money(revenue)}`,
  ];
  return `Sales: ${parts.filter(Boolean).join(', ')}`;
}

const ITEM = { Item: ({ id }: Item) => id, Title: ({ title }: Item) => title };

const PROSPECT: Record<string, (prospect: Prospect) => string | undefined> = {
  User: ({ id }) => id,
  Match: ({ score, rating }) => (rating === undefined ? score.toFixed(2) : undefined),
  'Above their usual': ({ score, rating }) => (rating === undefined ? undefined : score.toFixed(2)),
  Rating: ({ rating }) => rating?.toFixed(2),
};

export function printRecommendations(result: RecommendResult): string[] {
  const { user, items, similar, together, prospects, newItem, communities, sales, leftOut } = result;
  const alike = { ...ITEM, Similarity: ({ similarity }: { similarity: number }) => similarity.toFixed(2) };
  const sections = [
    (user !== undefined || items.length > 0) &&
      list(user === undefined ? 'For the visitor:' : `For user ${user}:`, items, {
        ...ITEM,
        Match: ({ score, rating }) => (score === rating ? undefined : score.toFixed(2)),
        Rating: ({ rating }) => rating?.toFixed(2),
        'Nine in ten': ({ interval }) => interval?.map((end) => end.toFixed(1)).join(' to '),
        Price: ({ price }) => money(price),
        ...(sales
          ? { Why: purchaseReason }
          : { 'Because of': ({ because }: Recommendation) => because && nameOf(because) }),
      }),
    similar && list('Similar items:', similar, alike),
    together &&
      list('Often together:', together, {
        ...ITEM,
        [result.columns.order ? 'Orders' : 'Users']: ({ both }: { both: number }) => formatCount(both),
        Share: ({ share }) => percent(share),
        Lift: ({ lift }) => lift.toFixed(1),
      }),
    prospects && list('Who should get it:', prospects, PROSPECT),
    newItem && [
      `The new item is understood as: ${newItem.understood.map(({ column, terms }) => `${terms.join(', ')} (${column})`).join('; ')}`,
      ...(newItem.average === undefined ? [] : [`Its expected average rating is ${newItem.average.toFixed(2)}.`]),
      ...list('It resembles:', newItem.resembles, alike),
      ...list('Who would like it most:', newItem.users, PROSPECT),
    ],
    communities &&
      list(
        `${communities.count} communities hold ${percent(communities.inside)} of the ratings:`,
        communities.communities,
        {
          Users: ({ users }) => formatCount(users),
          Items: (community) => formatCount(community.items),
          'Most rated': ({ leading }) => leading.map(nameOf).join('; '),
        },
      ),
    groups(result.by),
    sales && [sold(sales), describeLeftOut(leftOut!)].filter(Boolean),
  ];
  return [...sections.flatMap((lines) => lines || []), ...blend(result.trials), ...run(result), ...account(result)];
}
