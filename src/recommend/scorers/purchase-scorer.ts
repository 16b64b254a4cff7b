import type { Kernels } from '../../compute/kernels.ts';
import type { Lists } from '../../compute/lists.ts';
import { Best } from '../../core/best.ts';
import { NONE } from '../../core/columns.ts';
import { findEntry, rowOf } from '../../core/csr.ts';
import { inTurns } from '../../core/job.ts';
import { emptyLists } from '../lists/best.ts';
import { Affinities, type Market } from '../next/affinity.ts';
import { sigmoid } from '../next/logistic.ts';
import { FactorScorer } from './factor-scorer.ts';
import type { Audience, Factorization, Scorer, Visitor } from './scorer.ts';

/** The rough score proposes this many more new items than are wanted. */
export const SPARE_NEW_ITEMS = 50;

/** The parts of a pair's log-odds. The links' features are found when a list is made, and all else is summed here. */
export interface Odds {
  /** For each entry of `Market.owned`. */
  again: Float32Array;
  /** For an item that the user lacks. */
  users: Float32Array;
  items: Float32Array;
  /** As `users`, for someone with one order. */
  visitor: number;
  ownedLinks: number[];
  newLinks: number[];
}

const weighted = (weights: number[], features: number[]) =>
  weights.reduce((total, weight, at) => total + weight * features[at]!, 0);

/** Scores by the chance that a user who shops in the next period buys the item. Its factors only tell what is similar. */
export class PurchaseScorer extends FactorScorer {
  readonly knowsHabits = true;
  #affinities?: Affinities;

  constructor(
    factors: Factorization,
    readonly market: Market,
    readonly odds: Odds,
  ) {
    super(factors);
  }

  override async topK(k: Kernels, { users, seen, allowed, ownOnly }: Audience, wanted: number): Promise<Lists> {
    const { owned, selling } = this.market;
    const affinities = (this.#affinities ??= new Affinities(this.market));
    const length = Math.min(wanted, selling.length);
    const { ids, scores } = emptyLists(users.length, length);
    const closedFor = new Uint32Array(selling.length).fill(NONE);
    await inTurns(users.length, k.job, (query) => {
      const user = users[query]!;
      const isOpen = (item: number) => closedFor[item] !== query && allowed?.[item] !== 0;
      const best = new Best(length);
      affinities.turnTo(user);
      for (const item of rowOf(seen, query)) closedFor[item] = query;
      for (let pair = owned.start[user]!; pair < owned.start[user + 1]!; pair++) {
        const item = owned.columns[pair]!;
        if (isOpen(item)) best.offer(item, this.chance(user, item, pair));
        closedFor[item] = query;
      }
      for (const item of ownOnly ? [] : affinities.candidates(length + SPARE_NEW_ITEMS, isOpen))
        best.offer(item, this.chance(user, item));
      ids.set(best.items.subarray(0, best.count), query * length);
      scores.set(best.scores.subarray(0, best.count), query * length);
    });
    return { length, ids, scores };
  }

  override async scoreUsers(_: Kernels, item: number): Promise<Float32Array> {
    const affinities = (this.#affinities ??= new Affinities(this.market));
    return this.odds.users.map((__, user) => {
      affinities.turnTo(user, item);
      return this.chance(user, item, findEntry(this.market.owned, user, item));
    });
  }

  override async foldIn(_: Kernels, { liked }: Visitor): Promise<Scorer> {
    const weights = new Float32Array(liked.length).fill(1);
    const owned = { start: Uint32Array.of(0, liked.length), columns: liked, weights };
    const odds = { ...this.odds, again: new Float32Array(liked.length), users: Float32Array.of(this.odds.visitor) };
    return new PurchaseScorer(this.factors, { ...this.market, owned }, odds);
  }

  override pull(user: number, liked: number, listed: number): number {
    const { owned, links } = this.market;
    return (owned.weights[findEntry(owned, user, liked)] ?? 0) * (links.weights[findEntry(links, liked, listed)] ?? 0);
  }

  /** The affinities must have been turned to the user. `pair` is the item's place among what they have. */
  private chance(user: number, item: number, pair = -1): number {
    const { again, users, items, ownedLinks, newLinks } = this.odds;
    return sigmoid(
      pair >= 0
        ? again[pair]! + weighted(ownedLinks, this.#affinities!.ofOwned(item))
        : users[user]! + items[item]! + weighted(newLinks, this.#affinities!.ofNew(item)),
    );
  }
}
