import { gather, NONE, shortest, sum, topOf } from '../core/columns.ts';
import type { RatingsContent } from '../io/content/ratings/content.ts';
import type { Item } from './catalogue.ts';
import { feesOf } from './shop/left-out.ts';

/** An item among some rows: how many it has, their mean or for counts their sum, and its revenue. */
export type ItemTotal = Pick<Item, 'id' | 'title'> & Pick<Totals, 'count' | 'mean' | 'units' | 'revenue'>;

/** What some rows add up to. A row is a rating, or a line of counts. */
export interface Totals {
  count: number;
  users: number;
  items: number;
  /** Of the ratings or counts, with its 95% interval if there are several. Ratings are taken to be independent. */
  mean: number;
  interval?: [low: number, high: number];
  /** For counts: their sum, less returns. */
  units?: number;
  /** Those that sell something. */
  orders?: number;
  revenue?: number;
  /** By revenue, or else by rows. Fees are no products, though they count in the revenue. */
  top: ItemTotal[];
}

const cents = (amount: number) => Math.round(100 * amount) / 100;

/** Gives the function that adds up some rows, in time that follows their number. */
export function totaller(data: RatingsContent): (rows: Uint32Array, top: number) => Totals {
  const { users, items, user, item, value } = data.lines ?? data.ratings;
  const { order, orders = 0, price } = data.lines ?? {};
  const fees = data.purchases ? feesOf(data) : undefined;
  const metIn = { user: new Uint32Array(users), order: new Uint32Array(orders) };
  const counts = new Float64Array(items);
  const sums = new Float64Array(items);
  const takings = new Float64Array(items);
  let turn = 0;

  return (rows, top) => {
    const met: number[] = [];
    const distinct = { user: 0, order: 0 };
    let squares = 0;
    turn++;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      const what = item[row]!;
      const amount = value[row]!;
      if (counts[what]!++ === 0) met.push(what);
      sums[what]! += amount;
      squares += amount * amount;
      if (price) takings[what]! += shortest(amount) * price[row]! || 0;
      if (user[row] !== NONE && metIn.user[user[row]!] !== turn) {
        metIn.user[user[row]!] = turn;
        distinct.user++;
      }
      if (order && amount > 0 && order[row] !== NONE && metIn.order[order[row]!] !== turn) {
        metIn.order[order[row]!] = turn;
        distinct.order++;
      }
    }
    const figures = (count: number, total: number, taken: number) => ({
      count,
      mean: shortest(total / count),
      ...(data.implicit && { units: shortest(total) }),
      ...(price && { revenue: cents(taken) }),
    });
    const all = figures(rows.length, sum(gather(sums, met)), sum(gather(takings, met)));
    const error = 1.96 * Math.sqrt(Math.max(0, squares / rows.length - all.mean ** 2) / (rows.length - 1));
    const listed = Uint32Array.from(met).filter((what) => !fees?.[what]);
    const totals: Totals = {
      ...all,
      users: distinct.user,
      items: met.length,
      ...(!data.implicit && rows.length > 1 && { interval: [shortest(all.mean - error), shortest(all.mean + error)] }),
      ...(order && { orders: distinct.order }),
      top: topOf(price ? takings : counts, top, listed).map((what) => ({
        id: data.items.ids[what]!,
        title: data.titles[what],
        ...figures(counts[what]!, sums[what]!, takings[what]!),
      })),
    };
    for (const what of met) counts[what] = sums[what] = takings[what] = 0;
    return totals;
  };
}
