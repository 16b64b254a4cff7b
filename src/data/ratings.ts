import { gather } from './columns.ts';

/** Who rated what, as three columns of equal length. No pair of user and item appears twice. */
export interface Ratings {
  users: number;
  items: number;
  user: Uint32Array;
  item: Uint32Array;
  value: Float32Array;
}

/** The rows at the given positions. Users and items keep their indices. */
export function gatherRatings({ users, items, user, item, value }: Ratings, rows: Uint32Array): Ratings {
  return { users, items, user: gather(user, rows), item: gather(item, rows), value: gather(value, rows) };
}
