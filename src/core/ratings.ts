import { gather } from './columns.ts';

/** Users and items by index, as columns of equal length. Times are Unix seconds, or NaN. */
export interface Pairs {
  user: Uint32Array;
  item: Uint32Array;
  time?: Float64Array;
}

/** Who rated what. No pair of user and item appears twice. */
export interface Ratings extends Pairs {
  users: number;
  items: number;
  value: Float32Array;
}

/** The rows at the given positions. Users and items keep their indices. */
export function gatherRatings({ users, items, user, item, value, time }: Ratings, rows: Uint32Array): Ratings {
  return {
    users,
    items,
    user: gather(user, rows),
    item: gather(item, rows),
    value: gather(value, rows),
    time: time && gather(time, rows),
  };
}
