import { vectorOf } from '../compute/factors.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import type { Pairs } from '../data/ratings.ts';
import { type LayerWeights, runLayers } from '../estimators/perceptron.ts';
import { fitSvdPlusPlus } from './als/svd-plus-plus.ts';
import { type Commonest, commonest, writeRow } from './content/commonest.ts';
import type { Content } from './content/features.ts';
import { step } from './fit.ts';
import type { Factorization, FitContext } from './model.ts';
import type { Training } from './training.ts';

const MOST_TRAITS = 32;

export type Traits = Partial<Record<'users' | 'items', Commonest>>;

/** Layers that read a pair's embeddings and content. Their output is added to its score. */
export interface Head {
  layers: LayerWeights[];
  traits: Traits;
}

const traitsOf = ({ users, items }: Content): Traits => ({
  users: users && commonest(users, MOST_TRAITS),
  items: items && commonest(items, MOST_TRAITS),
});

/** What a head reads of a pair: its score, b_u, b_i, p ∘ q, p, q, and the user's and the item's commonest features. */
function pairInputs({ users, items }: Record<'users' | 'items', Factors>, traits: Traits, pairs: Pairs) {
  const { width } = users;
  const userTraitsAt = 3 + 3 * width;
  const itemTraitsAt = userTraitsAt + (traits.users?.width ?? 0);
  function fill(row: number, into: Float32Array): void {
    const [user, item] = [pairs.user[row]!, pairs.item[row]!];
    const [p, q] = [vectorOf(users, user), vectorOf(items, item)];
    into[0] = (into[1] = users.biases[user]!) + (into[2] = items.biases[item]!);
    for (let at = 0; at < width; at++) into[0] += into[3 + at] = p[at]! * q[at]!;
    into.set(p, 3 + width);
    into.set(q, 3 + 2 * width);
    if (traits.users) writeRow(traits.users.rows, user, into, userTraitsAt);
    if (traits.items) writeRow(traits.items.rows, item, into, itemTraitsAt);
  }
  return { rows: pairs.user.length, width: itemTraitsAt + (traits.items?.width ?? 0), fill };
}

/** Fits SVD++, and gives what a head reads of the validation rows, by the embeddings before they had seen those. */
export async function fitEmbeddings(training: Training, factors: number, context: FitContext) {
  const { content, validation } = training;
  let early: Factorization | undefined;
  const fitted = await fitSvdPlusPlus(
    training,
    { factors, content },
    {},
    step(context, 0, 0.8, true),
    (searched) => (early = searched),
  );
  const traits = traitsOf(content);
  return { fitted, traits, examples: pairInputs(early!, traits, validation) };
}

export async function addHead(
  k: Kernels,
  { layers, traits }: Head,
  embeddings: Record<'users' | 'items', Factors>,
  pairs: Pairs,
  scores: Float32Array,
) {
  const { rows, vectors, width } = await runLayers(k, layers, pairInputs(embeddings, traits, pairs));
  for (let row = 0; row < rows; row++) scores[row]! += vectors[row * width]!;
}
