import { orderDescending, sequence, tally } from '../core/columns.ts';
import { type Pattern, rowOf, toPattern } from '../core/csr.ts';
import type { Ratings } from '../core/ratings.ts';
import { search } from '../core/search.ts';
import type { RatingsContent } from '../io/content/ratings/content.ts';
import { basketsOf } from './shop/baskets.ts';

export interface Item {
  id: string;
  title?: string;
  /** How many users have it, and their mean rating or count. */
  ratings: number;
  mean: number;
}

export interface SimilarItem extends Item {
  /** Up to 1. */
  similarity: number;
}

export interface User {
  id: string;
  ratings: number;
}

export type History = { index: number; value: number }[];

/** The users and items of a file: who has what, and look-up by id or title. It knows nothing of models. */
export class Catalogue {
  readonly itemCounts: Uint32Array;
  readonly byPopularity: Uint32Array;
  private readonly itemTotals: Float64Array;
  /** Each user's row numbers. */
  private readonly rowsByUser: Pattern;
  private knownBaskets?: Ratings;

  constructor(readonly data: RatingsContent) {
    const { users, items, user, item, value } = data.ratings;
    this.itemCounts = tally(item, items);
    this.byPopularity = orderDescending(this.itemCounts);
    this.itemTotals = new Float64Array(items);
    for (let row = 0; row < value.length; row++) this.itemTotals[item[row]!]! += value[row]!;
    this.rowsByUser = toPattern(users, user);
  }

  /** What counts as together: an order if the file names them, and else all that a user has. */
  get baskets(): Ratings {
    const { lines, ratings } = this.data;
    return (this.knownBaskets ??= (lines && basketsOf(lines)) ?? ratings);
  }

  item(index: number): Item {
    const ratings = this.itemCounts[index]!;
    return {
      id: this.data.items.ids[index]!,
      title: this.data.titles[index],
      ratings,
      mean: this.itemTotals[index]! / ratings,
    };
  }

  /** A user's items, highest value first. */
  history(user: number): History {
    const { item, value } = this.data.ratings;
    const history = Array.from(rowOf(this.rowsByUser, user), (row) => ({ index: item[row]!, value: value[row]! }));
    return history.sort((a, b) => b.value - a.value || this.itemCounts[b.index]! - this.itemCounts[a.index]!);
  }

  searchUsers(query: string, limit = 8): User[] {
    const { users } = this.data;
    return search(query, users, sequence(users.size), (index) => users.ids[index]!, limit).map((index) => ({
      id: users.ids[index]!,
      ratings: rowOf(this.rowsByUser, index).length,
    }));
  }

  /** The most popular matches first. */
  searchItems(query: string, limit = 8): Item[] {
    const { items, titles } = this.data;
    return search(query, items, this.byPopularity, (index) => titles[index] ?? items.ids[index]!, limit).map((index) =>
      this.item(index),
    );
  }
}
