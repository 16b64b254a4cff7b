import { orderDescending, sequence, tally } from '../../core/columns.ts';
import type { Catalogue, Item } from '../catalogue.ts';
import { isInside, type Membership } from './communities.ts';

const CELLS = 160;
const MOST_LISTED = 30;
const LEADING_ITEMS = 4;

export interface CommunityPicture {
  count: number;
  /** The share of the ratings whose user and item are in one community. */
  inside: number;
  /** The largest, each with its most rated items. */
  communities: { users: number; items: number; ratings: number; leading: Item[] }[];
  /** The share of pairs that have a rating, in each cell of the matrix: users down, items across, in order of community. */
  grid: { rows: number; columns: number; density: Float32Array };
}

/** Each member's cell, when they are ordered by community and then by their number of ratings. */
function cellsOf(community: Uint32Array, counts: Uint32Array, cells: number): Uint32Array {
  const cellOf = new Uint32Array(community.length);
  orderDescending(counts)
    .sort((a, b) => community[a]! - community[b]! || counts[b]! - counts[a]!)
    .forEach((member, place) => (cellOf[member] = (place * cells) / community.length));
  return cellOf;
}

export function pictureCommunities(catalogue: Catalogue, membership: Membership): CommunityPicture {
  const { users, items, user, item } = catalogue.data.ratings;
  const rows = Math.min(CELLS, users);
  const columns = Math.min(CELLS, items);
  const rowOf = cellsOf(membership.users, tally(user, users), rows);
  const columnOf = cellsOf(membership.items, catalogue.itemCounts, columns);
  const heights = tally(rowOf, rows);
  const widths = tally(columnOf, columns);
  const density = new Float32Array(rows * columns);
  const ratings = new Uint32Array(membership.count);
  let inside = 0;
  for (let at = 0; at < user.length; at++) {
    const row = rowOf[user[at]!]!;
    const column = columnOf[item[at]!]!;
    density[row * columns + column]! += 1 / heights[row]! / widths[column]!;
    if (!isInside(membership, user[at]!, item[at]!)) continue;
    ratings[membership.users[user[at]!]!]!++;
    inside++;
  }
  const userCounts = tally(membership.users, membership.count);
  const itemCounts = tally(membership.items, membership.count);
  const communities = Array.from(sequence(Math.min(MOST_LISTED, membership.count)), (number) => ({
    users: userCounts[number]!,
    items: itemCounts[number]!,
    ratings: ratings[number]!,
    leading: Array.from(
      catalogue.byPopularity.filter((index) => membership.items[index] === number).subarray(0, LEADING_ITEMS),
      (index) => catalogue.item(index),
    ),
  }));
  return { count: membership.count, inside: inside / user.length, communities, grid: { rows, columns, density } };
}
