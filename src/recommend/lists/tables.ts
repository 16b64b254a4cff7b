import { vectorOf } from '../../compute/factors.ts';
import type { Factors } from '../../compute/kernels.ts';
import { listOf } from '../../compute/lists.ts';
import { shortest } from '../../core/columns.ts';
import type { Job } from '../../core/job.ts';
import type { Cell, ExportTable } from '../../io/export/csv.ts';
import { withColumns } from '../../io/export/own-columns.ts';
import { listedPairs, rankingDemand } from './best.ts';
import { nearest } from './similarity.ts';
import type { ListOptions, Recommender } from '../recommender.ts';
import { itemsIn, type Scope, usersIn } from '../scope.ts';
import { intervalOf } from '../scorers/scorer.ts';
import { findCompany } from '../shop/together.ts';

/** The columns that name an item: its id, and its title if the file has any. */
export function itemColumns({ data: { items, titles } }: Recommender) {
  const titled = titles.some(Boolean);
  return {
    header: (name: string, title: string) => (titled ? [name, title] : [name]),
    cells: (index: number) => (titled ? [items.ids[index]!, titles[index] ?? ''] : [items.ids[index]!]),
  };
}

function* listRows<Entry>(
  queries: number,
  listFor: (query: number) => Entry[],
  toRow: (query: number, rank: number, entry: Entry) => Cell[],
) {
  for (let query = 0; query < queries; query++)
    yield* listFor(query).map((entry, place) => toRow(query, place + 1, entry));
}

/** A table with what the file's own columns say about the user or the item of each row. */
export function withTraits(table: ExportTable, { data }: Recommender, key: 'user' | 'item'): ExportTable {
  const { ids, columns = [] } = data.described[`${key}s`].find(({ isOwn }) => isOwn) ?? {};
  const column = table.header.indexOf(key);
  const names = columns.map(({ name }) => name);
  return withColumns(table, names, (row) =>
    columns.map(({ values }) => values[ids!.indexOf(row[column] as string)] ?? ''),
  );
}

export async function recommendationTable(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ExportTable> {
  const { compute, data, fitted } = recommender;
  const users = usersIn(scope, data.users.size);
  const lists = await recommender.lists(users, options, scope, job);
  const predicted = fitted.ranksOnly
    ? undefined
    : await compute.run(job, (k) => fitted.scorer.predict(k, listedPairs(users, lists)));
  const { header, cells } = itemColumns(recommender);
  const figures = (at: number) =>
    predicted
      ? [
          predicted.values[at]!,
          ...(predicted.spreads
            ? intervalOf(fitted.scorer.factors.scale, predicted.values[at]!, predicted.spreads[at]!)
            : []),
        ]
      : [];
  const table: ExportTable = {
    header: [
      'user',
      'rank',
      ...header('item', 'title'),
      'score',
      ...(predicted ? ['predicted_rating'] : []),
      ...(predicted?.spreads ? ['low', 'high'] : []),
    ],
    rows: listRows(
      users.length,
      (query) => listOf(lists, query),
      (query, rank, { index, score }) => [
        data.users.ids[users[query]!]!,
        rank,
        ...cells(index),
        ...[score, ...figures(query * lists.length + rank - 1)].map(shortest),
      ],
    ),
  };
  return withTraits(withTraits(table, recommender, 'item'), recommender, 'user');
}

export async function similarTable(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ExportTable> {
  const { compute, directions } = recommender;
  const { top, allowed } = recommender.listPlan(options, scope);
  const { header, cells } = itemColumns(recommender);
  const items = itemsIn(scope, directions!.rows);
  const lists = await compute.run(
    job,
    (k) => nearest(k, directions!, items, top, allowed),
    rankingDemand(directions!.rows, directions!),
  );
  return {
    header: [...header('item', 'title'), 'rank', ...header('similar_item', 'similar_title'), 'similarity'],
    rows: listRows(
      items.length,
      (query) => listOf(lists, query).filter(({ score }) => score !== 0),
      (query, rank, { index, score }) => [...cells(items[query]!), rank, ...cells(index), shortest(score)],
    ),
  };
}

export async function togetherTable(
  recommender: Recommender,
  options: ListOptions,
  scope: Scope,
  job: Job,
): Promise<ExportTable> {
  const { compute, catalogue, data } = recommender;
  const { top, allowed } = recommender.listPlan(options, scope);
  const items = itemsIn(scope, data.items.size);
  const { header, cells } = itemColumns(recommender);
  const companyOf = await compute.run(job, (k) => findCompany(k, catalogue.baskets(scope), items, top, allowed));
  return {
    header: [
      ...header('item', 'title'),
      'rank',
      ...header('other_item', 'other_title'),
      data.lines?.order ? 'orders_with_both' : 'users_with_both',
      'share',
      'lift',
    ],
    rows: listRows(items.length, companyOf, (query, rank, { index, both, share, lift }) => [
      ...cells(items[query]!),
      rank,
      ...cells(index),
      both,
      shortest(share),
      shortest(lift),
    ]),
  };
}

export async function communityTable(
  { data, fitted }: Recommender,
  _: ListOptions,
  scope: Scope,
): Promise<ExportTable> {
  const members = (side: 'users' | 'items') =>
    data[side].ids
      .map((id, at) => [side.slice(0, -1), id, fitted.communities![side][at]! + 1])
      .filter((__, at) => scope[side]?.[at] !== 0);
  return { header: ['kind', 'id', 'community'], rows: [...members('users'), ...members('items')] };
}

const lastUsedColumn = ({ vectors, width }: Factors) =>
  vectors.reduce((last, value, at) => (value ? Math.max(last, at % width) : last), -1);

/** In the units of the ratings: user bias + item bias + Σ user factor · item factor is the factors' prediction. */
function factorTable(
  { fitted }: Recommender,
  table: Factors,
  wanted: Uint32Array,
  header: string[],
  cells: (row: number) => Cell[],
  offset: number,
): ExportTable {
  const { users, items, scale } = fitted.scorer.factors;
  const { deviation } = scale;
  const count = 1 + Math.max(-1, ...[users, items].map(lastUsedColumn));
  function* rows() {
    for (const row of wanted) {
      const factors = Array.from(vectorOf(table, row).subarray(0, count), (value) =>
        shortest(value * Math.sqrt(deviation)),
      );
      yield [...cells(row), shortest(offset + deviation * table.biases[row]!), ...factors];
    }
  }
  return {
    header: [...header, 'bias', ...Array.from({ length: count }, (_, factor) => `factor_${factor + 1}`)],
    rows: rows(),
  };
}

export async function userFactorTable(recommender: Recommender, _: ListOptions, scope: Scope) {
  return factorTable(
    recommender,
    recommender.fitted.scorer.factors.users,
    usersIn(scope, recommender.data.users.size),
    ['user'],
    (row) => [recommender.data.users.ids[row]!],
    0,
  );
}

export async function itemFactorTable(recommender: Recommender, _: ListOptions, scope: Scope) {
  const { header, cells } = itemColumns(recommender);
  const { items, scale } = recommender.fitted.scorer.factors;
  return factorTable(recommender, items, itemsIn(scope, items.rows), header('item', 'title'), cells, scale.mean);
}
