import { type LayerWeights, runLayers } from '../../algorithms/learning/perceptron.ts';
import { vectorOf } from '../../compute/factors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import type { Pairs } from '../../core/ratings.ts';
import { type Commonest, writeRow } from '../content/commonest.ts';
import type { FactorPair } from './dot-products.ts';
import { RerankingScorer } from './factor-scorer.ts';
import type { Factorization } from './scorer.ts';

export type HeadFeatures = Partial<Record<'users' | 'items', Commonest>>;

/** Layers that read a pair's embeddings and content. Their output is added to its score. */
export interface Head {
  layers: LayerWeights[];
  traits: HeadFeatures;
}

/** What a head reads of a pair: its score, b_u, b_i, p ∘ q, p, q, and the user's and the item's commonest features. */
export function pairInputs({ users, items }: FactorPair, traits: HeadFeatures, pairs: Pairs) {
  const { width } = users;
  const userTraitsAt = 3 + 3 * width;
  const itemTraitsAt = userTraitsAt + (traits.users?.width ?? 0);
  function fill(row: number, into: Float32Array): void {
    const user = pairs.user[row]!;
    const item = pairs.item[row]!;
    const p = vectorOf(users, user);
    const q = vectorOf(items, item);
    into[0] = (into[1] = users.biases[user]!) + (into[2] = items.biases[item]!);
    for (let at = 0; at < width; at++) into[0] += into[3 + at] = p[at]! * q[at]!;
    into.set(p, 3 + width);
    into.set(q, 3 + 2 * width);
    if (traits.users) writeRow(traits.users.rows, user, into, userTraitsAt);
    if (traits.items) writeRow(traits.items.rows, item, into, itemTraitsAt);
  }
  return { rows: pairs.user.length, width: itemTraitsAt + (traits.items?.width ?? 0), fill };
}

export class HeadScorer extends RerankingScorer {
  constructor(
    embeddings: Factorization,
    readonly head: Head,
  ) {
    super(embeddings);
  }

  protected override async score(k: Kernels, pairs: Pairs): Promise<Float32Array> {
    const { layers, traits } = this.head;
    const scores = await super.score(k, pairs);
    const { rows, vectors, width } = await runLayers(k, layers, pairInputs(this.factors, traits, pairs));
    for (let row = 0; row < rows; row++) scores[row]! += vectors[row * width]!;
    return scores;
  }
}
