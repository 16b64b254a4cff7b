import { bestCandidates, type Lists, listOf, vectorOf } from '../compute/factors.ts';
import type { Factors } from '../compute/kernels.ts';
import { sequence, shortest } from '../data/columns.ts';
import { sortRows, toPattern } from '../data/csr.ts';
import type { Job } from '../data/job.ts';
import type { Cell, ExportTable } from '../io/csv.ts';
import { toRating } from './model.ts';
import { checkTop, type Recommender } from './recommender.ts';
import { nearest } from './similarity.ts';

/** The columns that name an item: its id, and its title if the file has any. */
function itemColumns({ data: { items, titles } }: Recommender) {
  const titled = titles.some(Boolean);
  return {
    header: (name: string, title: string) => (titled ? [name, title] : [name]),
    cells: (index: number) => (titled ? [items.ids[index]!, titles[index] ?? ''] : [items.ids[index]!]),
  };
}

function* listRows(
  lists: Lists,
  queries: number,
  toRow: (query: number, rank: number, index: number, score: number) => Cell[],
) {
  for (let query = 0; query < queries; query++) {
    yield* listOf(lists, query).map(({ index, score }, place) => toRow(query, place + 1, index, score));
  }
}

async function recommendations(recommender: Recommender, top: number, job: Job): Promise<ExportTable> {
  const { compute, data, fitted } = recommender;
  const { users, user, item } = data.ratings;
  const seen = sortRows(toPattern(users, user, item));
  const lists = await compute.run(job, (k) => bestCandidates(k, fitted.users, fitted.items, seen, checkTop(top)));
  const { header, cells } = itemColumns(recommender);
  return {
    header: ['user', 'rank', ...header('item', 'title'), 'score'],
    rows: listRows(lists, users, (query, rank, index, score) => [
      data.users.ids[query]!,
      rank,
      ...cells(index),
      shortest(toRating(fitted.scale, score + fitted.users.biases[query]!)),
    ]),
  };
}

async function similarItems(recommender: Recommender, top: number, job: Job): Promise<ExportTable> {
  const { compute, directions } = recommender;
  const { header, cells } = itemColumns(recommender);
  const lists =
    directions && (await compute.run(job, (k) => nearest(k, directions, sequence(directions.rows), checkTop(top))));
  return {
    header: [...header('item', 'title'), 'rank', ...header('similar_item', 'similar_title'), 'similarity'],
    rows: lists
      ? listRows(lists, directions.rows, (query, rank, index, score) => [
          ...cells(query),
          rank,
          ...cells(index),
          shortest(score),
        ])
      : [],
  };
}

/** In the units of the ratings: user bias + item bias + Σ user factor · item factor is the prediction, before clipping. */
function factorTable(
  { fitted }: Recommender,
  table: Factors,
  header: string[],
  cells: (row: number) => Cell[],
  offset: number,
): ExportTable {
  const { deviation } = fitted.scale;
  const count = fitted.settings.factors ?? 0;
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

/** What a trained model exports, by file name. */
export const MODEL_TABLES = {
  recommendations,
  'similar-items': similarItems,
  async 'user-factors'(recommender: Recommender) {
    return factorTable(recommender, recommender.fitted.users, ['user'], (row) => [recommender.data.users.ids[row]!], 0);
  },
  async 'item-factors'(recommender: Recommender) {
    const { header, cells } = itemColumns(recommender);
    return factorTable(
      recommender,
      recommender.fitted.items,
      header('item', 'title'),
      cells,
      recommender.fitted.scale.mean,
    );
  },
} satisfies Record<string, (recommender: Recommender, top: number, job: Job) => Promise<ExportTable>>;

export type ModelTable = keyof typeof MODEL_TABLES;
