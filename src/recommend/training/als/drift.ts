import { constantFactors } from '../../../compute/factors.ts';
import type { DeviceArray, DeviceMatrix, Factors, Kernels } from '../../../compute/kernels.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { type DevicePairs, sampledDots } from '../../../compute/kernels/sampled-dots.ts';
import { concatenate, gather, NONE, passing } from '../../../core/columns.ts';
import { findEntry, type Pattern, rowStarts, toPattern } from '../../../core/csr.ts';
import type { Pairs } from '../../../core/ratings.ts';

const DAY = 86_400;
/** Day numbers are unsigned, and this many come before 1970. */
const EARLIER_DAYS = 2 ** 20;
const ITEM_BINS = 30;
const DRIFT_POWER = 0.4;
const RADIX = 2 ** 16;

/** The periods in which each owner has ratings: a user's days, or an item's parts of the time from `first` to `last`. */
export interface Calendar {
  owner: 'user' | 'item';
  periods: Pattern;
  first: number;
  last: number;
}

/** A bias for each of those periods. */
export interface Offsets extends Calendar {
  biases: Float32Array;
}

/** A user's bias and factors move by `users` times dev = sign(t − middle) · |t − middle|^0.4, in days. */
export interface Trend {
  users: Factors;
  /** Each user's first, mean and last time. */
  spans: Float64Array;
}

/** How scores depend on time (Koren 2009, "Collaborative filtering with temporal dynamics"). */
export interface Drift {
  offsets: Offsets[];
  trend?: Trend;
}

/** An item stays in its last bin for ever, and that is also where a pair with no time goes. A day's mood ends with it. */
function periodOf({ owner, first, last }: Omit<Calendar, 'periods'>, time: number): number {
  if (owner === 'user') return Number.isNaN(time) ? NONE : (Math.floor(time / DAY) + EARLIER_DAYS) >>> 0;
  return time < last ? Math.max(0, Math.floor((ITEM_BINS * (time - first)) / (last - first))) >>> 0 : ITEM_BINS - 1;
}

/** The places of the pairs that have a period, by owner and then by period: a radix sort. */
function sortPairs(owners: number, ownerOf: Uint32Array, periods: Uint32Array): Uint32Array {
  let order = passing(periods.length, (at) => periods[at] !== NONE);
  let least = Infinity;
  let most = 0;
  for (let at = 0; at < order.length; at++) {
    least = Math.min(least, periods[order[at]!]!);
    most = Math.max(most, periods[order[at]!]!);
  }
  for (let unit = 1; unit <= most - least; unit *= RADIX) {
    const digits = gather(periods, order);
    for (let at = 0; at < digits.length; at++) digits[at] = ((digits[at]! - least) / unit) & (RADIX - 1);
    order = toPattern(RADIX, digits, order).columns;
  }
  return toPattern(owners, gather(ownerOf, order), order).columns;
}

/** The calendar of some pairs, each pair's place in it as `placesOf` gives it, and the pairs in each place. */
export function calendarOf(owner: Calendar['owner'], owners: number, pairs: Pairs) {
  const time = pairs.time!;
  const range = { owner, first: Infinity, last: -Infinity };
  for (let at = 0; at < time.length; at++) {
    if (time[at]! < range.first) range.first = time[at]!;
    if (time[at]! > range.last) range.last = time[at]!;
  }
  const periodByPair = new Uint32Array(time.length);
  for (let at = 0; at < time.length; at++) periodByPair[at] = periodOf(range, time[at]!);
  const order = sortPairs(owners, pairs[owner], periodByPair);
  const ownerOf = gather(pairs[owner], order);
  const periods = gather(periodByPair, order);
  const firsts = passing(
    order.length,
    (at) => at === 0 || ownerOf[at] !== ownerOf[at - 1] || periods[at] !== periods[at - 1],
  );
  const members = { start: concatenate(firsts, Uint32Array.of(order.length)), columns: order };
  const places = new Uint32Array(time.length).fill(firsts.length);
  for (let place = 0, at = 0; place < firsts.length; place++)
    for (; at < members.start[place + 1]!; at++) places[order[at]!] = place;
  const calendar: Calendar = {
    ...range,
    periods: { start: rowStarts(gather(ownerOf, firsts), owners), columns: gather(periods, firsts) },
  };
  return { calendar, places, members };
}

/** The place of each pair's bias. The spare last place, which stays 0, is for those that have none. */
function placesOf(calendar: Calendar, pairs: Pairs): Uint32Array {
  const { periods } = calendar;
  const owners = pairs[calendar.owner];
  const places = new Uint32Array(owners.length);
  for (let at = 0; at < owners.length; at++) {
    const period = periodOf(calendar, pairs.time ? pairs.time[at]! : NaN);
    const place = period === NONE ? -1 : findEntry(periods, owners[at]!, period);
    places[at] = place < 0 ? periods.columns.length : place;
  }
  return places;
}

export function timeSpans(users: number, { user, time }: Pairs): Float64Array {
  const spans = new Float64Array(3 * users);
  const counts = new Uint32Array(users);
  for (let row = 0; row < user.length; row++) {
    const moment = time![row]!;
    if (Number.isNaN(moment)) continue;
    const at = 3 * user[row]!;
    const count = ++counts[user[row]!]!;
    if (count === 1 || moment < spans[at]!) spans[at] = moment;
    spans[at + 1]! += (moment - spans[at + 1]!) / count;
    if (count === 1 || moment > spans[at + 2]!) spans[at + 2] = moment;
  }
  return spans;
}

/** dev for each pair. A user's drift stops at their last rating, and a pair with no time is taken to be there. */
export function deviations(spans: Float64Array, { user, time }: Pairs): Float32Array {
  const devs = new Float32Array(user.length);
  for (let row = 0; row < user.length; row++) {
    const at = 3 * user[row]!;
    const moment = time ? time[row]! : NaN;
    const days = ((moment < spans[at + 2]! ? Math.max(spans[at]!, moment) : spans[at + 2]!) - spans[at + 1]!) / DAY;
    devs[row] = Math.sign(days) * Math.exp(DRIFT_POWER * Math.log(Math.abs(days)));
  }
  return devs;
}

/** Some pairs on the device, with the place of each one's bias in every calendar, and its dev if there is a trend. */
export class TimedPairs {
  readonly pairs: DevicePairs;
  readonly places: DeviceArray[];
  readonly devs?: DeviceArray;
  private slopes?: DeviceArray;

  constructor(
    private readonly k: Kernels,
    { user, item }: Pairs,
    places: Uint32Array[] = [],
    devs?: Float32Array,
  ) {
    this.pairs = { left: k.constant(user), right: k.constant(item) };
    this.places = places.map((own) => k.constant(own));
    this.devs = devs && k.constant(devs);
  }

  static of(k: Kernels, pairs: Pairs, calendars: Calendar[] = [], spans?: Float64Array): TimedPairs {
    const places = calendars.map((calendar) => placesOf(calendar, pairs));
    return new TimedPairs(k, pairs, places, spans && deviations(spans, pairs));
  }

  async addBiases(scores: DeviceArray, biases: DeviceArray[], scale = 1): Promise<void> {
    for (const [at, index] of this.places.entries())
      await multiplyAdd(this.k, scores, biases[at]!, { index, keep: 1, scale });
  }

  async addTrend(scores: DeviceArray, trend: DeviceMatrix, items: DeviceMatrix, scale = 1): Promise<void> {
    const { k, devs } = this;
    await sampledDots(k, this.pairs, trend, items, (this.slopes ??= k.zeros(devs!.length)));
    await multiplyAdd(k, scores, this.slopes, { times: devs, keep: 1, scale });
  }
}

/** Adds to each pair's score what its time says. */
export async function addDrift(
  k: Kernels,
  { offsets, trend }: Drift,
  items: Factors,
  pairs: Pairs,
  scores: DeviceArray,
) {
  const timed = TimedPairs.of(k, pairs, offsets, trend?.spans);
  await timed.addBiases(
    scores,
    offsets.map(({ biases }) => k.constant(biases)),
  );
  if (!trend) return;
  const vectorsOnly = constantFactors(k, { ...items, biases: new Float32Array(items.rows) });
  await timed.addTrend(scores, constantFactors(k, trend.users), vectorsOnly);
}
