import { Compute } from '../../compute/compute.ts';
import { vectorOf } from '../../compute/factors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { bestCandidates, listOf } from '../../compute/lists.ts';
import { NONE, shortest } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { transpose } from '../../core/graph.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { Catalogue, type SimilarItem } from '../catalogue.ts';
import { itemTable } from '../content/cold.ts';
import { ContentEncoder } from '../content/features.ts';
import { ContentRegression } from '../content/regression.ts';
import type { Fitted } from '../model.ts';
import { toRating } from '../scorers/scorer.ts';
import { toFactors } from '../training/als/table.ts';
import { strongestColumns } from './best.ts';
import { dot } from './similarity.ts';

export interface NewItem {
  /** What of the description the items' own columns also have. */
  understood: { column: string; terms: string[] }[];
  /** The mean rating expected over all users. Absent if the model only ranks. */
  average?: number;
  /** Who should like it most. Empty if the model has no factors. */
  users: { id: string; score: number }[];
  /** By content alone. */
  resembles: SimilarItem[];
}

/** Gives the function that places an item by a description. It learns once how content leads to the model's factors. */
export async function newItemPlacer(compute: Compute, catalogue: Catalogue, fitted: Fitted) {
  const { data } = catalogue;
  const encoder = new ContentEncoder(columnsOf(data, 'items', data.items.ids), data.items.size);
  const { features } = encoder;
  if (!features)
    throw new InputError(
      'A new item is placed by the words and attributes that it shares with others. Add a file that describes the items.',
    );
  const regression = await compute.run({}, (k) =>
    ContentRegression.fit(k, features, itemTable(fitted.scorer), catalogue.itemCounts),
  );
  const holders = transpose(features.rows, features.groupOf.length);

  async function place(k: Kernels, text: string, top: number): Promise<NewItem> {
    const { rows, understood } = encoder.encode(text);
    if (understood.length === 0)
      throw new InputError(
        `Nothing in the description is shared by two items of the file. It is compared with: ${encoder.names.join(', ')}.`,
      );
    const { ranksOnly } = fitted;
    const { users, items, scale } = fitted.scorer.factors;
    const own = toFactors('items', await regression.predict(k, rows), items.width);
    const keenest = await bestCandidates(
      k,
      own,
      users,
      { start: Uint32Array.of(0, 0), columns: new Uint32Array() },
      top,
    );
    const rate = (score: number) => shortest(toRating(scale, score + own.biases[0]!));
    const usual = users.biases.reduce(
      (total, bias, user) => total + rate(bias + dot(own.vectors, vectorOf(users, user))),
      0,
    );
    const alike = await strongestColumns(k, { left: rows, right: holders }, items.rows, Uint32Array.of(NONE), top);
    return {
      understood,
      average: ranksOnly ? undefined : shortest(usual / users.rows),
      users:
        users.vectors.some(Boolean) || !ranksOnly
          ? listOf(keenest, 0).map(({ index, score }) => ({ id: data.users.ids[index]!, score: rate(score) }))
          : [],
      resembles: listOf(alike, 0).map(({ index, score }) => ({
        ...catalogue.item(index),
        similarity: shortest(score / understood.length),
      })),
    };
  }
  return (text: string, top: number) => compute.run({}, (k) => place(k, text, top));
}
