import { NONE, sequence } from '../../core/columns.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import type { OrderLines } from '../../io/content/ratings/content.ts';
import { addCount, forEachRepeat } from '../../io/content/repeats.ts';

/** What some of the lines add up to for each user and item. A purchase and its return leave nothing. */
export function addUp(lines: Ratings, isCounted: (line: number) => boolean): Ratings {
  const own = gatherRatings(lines, sequence(lines.value.length).filter(isCounted));
  const { users, items, user, item, value, time } = own;
  const keep = new Uint8Array(value.length).fill(1);
  forEachRepeat({ indices: user, size: users }, { indices: item, size: items }, keep, (first, repeat) => {
    addCount(value, time, first, repeat);
    keep[repeat] = 0;
  });
  return gatherRatings(
    own,
    sequence(value.length).filter((row) => keep[row] && value[row]! > 0),
  );
}

/** What each order holds, with the orders in the place of the users. */
export function basketsOf({ orders, order, ...lines }: OrderLines): Ratings | undefined {
  if (!order) return undefined;
  return addUp({ ...lines, users: orders, user: order, time: undefined }, (line) => order[line] !== NONE);
}
