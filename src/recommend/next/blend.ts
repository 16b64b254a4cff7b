import { concatenate, gather, NONE, passing, where } from '../../core/columns.ts';
import { rowOf, rowOfEntries } from '../../core/csr.ts';
import { degreeOf } from '../../core/graph.ts';
import { inTurns } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { FitContext } from '../model.ts';
import { type Odds, SPARE_NEW_ITEMS } from '../scorers/purchase-scorer.ts';
import { Affinities, LINK_PRIORS } from './affinity.ts';
import type { Habits } from './habits.ts';
import { boughtBetween, DAY, PERIOD_DAYS, type PurchaseHistory } from './history.ts';
import { type Examples, fitLogistic } from './logistic.ts';
import { habitsOf, type MarketBasis, marketAt, once } from './market.ts';
import { AGAIN, NEW, type Signals } from './signals.ts';

/** One period's weights follow its season too closely. */
export const LEARNT_PERIODS = 2;
const MOST_SHOPPERS = 2000;
/** Past a few thousand examples, only one in so many that were not bought is kept, and counts for all. */
const THINNING = 8;
const UNTHINNED = 4000;
const PENALTY = 10;
const INTERCEPT_PENALTY = 0.5;

/** Each list's weights, in the order of its signals: the user's, the item's, the pair's and then the links'. */
export type Weights = Record<'again' | 'new', number[]>;

const listed = (signals: Signals) => Object.values(signals).flatMap((own) => Object.values(own));

export const PRIORS: Weights = {
  again: [...listed(AGAIN).map(([prior]) => prior), ...LINK_PRIORS.again],
  new: [...listed(NEW).map(([prior]) => prior), ...LINK_PRIORS.new],
};

/** Gathers examples by their places, and works out their signals at the end, one signal at a time. */
class Gathering {
  readonly places = { user: [] as number[], item: [] as number[], pair: [] as number[] };
  readonly links: number[][] = [];
  readonly outcomes: number[] = [];
  readonly weights: number[] = [];

  finish(signals: Signals, habits: Habits, width: number): Examples {
    const features = new Float32Array(this.outcomes.length * width);
    let column = 0;
    for (const side of ['user', 'item', 'pair'] as const) {
      for (const [, value] of Object.values(signals[side])) {
        this.places[side].forEach((place, row) => (features[row * width + column] = value(habits, place)));
        column++;
      }
    }
    this.links.forEach((values, row) => features.set(values, row * width + column));
    return { features, outcomes: Float32Array.from(this.outcomes), weights: Float32Array.from(this.weights) };
  }
}

export const periodBefore = ({ lines, now }: PurchaseHistory, periods = 1): PurchaseHistory => ({
  lines,
  now: now - periods * PERIOD_DAYS * DAY,
});

/** The signals at a moment, of those who shopped in the period after it, and what they then bought. */
async function examplesAt(
  past: PurchaseHistory,
  basis: MarketBasis,
  context: FitContext,
): Promise<Record<keyof Weights, Examples>> {
  const habits = await habitsOf(past);
  const { owned } = habits;
  const affinities = new Affinities(await marketAt(past, basis, context));
  const bought = boughtBetween(past.lines, past.now, past.now + PERIOD_DAYS * DAY);
  const random = new Random(context.seed, 'shoppers');
  const all = passing(past.lines.users, (user) => degreeOf(bought, user) > 0 && degreeOf(owned, user) > 0);
  const shoppers = gather(all, where(random.choose(Math.min(MOST_SHOPPERS, all.length), all.length), 1));
  const gathered = { again: new Gathering(), new: new Gathering() };
  const ownedBy = new Uint32Array(past.lines.items).fill(NONE);
  const boughtBy = ownedBy.slice();

  await inTurns(shoppers.length, context.job, (at) => {
    const user = shoppers[at]!;
    // Every customer's list matters alike, so a wholesaler's many examples count less.
    const weight = Math.min(1, Math.sqrt(16 / degreeOf(owned, user)));
    function add({ places, links, outcomes, weights }: Gathering, item: number, pair = -1): void {
      const isBought = boughtBy[item] === user;
      const thinning = isBought || outcomes.length < UNTHINNED ? 1 : THINNING;
      if (random.below(thinning) > 0) return;
      places.user.push(user);
      places.item.push(item);
      places.pair.push(pair);
      links.push(pair >= 0 ? affinities.ofOwned(item) : affinities.ofNew(item));
      outcomes.push(+isBought);
      weights.push(weight * thinning);
    }
    affinities.turnTo(user);
    for (const item of rowOf(bought, user)) boughtBy[item] = user;
    for (let pair = owned.start[user]!; pair < owned.start[user + 1]!; pair++) {
      ownedBy[owned.columns[pair]!] = user;
      add(gathered.again, owned.columns[pair]!, pair);
    }
    for (const item of affinities.candidates(10 + SPARE_NEW_ITEMS, (other) => ownedBy[other] !== user))
      add(gathered.new, item);
  });
  return {
    again: gathered.again.finish(AGAIN, habits, PRIORS.again.length),
    new: gathered.new.finish(NEW, habits, PRIORS.new.length),
  };
}

/** Learns from the last periods how much each signal tells of the period after it. */
export async function learnWeights(
  history: PurchaseHistory,
  basis: MarketBasis,
  context: FitContext,
): Promise<Weights> {
  const periods: Record<keyof Weights, Examples>[] = [];
  for (let back = 1; back <= LEARNT_PERIODS; back++) {
    const past = periodBefore(history, back);
    periods.push(await once(past, `examples ${basis} ${context.seed}`, () => examplesAt(past, basis, context)));
    context.job.onProgress?.({ stage: 'fit', fraction: back / (LEARNT_PERIODS + 1) });
  }
  function learn(list: keyof Weights): number[] {
    const joined = (part: keyof Examples) => periods.map((period) => period[list][part]).reduce(concatenate);
    const penalties = PRIORS[list].map((_, at) => (at === 0 ? INTERCEPT_PENALTY : PENALTY));
    const examples = { features: joined('features'), outcomes: joined('outcomes'), weights: joined('weights') };
    return fitLogistic(examples, PRIORS[list], penalties);
  }
  return { again: learn('again'), new: learn('new') };
}

/** Sums the weighted signals that do not depend on the links. */
export function oddsOf(habits: Habits, weights: Weights): Odds {
  const { owned, item, user } = habits;
  function sums(signals: Signals, own: number[], of = habits) {
    const sizes = { user: of.user.items.length, item: item.all.length, pair: owned.columns.length };
    const rest = [...own];
    function total(side: keyof Signals): Float32Array {
      const totals = new Float32Array(sizes[side]);
      for (const [, value] of Object.values(signals[side])) {
        const weight = rest.shift()!;
        if (weight !== 0) for (let at = 0; at < totals.length; at++) totals[at]! += weight * value(of, at);
      }
      return totals;
    }
    return { users: total('user'), items: total('item'), pairs: total('pair'), links: rest };
  }
  const again = sums(AGAIN, weights.again);
  const fresh = sums(NEW, weights.new);
  rowOfEntries(owned).forEach((who, at) => (again.pairs[at]! += again.users[who]! + again.items[owned.columns[at]!]!));
  const one = Float32Array.of(1);
  const visitor = sums(NEW, weights.new, { ...habits, user: { ...user, weeks: one, season: one, items: one } });
  return {
    again: again.pairs,
    users: fresh.users,
    items: fresh.items,
    visitor: visitor.users[0]!,
    ownedLinks: again.links,
    newLinks: fresh.links,
  };
}
