import { passing } from '../../core/columns.ts';
import { hasEntry, type Pattern, rowOfEntries } from '../../core/csr.ts';
import { InputError } from '../../core/errors.ts';
import { degreeOf, nodesOf } from '../../core/graph.ts';
import { memoized } from '../../core/memoized.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { addUp } from '../../io/content/ratings/lines.ts';
import type { ListKind } from '../lists/kinds.ts';
import { boughtBetween, DAY, dayOf, PERIOD_DAYS, type PurchaseHistory, sortedTimes } from '../next/history.ts';
import { TEST_SHARE } from './split-kinds.ts';

/** With fewer, a verdict on the latest rows would be mostly chance. */
const FEWEST_TESTED = 100;

export type TimeSplit = 'month' | 'date';
/** The first and the last moment that is tested, in Unix seconds. */
export type Period = [from: number, to: number];

/** Rows at one moment stay together, or those of one day. */
function periodOf(kind: TimeSplit, sorted: Float64Array, byDay: boolean): Period {
  const last = sorted.at(-1)!;
  if (kind === 'month') return [DAY * (dayOf(last) + 1 - PERIOD_DAYS), last];
  const round = (moment: number) => (byDay ? DAY * dayOf(moment) : moment);
  const cut = round(sorted[Math.floor((1 - TEST_SHARE) * sorted.length)]!);
  return [cut <= sorted[0]! ? round(sorted.find((moment) => round(moment) > cut) ?? Infinity) : cut, last];
}

export interface Timed {
  train: Ratings;
  /** What was new to each user. */
  test: Ratings;
  period: Period;
  /** For dated counts: the lines before the test, and all that each user had in it, new to them or not. */
  history?: PurchaseHistory;
  bought?: Pattern;
}

/** The split that is found to suit a file is then used. */
const splitsOf = memoized((_: RatingsContent): Partial<Record<TimeSplit, Timed>> => ({}));

/** What those who had shopped before went on to buy, of the kind that a list holds. No list can be made for the others. */
export function laterPurchases(owned: Pattern, bought: Pattern, items: number, lists: ListKind): Ratings {
  const user = rowOfEntries(bought);
  const all = {
    users: nodesOf(bought),
    items,
    user,
    item: bought.columns,
    value: new Float32Array(user.length).fill(1),
  };
  const counts = (row: number) =>
    degreeOf(owned, user[row]!) > 0 &&
    (lists === 'any' || hasEntry(owned, user[row]!, all.item[row]!) === (lists === 'again'));
  return gatherRatings(all, passing(user.length, counts));
}

/**
 * Trains on the file as it stood before a period, and tests on the period. Counts are added up before the cut alone, so
 * that a later repeat or return changes nothing that is learnt. A row with no time is never tested.
 */
export function splitByTime(data: RatingsContent, kind: TimeSplit): Timed {
  const known = splitsOf(data);
  return (known[kind] ??= cutAt(data, kind));
}

function cutAt(data: RatingsContent, kind: TimeSplit): Timed {
  const { ratings, lines } = data;
  const { time } = lines ?? ratings;
  if (!time?.some(Number.isFinite)) throw new InputError('A split by date needs a time column, and the file has none.');
  const period = periodOf(kind, sortedTimes(time), !!lines);
  const [cut] = period;
  if (!lines) {
    const side = (isLate: boolean) =>
      gatherRatings(
        ratings,
        passing(time.length, (row) => time[row]! >= cut === isLate),
      );
    return { train: side(false), test: side(true), period };
  }
  const bought = boughtBetween(lines, cut, Infinity);
  const test = laterPurchases(boughtBetween(lines, -Infinity, cut), bought, lines.items, 'new');
  const history = data.implicit ? { lines, now: cut } : undefined;
  return { train: addUp(lines, (line) => !(time[line]! >= cut)), test, period, history, bought };
}

/** Picks with dates are tested as they will be used: on what came later. The latest fifth stands in for a month that holds too few or too many. */
export function usualSplit(data: RatingsContent): { split?: TimeSplit } {
  if (!data.implicit || !data.ratings.time || data.anonymous) return {};
  const split = (['month', 'date'] as const).find((kind) => {
    const { train, test } = splitByTime(data, kind);
    return test.value.length >= FEWEST_TESTED && test.value.length <= train.value.length;
  });
  return { split };
}
