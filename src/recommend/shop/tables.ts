import { listOf } from '../../compute/lists.ts';
import { shortest } from '../../core/columns.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { memoized } from '../../core/memoized.ts';
import type { Ratings } from '../../core/ratings.ts';
import type { Cell, ExportTable } from '../../io/export/csv.ts';
import { purchaseReason } from '../lists/wording.ts';
import type { ListOptions, Recommender } from '../recommender.ts';
import { type Scope, usersIn } from '../scope.ts';
import { withTraits } from '../lists/tables.ts';
import { countPairs, type ItemPairs, pairFigures } from './pairs.ts';
import { pricesOf } from './prices.ts';
import { hasSegments, SEGMENTS, segmentsOf } from './segments.ts';

const lastPairs = memoized((_: Ratings): { key?: string; pairs?: ItemPairs } => ({}));

/** Pairs tell of the past, so products that have stopped selling stay among them. */
export async function pairsOf(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ItemPairs> {
  const { allowed } = recommender.listPlan({ ...options, include: [...(options.include ?? []), 'stopped'] }, scope);
  const baskets = recommender.catalogue.baskets(scope);
  const last = lastPairs(baskets);
  const key = String(allowed);
  if (last.key !== key) Object.assign(last, { pairs: await countPairs(baskets, allowed, job), key });
  return last.pairs!;
}

export async function pairTable(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ExportTable> {
  const { items, titles, lines } = recommender.data;
  const pairs = await pairsOf(recommender, options, scope, job);
  const titled = titles.some(Boolean);
  function* rows() {
    for (let pair = 0; pair < pairs.both.length; pair++) {
      const ends = [pairs.first[pair]!, pairs.second[pair]!];
      const { both, lift, confidence, reverse, support } = pairFigures(pairs, pair);
      yield [
        ...ends.map((item) => items.ids[item]!),
        both,
        ...[lift, confidence, reverse, support].map(shortest),
        ...(titled ? ends.map((item) => titles[item] ?? '') : []),
      ];
    }
  }
  const figures = [
    lines?.order ? 'orders_with_both' : 'users_with_both',
    'lift',
    'confidence',
    'reverse_confidence',
    'support',
  ];
  return { header: ['item', 'other_item', ...figures, ...(titled ? ['title', 'other_title'] : [])], rows: rows() };
}

export async function segmentTable(recommender: Recommender, _: ListOptions, scope: Scope): Promise<ExportTable> {
  const { users, lines } = recommender.data;
  const { segment, daysSince, orders, spend, grades } = segmentsOf(lines!);
  const rows = Array.from(usersIn(scope, users.size), (user) => [
    users.ids[user]!,
    SEGMENTS[segment[user]!]!.name,
    Number.isNaN(daysSince[user]) ? '' : daysSince[user]!,
    orders[user]!,
    spend[user]!,
    ...Object.values(grades).map((own) => own[user] || ''),
  ]);
  const header = [
    'user',
    'segment',
    'days_since_order',
    'orders',
    'spend',
    ...Object.keys(grades).map((name) => `${name}_fifth`),
  ];
  return withTraits({ header, rows }, recommender, 'user');
}

/** One row a customer, as a mailing tool wants it. */
export async function campaignTable(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ExportTable> {
  const { data } = recommender;
  const users = usersIn(scope, data.users.size);
  const lists = await recommender.lists(users, options, scope, job);
  const { ranker } = recommender.listPlan(options);
  const segment = hasSegments(data) ? segmentsOf(data.lines!).segment : undefined;
  const titled = data.titles.some(Boolean);
  const priced = pricesOf(data).some(Number.isFinite);
  const shown = <Value>(product: Value, title: Value, price: Value, reason: Value) => [
    product,
    ...(titled ? [title] : []),
    ...(priced ? [price] : []),
    reason,
  ];
  const places = Array.from({ length: lists.length }, (_, place) => place);
  const rows: Cell[][] = [];
  for (const [query, user] of users.entries()) {
    const list = await recommender.explained(ranker, user, listOf(lists, query));
    const cells = places.flatMap((place) => {
      const item = list[place];
      return shown<Cell>(item?.id ?? '', item?.title ?? '', item?.price ?? '', item ? purchaseReason(item) : '');
    });
    rows.push([data.users.ids[user]!, ...(segment ? [SEGMENTS[segment[user]!]!.name] : []), ...cells]);
    await checkpoint(job);
  }
  const names = places.flatMap((place) =>
    shown('product', 'title', 'price', 'reason').map((name) => `${name}_${place + 1}`),
  );
  return withTraits({ header: ['user', ...(segment ? ['segment'] : []), ...names], rows }, recommender, 'user');
}
