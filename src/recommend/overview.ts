import { shortest, sum, summarize, tally } from '../core/columns.ts';
import type { Ratings } from '../core/ratings.ts';

const MOST_BARS = 21;
const TAIL_POINTS = 200;

export interface Bar {
  /** Equal where the bar is one level of the scale. */
  from: number;
  to: number;
  count: number;
}

/** The shape of a ratings file, small enough to draw. */
export interface Overview {
  /** Those that have a rating. */
  users: number;
  items: number;
  ratings: number;
  mean: number;
  /** The share of all user and item pairs that have a rating. */
  density: number;
  medianPerUser: number;
  medianPerItem: number;
  distribution: Bar[];
  /** Ratings per item, by the item's rank in popularity. */
  tail: { rank: number; count: number }[];
  /** The share of all ratings that go to the most popular tenth of the items. */
  topTenthShare: number;
}

/** One bar per level if there are few; else equal bins, or bins that double for counts. */
function distribution(values: Float32Array, doubling: boolean): Bar[] {
  // Searching so few levels is several times faster than hashing each value.
  const levels = new Float32Array(MOST_BARS + 1);
  const counts = new Uint32Array(MOST_BARS + 1);
  let found = 0;
  for (let at = 0; at < values.length && found <= MOST_BARS; at++) {
    let level = 0;
    while (level < found && levels[level] !== values[at]) level++;
    if (level === found) levels[found++] = values[at]!;
    counts[level]!++;
  }
  if (found <= MOST_BARS) {
    const toBar = (level: number, at: number) => ({ from: shortest(level), to: shortest(level), count: counts[at]! });
    return Array.from(levels.subarray(0, found), toBar).sort((a, b) => a.from - b.from);
  }
  const { min, max } = summarize(values);
  const logarithmic = doubling && min > 0;
  const bins = logarithmic ? Math.floor(Math.log2(max / min)) + 1 : MOST_BARS - 1;
  const edge = (bin: number) =>
    Number((logarithmic ? min * 2 ** bin : min + ((max - min) * bin) / bins).toPrecision(3));
  const bars = Array.from({ length: bins }, (_, bin) => ({ from: edge(bin), to: edge(bin + 1), count: 0 }));
  for (const value of values) {
    const bin = logarithmic ? Math.log2(value / min) : (bins * (value - min)) / (max - min);
    bars[Math.min(bins - 1, Math.floor(bin))]!.count++;
  }
  return bars;
}

export function overview(ratings: Ratings, implicit: boolean): Overview {
  const { user, item, value } = ratings;
  const perUser = tally(user, ratings.users).filter(Boolean).sort();
  const perItem = tally(item, ratings.items).filter(Boolean).sort().reverse();
  const users = perUser.length;
  const items = perItem.length;
  // Squaring puts most points at the head, where the curve bends.
  const ranks = new Set(
    Array.from({ length: TAIL_POINTS + 1 }, (_, at) => Math.round((items - 1) * (at / TAIL_POINTS) ** 2)),
  );
  return {
    users,
    items,
    ratings: value.length,
    mean: sum(value) / value.length,
    density: value.length / users / items,
    medianPerUser: perUser[users >> 1]!,
    medianPerItem: perItem[items >> 1]!,
    distribution: distribution(value, implicit),
    tail: Array.from(ranks, (rank) => ({ rank: rank + 1, count: perItem[rank]! })),
    topTenthShare: perItem.subarray(0, Math.ceil(items / 10)).reduce((total, count) => total + count, 0) / value.length,
  };
}
