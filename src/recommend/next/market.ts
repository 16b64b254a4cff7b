import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, largest } from '../../core/columns.ts';
import { rowOfEntries } from '../../core/csr.ts';
import { nodesOf } from '../../core/graph.ts';
import { checkpoint } from '../../core/job.ts';
import { memoized } from '../../core/memoized.ts';
import { Random } from '../../core/random.ts';
import type { OrderLines } from '../../io/content/ratings/lines.ts';
import { noFeatures } from '../content/features.ts';
import type { FitContext } from '../model.ts';
import { easeLinks, usualPenalty } from '../models/ease.ts';
import { MOST_NEIGHBOURED, neighbourLinks, USUAL_NEIGHBOURS } from '../models/itemknn.ts';
import { popularPicks } from '../training/picks.ts';
import type { Market } from './affinity.ts';
import { FADES, type Habits, habitsAt } from './habits.ts';
import type { PurchaseHistory } from './history.ts';

/** What best foretells new purchases differs from shop to shop. */
export const BASES = {
  trends: 'what goes together lately, and what is rising',
  steady: 'what has always gone together',
  sellers: 'mostly what sells now',
};
export type MarketBasis = keyof typeof BASES;

/** The affinity that the best seller is worth. */
const SELLING_WORTH: Record<MarketBasis, number> = {
  trends: 0.02,
  steady: 0.002,
  sellers: 0.5,
};
/** EASE links so many of the items that have sold best lately. */
export const LINKED_ITEMS = 1200;
const WEAKEST_LINK = 2e-3;
/** It brings sums of cosines near those of EASE's weights, whose scale the blend's priors assume. */
const NEIGHBOUR_SCALE = 0.5;

/** A test and the last fit look back to the same moments. */
const known = memoized((_: OrderLines) => new Map<string, unknown>());

export async function once<Value>(
  { lines, now }: PurchaseHistory,
  name: string,
  make: () => Value,
): Promise<Awaited<Value>> {
  const key = `${name} ${now}`;
  if (!known(lines).has(key)) known(lines).set(key, await make());
  return known(lines).get(key) as Awaited<Value>;
}

export const habitsOf = (history: PurchaseHistory) => once(history, 'habits', () => habitsAt(history));

function picksOf({ owned, pair, item }: Habits, most: number, isWeighted: boolean, { seed, job }: FitContext) {
  const value = gather(FADES.months, pair.last.subarray(0, owned.columns.length));
  const ratings = {
    users: nodesOf(owned),
    items: item.all.length,
    user: rowOfEntries(owned),
    item: owned.columns,
    value,
  };
  return popularPicks(ratings, most, new Random(seed, 'counted users'), job, { isWeighted });
}

/** EASE, on purchases that count less as they age. */
async function recentLinks(habits: Habits, context: FitContext): Promise<WeightedRows> {
  const { k } = context;
  const picks = await picksOf(habits, LINKED_ITEMS, true, context);
  const penalty = usualPenalty(picks, nodesOf(habits.owned));
  return k.tidy(() => easeLinks(k, picks, habits.item.all.length, penalty, WEAKEST_LINK));
}

/** Item neighbours, on all purchases alike. They reach the long tail too. */
async function steadyLinks(habits: Habits, context: FitContext): Promise<WeightedRows> {
  const { k } = context;
  const picks = await picksOf(habits, MOST_NEIGHBOURED, false, context);
  const links = await k.tidy(() => neighbourLinks(k, picks, habits.item.all.length, USUAL_NEIGHBOURS));
  return { ...links, weights: links.weights.map((weight) => NEIGHBOUR_SCALE * weight) };
}

/** A market with no links and no trends. */
export function plainMarket({ owned }: Habits, selling: Float32Array): Market {
  return {
    owned: { ...owned, weights: new Float32Array(owned.columns.length).fill(1) },
    links: noFeatures(selling.length).rows,
    selling,
    trend: selling.map(() => 1),
  };
}

export async function marketAt(history: PurchaseHistory, basis: MarketBasis, context: FitContext): Promise<Market> {
  const habits = await habitsOf(history);
  const { owned, pair, item } = habits;
  const sold = { trends: item.week, steady: item.months, sellers: item.weeks }[basis];
  const worth = SELLING_WORTH[basis] / (largest(sold) || 1);
  const plain = plainMarket(
    habits,
    sold.map((own) => worth * own),
  );
  if (owned.columns.length === 0) return plain;
  await checkpoint(context.job);
  if (basis !== 'trends')
    return { ...plain, links: await once(history, `steady ${context.seed}`, () => steadyLinks(habits, context)) };
  return {
    ...plain,
    owned: { ...owned, weights: gather(FADES.season, pair.last.subarray(0, owned.columns.length)) },
    links: await once(history, `recent ${context.seed}`, () => recentLinks(habits, context)),
    trend: item.week.map((own, what) => Math.sqrt((own + 1) / (item.months[what]! + 8))),
  };
}
