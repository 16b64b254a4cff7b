import { gather, NONE, passing } from '../../core/columns.ts';
import { type Pattern, toPattern } from '../../core/csr.ts';
import { memoized } from '../../core/memoized.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { OrderLines } from '../../io/content/ratings/lines.ts';

export const DAY = 86_400;
/** Lists are for the purchases of so many days to come. */
export const PERIOD_DAYS = 30;

/** The lines from before a moment. Those with no time count as the oldest. */
export interface PurchaseHistory {
  lines: OrderLines;
  /** In Unix seconds. */
  now: number;
}

export const dayOf = (time: number) => Math.floor(time / DAY);

export const sortedTimes = memoized((time: Float64Array) =>
  gather(
    time,
    passing(time.length, (row) => Number.isFinite(time[row])),
  ).sort(),
);

/** The midnight after the last time. A few stray dates long after the rest do not count. */
export function endOf(time: Float64Array): number {
  const sorted = sortedTimes(time);
  const late = sorted[Math.floor(0.999 * (sorted.length - 1))]!;
  return DAY * (dayOf(sorted.findLast((moment) => moment <= late + 365 * DAY)!) + 1);
}

/** A file's whole history, if it dates its counts. */
export function historyOf({
  lines,
  implicit,
}: Pick<RatingsContent, 'lines' | 'implicit'>): PurchaseHistory | undefined {
  return implicit && lines?.time ? { lines, now: endOf(lines.time) } : undefined;
}

/** Each user's purchases, by item and then by time, with one entry for each day on which they bought the item. */
export interface Purchases extends Pattern {
  day: Int32Array;
  /** The money, or without prices the units. */
  spend: Float32Array;
}

export const purchasesOf = memoized(({ users, items, user, item, value, time, price }: OrderLines): Purchases => {
  const earliest = sortedTimes(time!)[0]!;
  const days = new Int32Array(value.length);
  for (let line = 0; line < days.length; line++)
    days[line] = dayOf(Number.isNaN(time![line]) ? earliest : time![line]!);
  let rows = passing(value.length, (line) => user[line] !== NONE && value[line]! > 0);
  // Counting sorts are stable, so the last key leads.
  const sortBy = (size: number, keys: Uint32Array) => toPattern(size, gather(keys, rows), rows).columns;
  if (rows.some((line, at) => at > 0 && days[line]! < days[rows[at - 1]!]!)) rows.sort((a, b) => days[a]! - days[b]!);
  rows = sortBy(items, item);
  rows = sortBy(users, user);

  const start = new Uint32Array(users + 1);
  const columns = new Uint32Array(rows.length);
  const day = new Int32Array(rows.length);
  const spend = new Float32Array(rows.length);
  let count = 0;
  for (let at = 0, last = NONE; at < rows.length; last = rows[at++]!) {
    const line = rows[at]!;
    if (at === 0 || user[line] !== user[last] || item[line] !== item[last] || days[line] !== days[last]) {
      columns[count] = item[line]!;
      day[count++] = days[line]!;
      start[user[line]! + 1]!++;
    }
    spend[count - 1]! += Math.max(0, value[line]! * (price ? price[line]! : 1)) || 0;
  }
  for (let own = 0; own < users; own++) start[own + 1]! += start[own]!;
  return { start, columns: columns.subarray(0, count), day, spend };
});

/** Who bought what from one moment until another, with sorted rows. */
export function boughtBetween(lines: OrderLines, from: number, until: number): Pattern {
  const { start, columns, day } = purchasesOf(lines);
  const own = { start: new Uint32Array(start.length), columns: new Uint32Array(columns.length) };
  const first = from / DAY;
  const end = until / DAY;
  let count = 0;
  for (let user = 0; user < lines.users; user++) {
    for (let at = start[user]!, last = NONE; at < start[user + 1]!; at++) {
      if (day[at]! >= first && day[at]! < end && columns[at] !== last) own.columns[count++] = last = columns[at]!;
    }
    own.start[user + 1] = count;
  }
  return { start: own.start, columns: own.columns.subarray(0, count) };
}
