import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { gatherFactors, zeroFactors } from '../../compute/factors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { type Lists, onlyAllowed } from '../../compute/lists.ts';
import { gather, sum, type Summary, tally } from '../../core/columns.ts';
import { findEntry, type Pattern, rowOf } from '../../core/csr.ts';
import type { Ratings } from '../../core/ratings.ts';
import { bestWithSums } from '../lists/best.ts';
import type { Confidence } from '../training/als/implicit.ts';
import type { FactorPair } from './dot-products.ts';
import { FactorScorer } from './factor-scorer.ts';
import { rowFromPicks } from './fold-in.ts';
import type { Audience, Scorer, Visitor } from './scorer.ts';

/** The scale of a model that only ranks, which leaves its scores as they are. */
const UNSCALED: Summary = { min: -Infinity, max: Infinity, mean: 0, deviation: 1 };
/** Popularity breaks ties, and fills the list of someone whose items link to nothing. */
const POPULARITY_WEIGHT = 1e-3;

/** Each item that a user has adds its row, times `weight`, to their scores. Each row is in ascending order. */
export interface ItemLinks {
  rows: WeightedRows;
  weight: number;
}

/** Ranks items from what people picked, by factors, by links between items, or by both. */
export class PickScorer extends FactorScorer {
  /** `confidence` is given if there are factors, so that a visitor's can be solved for. */
  constructor(
    { users, items }: FactorPair,
    readonly links: ItemLinks[] = [],
    readonly confidence?: Confidence,
  ) {
    super({ users, items, scale: UNSCALED });
  }

  /** Scores an item by `weight` times the share of users who have it, and by the links. */
  static byPopularity({ users, items, item }: Ratings, weight = 1, links: ItemLinks[] = []): PickScorer {
    const biases = Float32Array.from(tally(item, items), (count) => (weight * count) / users);
    return new PickScorer({ users: zeroFactors(users, 0), items: { ...zeroFactors(items, 0), biases } }, links);
  }

  static byLinks(ratings: Ratings, rows: WeightedRows): PickScorer {
    return PickScorer.byPopularity(ratings, POPULARITY_WEIGHT, [{ rows, weight: 1 }]);
  }

  /** Its scores are in proportion to the weighted sum of several scorers'. At most one may have factors. */
  static mix(parts: { scorer: PickScorer; weight: number }[]): PickScorer {
    const lead = parts.find(({ scorer }) => scorer.confidence) ?? parts[0]!;
    const { users, items } = lead.scorer.factors;
    const biases = new Float32Array(items.rows);
    const links = parts.flatMap(({ scorer, weight }) => {
      const share = weight / lead.weight;
      scorer.factors.items.biases.forEach((bias, item) => (biases[item]! += share * bias));
      return scorer.links.map((own) => ({ rows: own.rows, weight: share * own.weight }));
    });
    return new PickScorer({ users, items: { ...items, biases } }, links, lead.scorer.confidence);
  }

  override topK(k: Kernels, { users, seen, liked = seen, allowed }: Audience, wanted: number): Promise<Lists> {
    const queries = gatherFactors(this.factors.users, users);
    const sums = this.links.map(({ rows, weight }) => ({ left: liked, right: rows, scale: weight }));
    return bestWithSums(k, queries, onlyAllowed(this.factors.items, allowed), sums, seen, wanted);
  }

  override async scoreUsers(k: Kernels, item: number, owned: Pattern): Promise<Float32Array> {
    const scores = await super.scoreUsers(k, item, owned);
    if (this.links.length === 0) return scores;
    const pulls = this.factors.items.biases.map((_, from) => this.pull(0, from, item));
    return scores.map((score, user) => score + sum(gather(pulls, rowOf(owned, user))));
  }

  override async foldIn(k: Kernels, { liked }: Visitor): Promise<Scorer> {
    const { items } = this.factors;
    const users = this.confidence ? await rowFromPicks(k, items, this.confidence, liked) : zeroFactors(1, items.width);
    return new PickScorer({ users, items }, this.links, this.confidence);
  }

  override pull(user: number, liked: number, listed: number): number {
    if (this.links.length === 0) return super.pull(user, liked, listed);
    return sum(this.links.map(({ rows, weight }) => weight * (rows.weights[findEntry(rows, liked, listed)] ?? 0)));
  }
}
