import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { gather, largest } from '../../core/columns.ts';
import { rowOfEntries } from '../../core/csr.ts';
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

export const LINK_KINDS = ['ease', 'itemknn'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/** EASE links so many of the items that have sold best lately. */
export const LINKED_ITEMS = 1200;
const WEAKEST_LINK = 2e-3;
/** Cosines are larger than EASE's weights, whose scale the blend's priors assume. */
const NEIGHBOUR_SCALE = 0.1;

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

/** Links between items, learnt from purchases that count less as they age. */
async function recentLinks({ owned, pair, item }: Habits, kind: LinkKind, { k, seed, job }: FitContext) {
  const users = owned.start.length - 1;
  const items = item.all.length;
  const value = gather(FADES.months, pair.last.subarray(0, owned.columns.length));
  const ratings = { users, items, user: rowOfEntries(owned), item: owned.columns, value };
  const random = new Random(seed, 'counted users');
  const picks = await popularPicks(ratings, kind === 'ease' ? LINKED_ITEMS : MOST_NEIGHBOURED, random, job, {
    isWeighted: true,
  });
  if (kind === 'ease') return k.tidy(() => easeLinks(k, picks, items, usualPenalty(picks, users), WEAKEST_LINK));
  const links = await k.tidy(() => neighbourLinks(k, picks, items, USUAL_NEIGHBOURS));
  return { ...links, weights: links.weights.map((weight) => NEIGHBOUR_SCALE * weight) };
}

export function toMarket({ owned, pair, item }: Habits, links?: WeightedRows): Market {
  const most = largest(item.week) || 1;
  return {
    owned: { ...owned, weights: gather(FADES.season, pair.last.subarray(0, owned.columns.length)) },
    links: links ?? noFeatures(item.all.length).rows,
    selling: item.week.map((sold) => sold / most),
    trend: item.week.map((sold, what) => Math.sqrt((sold + 1) / (item.months[what]! + 8))),
  };
}

export function marketAt(history: PurchaseHistory, kind: LinkKind, context: FitContext): Promise<Market> {
  return once(history, `${kind} ${context.seed}`, async () => {
    const habits = await habitsOf(history);
    await checkpoint(context.job);
    return toMarket(habits, habits.owned.columns.length > 0 ? await recentLinks(habits, kind, context) : undefined);
  });
}
