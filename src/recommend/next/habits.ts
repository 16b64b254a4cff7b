import { NONE, sum, topOf } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { memoized } from '../../core/memoized.ts';
import { DAY, PERIOD_DAYS, type PurchaseHistory, purchasesOf } from './history.ts';

/** In days. */
const HALF_LIVES = { week: 7, weeks: 20, months: 60, season: 120 };
/** An item's usual gap counts as much as so many gaps of its own. */
const PRIOR_GAPS = 3;

const zeros = <Key extends string>(length: number, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, new Float32Array(length)])) as Record<Key, Float32Array>;

/** Older purchases count as this old. */
const OLDEST = 3650;

/** 2^(−age / halfLife), by age. */
const fading = (halfLife: number) => new Float32Array(OLDEST + 1).map((_, age) => 0.5 ** (age / halfLife));

export const FADES = {
  week: fading(HALF_LIVES.week),
  weeks: fading(HALF_LIVES.weeks),
  months: fading(HALF_LIVES.months),
  season: fading(HALF_LIVES.season),
};

/**
 * What is known of each item, user and pair of them at one moment. A purchase is one user buying one item on one day,
 * and ages are in days.
 */
export function habitsAt({ lines, now }: PurchaseHistory) {
  const { start, columns, day, spend } = purchasesOf(lines);
  const today = Math.ceil(now / DAY) - 1;
  const owned: Pattern = { start: new Uint32Array(start.length), columns: new Uint32Array(columns.length) };
  /**
   * `first` and `last` are ages, and `recent` is the faded `count`. `spend` is the log of a purchase's worth, less the
   * user's usual. `chances` are the user's shopping days from the first purchase on.
   */
  const pair = {
    first: new Uint16Array(columns.length),
    last: new Uint16Array(columns.length),
    ...zeros(columns.length, 'count', 'recent', 'spend', 'chances'),
  };
  /** The first four are purchases, faded or not. `newBuyers` are faded too, and `gaps` is the sum of those between repeats. */
  const item = zeros(lines.items, 'week', 'weeks', 'months', 'all', 'newBuyers', 'buyers', 'repeaters', 'gaps', 'age');
  /** `weeks` and `season` are faded shopping days. */
  const user = zeros(lines.users, 'weeks', 'season', 'items', 'repeats', 'spend');

  /** By age: the last user who shopped on that day, and how many of their days are no older. */
  const shopper = new Uint32Array(OLDEST + 1).fill(NONE);
  const places = new Uint32Array(OLDEST + 1);
  let pairs = 0;
  for (let who = 0; who < lines.users; who++) {
    const ages: number[] = [];
    for (let at = start[who]!; at < start[who + 1]!; at++) {
      const age = Math.min(OLDEST, today - day[at]!);
      if (age < 0) continue;
      const what = columns[at]!;
      if (pairs === owned.start[who] || owned.columns[pairs - 1] !== what) {
        owned.columns[pairs] = what;
        pair.first[pairs++] = age;
      }
      pair.count[pairs - 1]!++;
      pair.recent[pairs - 1]! += FADES.season[age]!;
      pair.last[pairs - 1] = age;
      pair.spend[pairs - 1]! += spend[at]!;
      item.week[what]! += FADES.week[age]!;
      item.weeks[what]! += FADES.weeks[age]!;
      item.months[what]! += FADES.months[age]!;
      item.all[what]!++;
      if (shopper[age] !== who) ages.push(age);
      shopper[age] = who;
    }
    owned.start[who + 1] = pairs;

    for (const [place, age] of ages.sort((a, b) => a - b).entries()) {
      places[age] = place + 1;
      user.weeks[who]! += FADES.weeks[age]!;
      user.season[who]! += FADES.season[age]!;
    }
    user.items[who] = pairs - owned.start[who]!;
    for (let at = owned.start[who]!; at < pairs; at++) {
      const what = owned.columns[at]!;
      const isRepeated = +(pair.count[at]! > 1);
      pair.chances[at] = places[pair.first[at]!]!;
      pair.spend[at] = Math.log1p(pair.spend[at]! / pair.count[at]!);
      user.spend[who]! += pair.spend[at]! / user.items[who]!;
      user.repeats[who]! += isRepeated;
      item.buyers[what]!++;
      item.repeaters[what]! += isRepeated;
      item.newBuyers[what]! += FADES.week[pair.first[at]!]!;
      item.gaps[what]! += pair.first[at]! - pair.last[at]!;
      item.age[what] = Math.max(item.age[what]!, pair.first[at]!);
    }
    for (let at = owned.start[who]!; at < pairs; at++) pair.spend[at]! -= user.spend[who]!;
  }

  const usualGap = (sum(item.gaps) + PERIOD_DAYS) / (sum(item.all) - pairs + 1);
  /** The usual days between two purchases of an item by one user. */
  const cycle = item.gaps.map(
    (gaps, what) => (gaps + PRIOR_GAPS * usualGap) / (item.all[what]! - item.buyers[what]! + PRIOR_GAPS),
  );
  /** An item's purchases in a thousand. */
  const share = (sold: Float32Array, total = sum(sold) + 1) => sold.map((own) => (1000 * (own + 0.5)) / total);
  const pace = { week: share(item.week), weeks: share(item.weeks), months: share(item.months), all: share(item.all) };
  return {
    owned: { start: owned.start, columns: owned.columns.slice(0, pairs) },
    pair,
    item: { ...item, cycle, pace },
    user,
  };
}

export type Habits = ReturnType<typeof habitsAt>;

/** So many of the best sellers are said to be selling well. */
const SELLING_WELL = 50;

export const sellersOf = memoized(({ item }: Habits) => new Set(topOf(item.week, SELLING_WELL)));

/** After so many, a cycle has ended. */
const MISSED_CYCLES = 3;

/** A pair's purchases for people. Two gaps are the fewest that show a cycle. */
export function describeHabit({ pair }: Habits, at: number) {
  const times = pair.count[at]!;
  const daysAgo = pair.last[at]!;
  const every = Math.round((pair.first[at]! - daysAgo) / (times - 1));
  return { times, daysAgo, every: times > 2 && daysAgo <= MISSED_CYCLES * every ? every : undefined };
}
