import { select } from './columns.ts';

/** Who rated what, as three columns of equal length. No pair of user and item appears twice. */
export interface Ratings {
  users: number;
  items: number;
  user: Uint32Array;
  item: Uint32Array;
  value: Float32Array;
}

/** The rows whose mask equals `wanted`. Users and items keep their indices. */
export function selectRatings(ratings: Ratings, mask: Uint8Array, wanted: 0 | 1): Ratings {
  const { users, items, user, item, value } = ratings;
  return {
    users,
    items,
    user: select(user, mask, wanted),
    item: select(item, mask, wanted),
    value: select(value, mask, wanted),
  };
}
