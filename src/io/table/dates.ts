import type { TimeUnit } from '../roles/plan.ts';
import { type Readings, readNumber } from './cells.ts';
import { monthOf, NO_MONTH } from './month-names.ts';

export const DAY = 86_400;
/** Spreadsheets count days from 30 December 1899. */
export const SERIAL_OF_1970 = 25_569;

const LONGEST_DATE = 64;
const CLOCK = /(?<!\d)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?!\d)(?:\s*([ap])\.?\s?m\b\.?)?/i;
/** Straight after the time of day. */
const ZONE = /^\s*(Z|UTC|GMT|[ECMP][SD]T|CES?T)?(?![a-z])\s*(?:([+-])(\d\d?):?(\d\d)?(?!\d))?/i;
const ZONE_HOURS: Record<string, number> = {
  EST: -5,
  EDT: -4,
  CST: -6,
  CDT: -5,
  MST: -7,
  MDT: -6,
  PST: -8,
  PDT: -7,
  CET: 1,
  CEST: 2,
};
const IN_FIGURES = /^(\d{1,4})([-/.])\s?(\d{1,2})\2\s?(\d{1,4})\.?$/;
const YEAR_FIRST = /^(\d{4})(?:-(\d\d)|\s?[年년]\s?(\d{1,2})\s?[月월](?:\s?(\d{1,2})\s?[日일])?)$/;
const COMPACT = /^(\d{4})(\d\d)?(\d\d)?T?(?:(\d\d)(\d\d)(\d\d)?)?Z?$/;
/** A file has few days and many rows. */
const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, Readings>();

/** NaN for a day that its month does not have. */
function midnight(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year < 100 ? year + (year < 69 ? 2000 : 1900) : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : NaN;
}

/** 24:00 ends a day, and a minute may have a leap second. */
const intoDay = (hours: number, minutes: number, seconds: number) =>
  (hours < 24 || hours + minutes + seconds === 24) && minutes < 60 && seconds < 61
    ? 3600 * hours + 60 * minutes + seconds
    : NaN;

function clockOf([, hours, minutes, seconds = '0', half]: RegExpExecArray): number {
  const hour = half ? (+hours! % 12) + (/p/i.test(half) ? 12 : 0) : +hours!;
  return intoDay(hour, +minutes!, +seconds.replace(',', '.'));
}

/** A time of day alone, as seconds after midnight, or NaN. */
export function readClock(cell: string): number {
  const text = cell.trim();
  const clock = CLOCK.exec(text);
  return clock?.[0] === text ? clockOf(clock) : NaN;
}

/** A date column and a time-of-day column are one time. */
export function addClock(times: Float32Array | Float64Array, clocks: ArrayLike<number>): void {
  for (let row = 0; row < times.length; row++) if (times[row]! % DAY === 0) times[row]! += clocks[row] || 0;
}

/** 2024, 202401, 20240115 or 20240115103000. */
function fromCompact(text: string): number {
  const [, year, month = 1, day = 1, hours = 0, minutes = 0, seconds = 0] = COMPACT.exec(text) ?? [];
  return midnight(Number(year), +month, +day) + intoDay(+hours, +minutes, +seconds);
}

const TO_SECONDS: Record<TimeUnit, (count: number) => number> = {
  seconds: (count) => count,
  milliseconds: (count) => count / 1e3,
  microseconds: (count) => count / 1e6,
  nanoseconds: (count) => count / 1e9,
  serial: (count) => Math.round((count - SERIAL_OF_1970) * DAY),
  compact: (count) => fromCompact(String(count)),
};

/** The unit in which a typical value of a time column is a date: between about 1973 and 2100, or for a plain year from 1000. */
export function guessTimeUnit(typical: number): TimeUnit {
  const year = Number(String(typical).slice(0, 4));
  const isCompact =
    /^(\d{4}|\d{6}|\d{8}|\d{12}|\d{14})$/.test(String(typical)) && !Number.isNaN(fromCompact(String(typical)));
  if (isCompact && year <= 2100 && year >= (typical === year ? 1000 : 1900)) return 'compact';
  if (typical >= 1e17) return 'nanoseconds';
  if (typical >= 1e14) return 'microseconds';
  if (typical >= 1e11) return 'milliseconds';
  return typical >= 20_000 && typical < 75_000 ? 'serial' : 'seconds';
}

/** A month's name and a year, with or without a day, in any order. Every other word must be one that dates have. */
function fromWords(text: string): number {
  const numbers: string[] = text.match(/\d+/g) ?? [];
  const words = text.replace(/(?<=\d)(st|nd|rd|th|er)\b/g, '').match(/[\p{L}\p{M}]+/gu) ?? [];
  const hasYear = numbers.length === 2 || numbers[0]?.length === 4;
  if (!hasYear || numbers.length > 2 || words.length > 5 || /[^\p{L}\p{M}\d\s.,/-]/u.test(text)) return NaN;
  const months: number[] = [];
  for (const word of words) {
    const month = monthOf(word);
    if (month === undefined) return NaN;
    if (month !== NO_MONTH) months.push(month);
  }
  const [year, day = '1'] = numbers[0]!.length === 4 ? numbers : numbers.toReversed();
  // A weekday comes first, and "mar." is Tuesday in French and Spanish.
  return year!.length % 2 === 0 ? midnight(+year!, months.at(-1)!, +day) : NaN;
}

/** The midnight of a date with no time of day: day first, and month first. */
function readDay(text: string): Readings {
  const [, a, , b, c] = IN_FIGURES.exec(text) ?? [];
  if (a && a.length <= 2) return [midnight(+c!, +b!, +a), midnight(+c!, +a, +b!)];
  const [, year, isoMonth, month = isoMonth, day = 1] = YEAR_FIRST.exec(text) ?? [];
  let time: number;
  if (a) time = midnight(+a, +b!, +c!);
  else if (year) time = midnight(+year, +month!, +day);
  else time = /^\d{8}T/.test(text) ? fromCompact(text) : fromWords(text);
  return [time, time];
}

function recallDay(text: string): Readings {
  let day = remembered.get(text);
  if (!day) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(text, (day = readDay(text.trim().replace(/(?<=\d)(T|,)$|^,\s*/, ''))));
  }
  return day;
}

/** A written date as Unix seconds, day first and month first. With no zone it is UTC, wherever the reader is. */
export function readDate(cell: string, into: Readings): boolean {
  if (cell.length > LONGEST_DATE || !/\d/.test(cell)) {
    into.fill(NaN);
    return false;
  }
  const clock = CLOCK.exec(cell);
  let day = cell;
  let time = 0;
  if (clock) {
    const after = cell.slice(clock.index + clock[0].length);
    const [zone = '', name = '', sign, hours = 0, minutes = 0] = (after && ZONE.exec(after)) || [];
    const offset = 60 * (ZONE_HOURS[name.toUpperCase()] ?? 0) + (sign === '-' ? -1 : 1) * (60 * +hours + +minutes);
    day = `${cell.slice(0, clock.index)} ${after.slice(zone.length).replace(/\(.*\)$/, '')}`;
    time = clockOf(clock) - 60 * offset;
  }
  const [dayFirst, monthFirst] = recallDay(day);
  into[0] = dayFirst + time;
  into[1] = monthFirst + time;
  return !Number.isNaN(into[0]) || !Number.isNaN(into[1]);
}

/** A cell of a time column: a count in `unit`, or a written date. */
export function readTime(cell: string, unit: TimeUnit, into: Readings): boolean {
  if (cell[4] === '-' || !readNumber(cell, into)) return readDate(cell, into);
  into[0] = into[1] = TO_SECONDS[unit](Number.isNaN(into[0]) ? into[1] : into[0]);
  return !Number.isNaN(into[0]);
}

/** With fewer days than this, or longest gaps that differ by less than this factor, either order is plausible. */
const FEWEST_DAYS = 4;
const CLEAR_FACTOR = 3;

/**
 * Of two readings of dates that all fit both, the one that gives a plausible series, if only one does. Midnights on the
 * first of each month are a monthly series. Otherwise the wrong order tears a series apart, and leaves far longer gaps.
 */
export function likelierOrder(
  dayFirst: Float64Array,
  monthFirst: Float64Array,
): 'day-first' | 'month-first' | undefined {
  const [one, other] = [dayFirst, monthFirst].map((times) => {
    const days = Float64Array.from(new Set(times.map((time) => Math.floor(time / DAY))))
      .filter(Number.isFinite)
      .sort();
    const isMonthly =
      times.every((time) => !(time % DAY)) && days.every((day) => new Date(1000 * DAY * day).getUTCDate() === 1);
    const longestGap = days.reduce((most, day, at) => Math.max(most, day - (days[at - 1] ?? day)), 0);
    return days.length < FEWEST_DAYS ? NaN : isMonthly ? 0 : longestGap;
  });
  if (CLEAR_FACTOR * one! < other!) return 'day-first';
  return CLEAR_FACTOR * other! < one! ? 'month-first' : undefined;
}
