import type { Ratings } from '../../core/ratings.ts';
import { addUp, type OrderLines } from '../../io/content/ratings/lines.ts';

/** What each order holds, with the orders in the place of the users. */
export function basketsOf({ orders, order, ...lines }: OrderLines): Ratings | undefined {
  if (!order) return undefined;
  return addUp({ ...lines, users: orders, user: order, time: undefined });
}
