import { NONE } from '../core/columns.ts';
import { formatTime } from '../core/text.ts';

export interface Timeline {
  unit: string;
  /** Unix seconds: each period's start, and then the last one's end. */
  bounds: number[];
  /** For each period, the posts of each class, and last those that are not scored. */
  counts: number[][];
}

export const periodName = ({ unit, bounds }: Timeline, period: number) =>
  formatTime(bounds[period]!, /minute|hour/.test(unit));

const HOUR = 3600;
const DAY = 86_400;
const UNITS: [name: string, seconds: number][] = [
  ['minute', 60],
  ['10 minutes', 600],
  ['hour', HOUR],
  ['6 hours', 6 * HOUR],
  ['day', DAY],
  ['week', 7 * DAY],
];
const MONTHS: [name: string, months: number][] = [
  ['month', 1],
  ['quarter', 3],
  ['year', 12],
];
const MOST_PERIODS = 80;
/** Weeks start on Monday, and 1970 on a Thursday. */
const FIRST_MONDAY = 4 * DAY;

/** Calendar periods in UTC that cover the times. A few stray dates far from the rest are left out. */
export function choosePeriods(times: Float64Array): Omit<Timeline, 'counts'> {
  const sorted = times.filter((time) => Math.abs(time) < 8e12).sort();
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  const reach = 3 * (at(0.99) - at(0.01)) + DAY;
  const first = sorted.find((time) => time >= at(0.01) - reach) ?? 0;
  const last = sorted.findLast((time) => time <= at(0.99) + reach) ?? 0;
  const [unit, seconds] = UNITS.find(([, length]) => (last - first) / length < MOST_PERIODS) ?? [];
  const [longUnit, months] = MONTHS.find(([, length]) => (last - first) / (length * 30.5 * DAY) < MOST_PERIODS) ?? [
    'century',
    1200,
  ];
  const start = new Date(1000 * first);
  const month = months * Math.floor((12 * start.getUTCFullYear() + start.getUTCMonth()) / months);
  const bound = (index: number) =>
    seconds
      ? FIRST_MONDAY + seconds * (Math.floor((first - FIRST_MONDAY) / seconds) + index)
      : new Date(0).setUTCFullYear(0, month + months * index, 1) / 1000;
  const bounds = [bound(0)];
  while (bounds.at(-1)! <= last) bounds.push(bound(bounds.length));
  return { unit: unit ?? longUnit, bounds };
}

/** Each time's period, or `NONE`. */
export function periodsOf(times: Float64Array, { bounds }: Pick<Timeline, 'bounds'>): Uint32Array {
  const periods = new Uint32Array(times.length);
  for (let post = 0, period = 0; post < times.length; post++) {
    const time = times[post]!;
    while (period > 0 && time < bounds[period]!) period--;
    while (period < bounds.length - 2 && time >= bounds[period + 1]!) period++;
    periods[post] = time >= bounds[period]! && time < bounds[period + 1]! ? period : NONE;
  }
  return periods;
}
