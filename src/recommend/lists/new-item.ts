import { Compute } from '../../compute/compute.ts';
import { vectorOf } from '../../compute/factors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { shortest, sum, topOf } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { transpose } from '../../core/graph.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { Catalogue, type SimilarItem } from '../catalogue.ts';
import { itemTable } from '../content/cold.ts';
import { ContentEncoder } from '../content/features.ts';
import { ContentRegression } from '../content/regression.ts';
import type { Fitted } from '../model.ts';
import { type Scope, usersIn } from '../scope.ts';
import { toRating } from '../scorers/scorer.ts';
import { toFactors } from '../training/als/table.ts';
import { dot } from './similarity.ts';

export interface NewItem {
  /** What of the description the items' own columns also have. */
  understood: { column: string; terms: string[] }[];
  /** The mean rating expected over all users. Absent if the model only ranks. */
  average?: number;
  /** Who should like it most beside the usual item: `score` is by how much. Empty if the model has no factors. */
  users: { id: string; score: number; rating?: number }[];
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

  async function place(k: Kernels, text: string, top: number, scope: Scope): Promise<NewItem> {
    const { rows, understood } = encoder.encode(text);
    if (understood.length === 0)
      throw new InputError(
        `Nothing in the description is shared by two items of the file. It is compared with: ${encoder.names.join(', ')}.`,
      );
    const { ranksOnly } = fitted;
    const { users, items, scale } = fitted.scorer.factors;
    const own = toFactors('items', await regression.predict(k, rows), items.width);
    // Beside an item of which nothing is said, so that what all descriptions share lifts no one.
    const blank = toFactors('items', await regression.predict(k, encoder.encode('').rows), items.width);
    const usual = users.biases.map((bias, user) => bias + blank.biases[0]! + dot(blank.vectors, vectorOf(users, user)));
    const scores = users.biases.map((bias, user) => bias + own.biases[0]! + dot(own.vectors, vectorOf(users, user)));
    const ratings = scores.map((score) => toRating(scale, score));
    const gains = scores.map((score, user) => scale.deviation * (score - usual[user]!));
    const likeness = new Float32Array(items.rows);
    rows.columns.forEach((feature, at) => {
      for (let entry = holders.start[feature]!; entry < holders.start[feature + 1]!; entry++)
        likeness[holders.columns[entry]!]! += (rows.weights[at]! * holders.weights![entry]!) / understood.length;
    });
    // Of items that are equally alike, the better known say more.
    const alike = catalogue.byPopularity.filter((item) => likeness[item]! > 0 && scope.items?.[item] !== 0);
    return {
      understood,
      average: ranksOnly ? undefined : shortest(sum(ratings) / users.rows),
      users:
        users.vectors.some(Boolean) || !ranksOnly
          ? topOf(gains, top, usersIn(scope, users.rows)).map((user) => ({
              id: data.users.ids[user]!,
              score: shortest(gains[user]!),
              rating: ranksOnly ? undefined : shortest(ratings[user]!),
            }))
          : [],
      resembles: topOf(likeness, top, alike).map((item) => ({
        ...catalogue.item(item),
        similarity: shortest(likeness[item]!),
      })),
    };
  }
  return (text: string, top: number, scope: Scope) => compute.run({}, (k) => place(k, text, top, scope));
}
