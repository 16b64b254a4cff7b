import { sequence } from '../../core/columns.ts';
import { hasEntry, sortRows, toPattern } from '../../core/csr.ts';
import { InputError } from '../../core/errors.ts';
import { gatherRatings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { addUp } from '../../io/content/ratings/lines.ts';
import { TEST_SHARE } from './split-kinds.ts';

const DAY = 86_400;
const MONTH_DAYS = 30;
/** With fewer, a verdict on the latest rows would be mostly chance. */
const FEWEST_TESTED = 100;

export type TimeSplit = 'month' | 'date';
/** The first and the last moment that is tested, in Unix seconds. */
export type Period = [from: number, to: number];

/** Rows at one moment stay together. */
function periodOf(kind: TimeSplit, sorted: Float64Array): Period {
  const last = sorted.at(-1)!;
  if (kind === 'month') return [DAY * (Math.floor(last / DAY) + 1 - MONTH_DAYS), last];
  const cut = sorted[Math.floor((1 - TEST_SHARE) * sorted.length)]!;
  return [cut === sorted[0] ? (sorted.find((moment) => moment > cut) ?? Infinity) : cut, last];
}

const sortedTimes = ({ ratings, lines }: RatingsContent) => (lines ?? ratings).time?.filter(Number.isFinite).sort();

/**
 * Trains on the file as it stood before a period, and tests on what was new in it. Counts are added up on each side
 * apart, so that a later repeat or return changes nothing that is learnt. A row with no time is never tested.
 */
export function splitByTime(data: RatingsContent, kind: TimeSplit) {
  const { ratings, lines } = data;
  const sorted = sortedTimes(data);
  if (!sorted?.length) throw new InputError('A split by date needs a time column, and the file has none.');
  const rows = lines ?? ratings;
  const period = periodOf(kind, sorted);
  const side = (isLate: boolean) => {
    const belongs = (row: number) => rows.time![row]! >= period[0] === isLate;
    return lines ? addUp(lines, belongs) : gatherRatings(ratings, sequence(rows.value.length).filter(belongs));
  };
  const train = side(false);
  const late = side(true);
  if (!lines) return { train, test: late, period };
  // Lists leave out what a user has, so buying it again can be no hit.
  const had = sortRows(toPattern(train.users, train.user, train.item));
  const fresh = sequence(late.value.length).filter((row) => !hasEntry(had, late.user[row]!, late.item[row]!));
  return { train, test: gatherRatings(late, fresh), period };
}

/** Picks with dates are tested as they will be used: on what came later. The latest fifth stands in for a month that holds too few or too many. */
export function usualSplit(data: RatingsContent): { split?: TimeSplit } {
  if (!data.implicit || !data.ratings.time) return {};
  const split = (['month', 'date'] as const).find((kind) => {
    const { train, test } = splitByTime(data, kind);
    return test.value.length >= FEWEST_TESTED && test.value.length <= train.value.length;
  });
  return { split };
}
