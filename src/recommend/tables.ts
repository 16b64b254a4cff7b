import { vectorOf } from '../compute/factors.ts';
import type { Factors } from '../compute/kernels.ts';
import { listOf } from '../compute/lists.ts';
import { sequence, shortest } from '../core/columns.ts';
import { sortRows, toPattern } from '../core/csr.ts';
import type { Job } from '../core/job.ts';
import type { Cell, ExportTable } from '../io/export/csv.ts';
import { withColumns } from '../io/export/own-columns.ts';
import { listedPairs, rankingDemand } from './lists/best.ts';
import { nearest } from './lists/similarity.ts';
import type { ListOptions, Recommender } from './recommender.ts';
import { intervalOf } from './scorers/scorer.ts';
import { findCompany } from './shop/together.ts';

/** The columns that name an item: its id, and its title if the file has any. */
function itemColumns({ data: { items, titles } }: Recommender) {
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
function withTraits(table: ExportTable, { data }: Recommender, key: 'user' | 'item'): ExportTable {
  const { ids, columns = [] } = data.described[`${key}s`].find(({ isOwn }) => isOwn) ?? {};
  const column = table.header.indexOf(key);
  const names = columns.map(({ name }) => name);
  return withColumns(table, names, (row) =>
    columns.map(({ values }) => values[ids!.indexOf(row[column] as string)] ?? ''),
  );
}

async function recommendations(recommender: Recommender, options: ListOptions, job: Job): Promise<ExportTable> {
  const { compute, data, fitted } = recommender;
  const { users, user, item } = data.ratings;
  const { top, allowed, ranker } = recommender.listPlan(options);
  const audience = { users: sequence(users), seen: sortRows(toPattern(users, user, item)), allowed };
  const lists = await compute.run(
    job,
    (k) => ranker.topK(k, audience, top),
    rankingDemand(users, ranker.factors.items),
  );
  const predicted = fitted.ranksOnly
    ? undefined
    : await compute.run(job, (k) => fitted.scorer.predict(k, listedPairs(audience.users, lists)));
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
      users,
      (query) => listOf(lists, query),
      (query, rank, { index, score }) => [
        data.users.ids[query]!,
        rank,
        ...cells(index),
        ...[score, ...figures(query * lists.length + rank - 1)].map(shortest),
      ],
    ),
  };
  return withTraits(withTraits(table, recommender, 'item'), recommender, 'user');
}

async function similarItems(recommender: Recommender, options: ListOptions, job: Job): Promise<ExportTable> {
  const { compute, directions } = recommender;
  const { top, allowed } = recommender.listPlan(options);
  const { header, cells } = itemColumns(recommender);
  const lists = await compute.run(
    job,
    (k) => nearest(k, directions!, sequence(directions!.rows), top, allowed),
    rankingDemand(directions!.rows, directions!),
  );
  return {
    header: [...header('item', 'title'), 'rank', ...header('similar_item', 'similar_title'), 'similarity'],
    rows: listRows(
      directions!.rows,
      (query) => listOf(lists, query),
      (query, rank, { index, score }) => [...cells(query), rank, ...cells(index), shortest(score)],
    ),
  };
}

async function together(recommender: Recommender, options: ListOptions, job: Job): Promise<ExportTable> {
  const { compute, catalogue, data } = recommender;
  const { top, allowed } = recommender.listPlan(options);
  const { header, cells } = itemColumns(recommender);
  const companyOf = await compute.run(job, (k) => findCompany(k, catalogue, sequence(data.items.size), top, allowed));
  return {
    header: [
      ...header('item', 'title'),
      'rank',
      ...header('other_item', 'other_title'),
      data.lines?.order ? 'orders_with_both' : 'users_with_both',
      'share',
      'lift',
    ],
    rows: listRows(data.items.size, companyOf, (query, rank, { index, both, share, lift }) => [
      ...cells(query),
      rank,
      ...cells(index),
      both,
      shortest(share),
      shortest(lift),
    ]),
  };
}

async function communities({ data, fitted }: Recommender): Promise<ExportTable> {
  const members = (side: 'users' | 'items') =>
    data[side].ids.map((id, at) => [side.slice(0, -1), id, fitted.communities![side][at]! + 1]);
  return { header: ['kind', 'id', 'community'], rows: [...members('users'), ...members('items')] };
}

const lastUsedColumn = ({ vectors, width }: Factors) =>
  vectors.reduce((last, value, at) => (value ? Math.max(last, at % width) : last), -1);

/** In the units of the ratings: user bias + item bias + Σ user factor · item factor is the factors' prediction. */
function factorTable(
  { fitted }: Recommender,
  table: Factors,
  header: string[],
  cells: (row: number) => Cell[],
  offset: number,
): ExportTable {
  const { users, items, scale } = fitted.scorer.factors;
  const { deviation } = scale;
  const count = 1 + Math.max(-1, ...[users, items].map(lastUsedColumn));
  function* rows() {
    for (let row = 0; row < table.rows; row++) {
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

async function userFactors(recommender: Recommender) {
  return factorTable(
    recommender,
    recommender.fitted.scorer.factors.users,
    ['user'],
    (row) => [recommender.data.users.ids[row]!],
    0,
  );
}

async function itemFactors(recommender: Recommender) {
  const { header, cells } = itemColumns(recommender);
  const { items, scale } = recommender.fitted.scorer.factors;
  return factorTable(recommender, items, header('item', 'title'), cells, scale.mean);
}

const hasFactors = ({ fitted, directions }: Recommender) => !fitted.ranksOnly || !!directions;

/** What a trained model can export, by file name, and whether it has it. */
export const MODEL_TABLES = {
  recommendations: { has: () => true, build: recommendations },
  'similar-items': { has: ({ directions }) => !!directions, build: similarItems },
  together: { has: () => true, build: together },
  communities: { has: ({ fitted }) => !!fitted.communities, build: communities },
  'user-factors': { has: hasFactors, build: userFactors },
  'item-factors': { has: hasFactors, build: itemFactors },
} satisfies Record<
  string,
  {
    has(recommender: Recommender): boolean;
    build(recommender: Recommender, options: ListOptions, job: Job): Promise<ExportTable>;
  }
>;

export type ModelTable = keyof typeof MODEL_TABLES;

export const tablesOf = (recommender: Recommender) =>
  (Object.keys(MODEL_TABLES) as ModelTable[]).filter((name) => MODEL_TABLES[name].has(recommender));
