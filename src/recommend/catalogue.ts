import { orderDescending, tally } from '../core/columns.ts';
import { type Pattern, rowOf, toPattern } from '../core/csr.ts';
import { memoized } from '../core/memoized.ts';
import type { Ratings } from '../core/ratings.ts';
import { search } from '../core/search.ts';
import type { RatingsContent } from '../io/content/ratings/content.ts';
import { type Scope, usersIn } from './scope.ts';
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

export interface Rated {
  index: number;
  value: number;
}

/** The users and items of a file: who has what, and look-up by id or title. It knows nothing of models. */
export class Catalogue {
  readonly itemCounts: Uint32Array;
  readonly byPopularity: Uint32Array;
  private readonly itemTotals: Float64Array;
  /** Each user's row numbers. */
  private readonly rowsByUser: Pattern;
  private readonly knownBaskets = memoized((rows: object) =>
    basketsOf(this.data, rows instanceof Uint32Array ? rows : undefined),
  );

  constructor(readonly data: RatingsContent) {
    const { users, items, user, item, value } = data.ratings;
    this.itemCounts = tally(item, items);
    this.byPopularity = orderDescending(this.itemCounts);
    this.itemTotals = new Float64Array(items);
    for (let row = 0; row < value.length; row++) this.itemTotals[item[row]!]! += value[row]!;
    this.rowsByUser = toPattern(users, user);
  }

  baskets({ basketRows }: Scope): Ratings {
    return this.knownBaskets(basketRows ?? this.data);
  }

  item(index: number): Item {
    const ratings = this.itemCounts[index]!;
    return {
      id: this.data.items.ids[index]!,
      title: this.data.titles[index],
      ratings,
      mean: this.itemTotals[index]! / (ratings || 1),
    };
  }

  /** A user's items, highest value first. */
  history(user: number): Rated[] {
    const { item, value } = this.data.ratings;
    const history = Array.from(rowOf(this.rowsByUser, user), (row) => ({ index: item[row]!, value: value[row]! }));
    return history.sort((a, b) => b.value - a.value || this.itemCounts[b.index]! - this.itemCounts[a.index]!);
  }

  searchUsers(query: string, limit = 8, scope: Scope = {}): User[] {
    const { users } = this.data;
    const found = search(query, users, usersIn(scope, users.size), (index) => users.ids[index]!, limit);
    return found
      .filter((index) => scope.users?.[index] !== 0)
      .map((index) => ({
        id: users.ids[index]!,
        ratings: rowOf(this.rowsByUser, index).length,
      }));
  }

  /** The most popular matches first. */
  searchItems(query: string, limit = 8, among?: Uint8Array): Item[] {
    const { items, titles } = this.data;
    const order = among ? this.byPopularity.filter((item) => among[item]) : this.byPopularity;
    return search(query, items, order, (index) => titles[index] ?? items.ids[index]!, limit).map((index) =>
      this.item(index),
    );
  }
}
