import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { addUp, gatherLines } from '../../io/content/ratings/lines.ts';

/** What counts as together in some rows: an order, guests' too, if the file names them, and else all that a user has. */
export function basketsOf({ lines, ratings }: RatingsContent, rows?: Uint32Array): Ratings {
  if (!lines) return rows ? gatherRatings(ratings, rows) : ratings;
  const { orders, order, ...own } = rows ? gatherLines(lines, rows) : lines;
  return addUp({ ...own, ...(order && { users: orders, user: order }), time: undefined });
}
