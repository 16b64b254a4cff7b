// A wall time is what a zone's clocks show, held as the Unix seconds that would show the same in UTC.
import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { TimeUnit } from './selection.ts';

const DAY = 86_400;
export const UNIT_SECONDS: Record<TimeUnit, number> = {
  hour: 3600,
  day: DAY,
  week: 7 * DAY,
  month: 30.44 * DAY,
  year: 365.25 * DAY,
};
/** Weeks start on Monday, and 1970 on a Thursday. */
const FIRST_MONDAY = 4 * DAY;
const ISO = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d)(?::(\d\d)(?::(\d\d))?)?(Z|[+-]\d\d:\d\d)?)?)?)?$/;
const OFFSET = /([+-])(\d\d):(\d\d)(?::(\d\d))?$/;

function offsetIn(text: string): number {
  const [, sign = '+', hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  return Number(`${sign}1`) * (3600 * +hours + 60 * +minutes + +seconds);
}

const isoOf = (wall: number) => new Date(1000 * wall).toISOString();

/** The wall time at which the period begins that is `later` periods after the one that holds `wall`. */
function startOf(wall: number, unit: TimeUnit, later = 0): number {
  const length = UNIT_SECONDS[unit];
  if (unit !== 'month' && unit !== 'year')
    return FIRST_MONDAY + length * (Math.floor((wall - FIRST_MONDAY) / length) + later);
  const date = new Date(1000 * wall);
  const month = unit === 'year' ? 12 * later : date.getUTCMonth() + later;
  return new Date(0).setUTCFullYear(date.getUTCFullYear(), month, 1) / 1000;
}

/** Dates and periods in one time zone. */
export class Calendar {
  private readonly offsets?: Intl.DateTimeFormat;

  constructor(readonly timeZone = 'UTC') {
    if (timeZone === 'UTC') return;
    try {
      this.offsets = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    } catch {
      throw new InputError(`There is no time zone ${quote(timeZone)}. Name one like Europe/Paris or UTC.`);
    }
  }

  /** The time from which, and the time before which, a date such as 2015-02 or 2015-02-22T10:30 lasts. */
  span(text: string): [from: number, until: number] | undefined {
    const [, year, month, day, hour, minute, second, offset] = ISO.exec(text) ?? [];
    const full = `${year}-${month ?? '01'}-${day ?? '01'}T${hour ?? '00'}:${minute ?? '00'}:${second ?? '00'}`;
    const wall = Date.parse(`${full}Z`) / 1000;
    // Date.parse takes 31 February for a day in March.
    if (Number.isNaN(wall) || !isoOf(wall).startsWith(full)) return undefined;
    const unit = hour ? 'hour' : day ? 'day' : month ? 'month' : 'year';
    const end = minute ? wall + (second ? 1 : 60) : startOf(wall, unit, 1);
    const toTime = (own: number) => (offset ? own - offsetIn(offset) : this.toTime(own));
    return [toTime(wall), toTime(end)];
  }

  /** The start of each period from the one that holds `first`, and then the end of the one that holds `last`. */
  bounds(first: number, last: number, unit: TimeUnit): number[] {
    const wall = this.toWall(first);
    const bounds = [Math.min(first, this.toTime(startOf(wall, unit)))];
    for (let later = 1; bounds.at(-1)! <= last; later++) {
      const bound = this.toTime(startOf(wall, unit, later));
      // Clocks that go forward skip an hour.
      if (bound > bounds.at(-1)!) bounds.push(bound);
    }
    return bounds;
  }

  /** The date that holds a time, to the precision of a unit, as `span` reads it. */
  name(time: number, unit: TimeUnit): string {
    return isoOf(this.toWall(time)).slice(0, { hour: 13, day: 10, week: 10, month: 7, year: 4 }[unit]);
  }

  toWall(time: number): number {
    return time + this.offsetAt(time);
  }

  /** A wall time that happens twice is the earlier, and one that is skipped is the first after the gap. */
  private toTime(wall: number): number {
    const before = wall - this.offsetAt(wall - DAY);
    const after = wall - this.offsetAt(wall + DAY);
    return before === after || this.toWall(before) === wall || this.toWall(after) !== wall ? before : after;
  }

  private offsetAt(time: number): number {
    return this.offsets ? offsetIn(this.offsets.format(1000 * time)) : 0;
  }
}
