import { gather, NONE, passing, sequence, shortest } from '../../../core/columns.ts';
import { gatherRatings, type Ratings } from '../../../core/ratings.ts';
import type { Table } from '../../table/table.ts';
import { addCount, forEachRepeat } from '../repeats.ts';

/**
 * Counts as the file has them, before they are added up. Here a pair can repeat, a return is negative, and a guest is
 * the user `NONE`.
 */
export interface OrderLines extends Ratings {
  orders: number;
  /** Each line's order, or `NONE`, if the file has a column for them. */
  order?: Uint32Array;
  /** Of one unit, or NaN. */
  price?: Float64Array;
}

export function gatherLines(lines: OrderLines, rows: Uint32Array): OrderLines {
  const { orders, order, price } = lines;
  return {
    ...gatherRatings(lines, rows),
    orders,
    order: order && gather(order, rows),
    price: price && gather(price, rows),
  };
}

/** What some of the lines add up to for each user and item. A purchase and its return leave nothing: a sum must be above `floor`. */
export function addUp(lines: Ratings, isCounted: (line: number) => boolean = () => true, floor = 0): Ratings {
  const own = gatherRatings(
    lines,
    passing(lines.value.length, (line) => lines.user[line] !== NONE && isCounted(line)),
  );
  const { users, items, user, item, value, time } = own;
  const keep = new Uint8Array(value.length).fill(1);
  forEachRepeat({ indices: user, size: users }, { indices: item, size: items }, keep, (first, repeat) => {
    addCount(value, time, first, repeat);
    keep[repeat] = 0;
  });
  return gatherRatings(
    own,
    passing(value.length, (row) => keep[row] === 1 && value[row]! > floor),
  );
}

/** The orders among some lines that sell something. A credit note is none. */
export function countOrders({ orders, order, value }: OrderLines, rows = sequence(value.length)): number {
  const sells = new Uint8Array(orders);
  if (order) for (const row of rows) if (value[row]! > 0 && order[row] !== NONE) sells[order[row]!] = 1;
  return sells.reduce((total, one) => total + one, 0);
}

/** Some shops' exports give an order's customer and time on its first line only. */
export function fillOrders({ texts: { order, user }, values: { time } }: Table): void {
  order?.indices.forEach((own, row) => {
    if (own === NONE || own !== order.indices[row - 1]) return;
    if (user?.indices[row] === NONE) user.indices[row] = user.indices[row - 1]!;
    if (time && Number.isNaN(time[row])) time[row] = time[row - 1]!;
  });
}

/** Σ quantity × price, so returns count against it. A line with no price adds nothing. */
export function revenueOf({ value, price }: OrderLines, rows = sequence(value.length)): number {
  let total = 0;
  if (price) for (const row of rows) total += shortest(value[row]!) * price[row]! || 0;
  return Math.round(100 * total) / 100;
}
