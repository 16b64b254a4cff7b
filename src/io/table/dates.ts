import type { TimeUnit } from '../roles/plan.ts';
import { type Readings, readNumber } from './cells.ts';

const NUMERIC_DATE =
  /^(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})(?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?)?$/i;
const NAMES_A_MONTH =
  /^([a-z]{3,9},? )?(\d{1,2}[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?[ -]\d/i;
const NAMES_A_ZONE = /\b(UTC|GMT|[ECMP][SD]T)\b|\s[+-]\d{4}\b/;

export const DAY = 86_400;
/** Spreadsheets count days from 30 December 1899. */
export const SERIAL_OF_1970 = 25_569;

function midnight(year: number, month: number, day: number): number {
  if (month < 1 || month > 12 || day < 1 || day > 31) return NaN;
  return Date.UTC(year < 100 ? year + (year < 69 ? 2000 : 1900) : year, month - 1, day) / 1000;
}

const TO_SECONDS: Record<TimeUnit, (count: number) => number> = {
  seconds: (count) => count,
  milliseconds: (count) => count / 1e3,
  microseconds: (count) => count / 1e6,
  serial: (count) => Math.round((count - SERIAL_OF_1970) * DAY),
  yyyymmdd: (count) => midnight(Math.floor(count / 1e4), Math.floor(count / 100) % 100, count % 100),
};

/** The unit in which a typical value of a time column is a date between about 1973 and 2100. */
export function guessTimeUnit(typical: number): TimeUnit {
  if (typical >= 1e14) return 'microseconds';
  if (typical >= 1e11) return 'milliseconds';
  if (typical >= 19_000_101 && typical <= 21_001_231) return 'yyyymmdd';
  return typical >= 20_000 && typical < 75_000 ? 'serial' : 'seconds';
}

/** A written date as Unix seconds, day first and month first. With no zone it is UTC, wherever the reader is. */
export function readDate(cell: string, into: Readings): boolean {
  const text = cell.trim();
  const match = NUMERIC_DATE.exec(text);
  if (match) {
    const [, a, , b, c, hours = 0, minutes = 0, seconds = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = match;
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const zone = (sign === '-' ? -60 : 60) * (60 * +zoneHours + +zoneMinutes);
    const time = 3600 * hour + 60 * +minutes + +seconds - zone;
    const yearFirst = a!.length > 2;
    into[0] = time + (yearFirst ? midnight(+a!, +b!, +c!) : midnight(+c!, +b!, +a!));
    into[1] = yearFirst ? into[0] : time + midnight(+c!, +a!, +b!);
  } else {
    into.fill(NAMES_A_MONTH.test(text) ? Date.parse(NAMES_A_ZONE.test(text) ? text : `${text} UTC`) / 1000 : NaN);
  }
  return !Number.isNaN(into[0]) || !Number.isNaN(into[1]);
}

/** A cell of a time column: a count in `unit`, or a written date. */
export function readTime(cell: string, unit: TimeUnit, into: Readings): boolean {
  if (cell[4] === '-' || !readNumber(cell, into)) return readDate(cell, into);
  into[0] = into[1] = TO_SECONDS[unit](Number.isNaN(into[0]) ? into[1] : into[0]);
  return !Number.isNaN(into[0]);
}
