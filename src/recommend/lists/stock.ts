import { sum } from '../../core/columns.ts';
import { gatherRows, hasEntry, type Pattern, sortRows, toPattern } from '../../core/csr.ts';
import { unite } from '../../core/graph.ts';
import type { Ratings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { OrderLines } from '../../io/content/ratings/lines.ts';
import { boughtBetween } from '../next/history.ts';
import type { Audience } from '../scorers/scorer.ts';
import { feesOf, returnedIn, stoppedIn } from '../shop/left-out.ts';
import { allowedItems, type ListFilter } from './filter.ts';
import { LEFT_OUT, type LeftOut } from './kinds.ts';

/** What lists may hold, as it was known when the rows that a model learnt from ended. */
export class Stock {
  /** What each user has had, in sorted rows. */
  readonly owned: Pattern;
  readonly returned?: Pattern;
  private readonly marks: Partial<Record<LeftOut, Uint8Array>> = {};

  /** Rows that were held out at random have no `past`, since a later return would tell of them. */
  constructor(
    private readonly data: RatingsContent,
    private readonly known: Ratings,
    past?: { lines: OrderLines; now?: number },
  ) {
    const { lines, now } = past ?? {};
    this.owned =
      lines && now !== undefined
        ? boughtBetween(lines, -Infinity, now)
        : sortRows(toPattern(known.users, known.user, known.item));
    if (!data.purchases) return;
    this.marks = { fees: feesOf(data), stopped: lines && now !== undefined ? stoppedIn({ lines, now }) : undefined };
    this.returned = lines && returnedIn(lines, now);
  }

  /** How many products, or for returns pairs of a customer and a product, each rule leaves out. */
  get counts(): Record<LeftOut, number> {
    const { fees = [], stopped = [] } = this.marks;
    return { returned: this.returned?.columns.length ?? 0, fees: sum(fees), stopped: sum(stopped) };
  }

  /** Marks the items that may be listed. Any that only a test file has pass no condition. */
  allowed({ include = [], ...filter }: ListFilter, selected?: Uint8Array): Uint8Array | undefined {
    const wanted = [allowedItems(this.data, filter), selected].filter((mask) => mask !== undefined);
    const unwanted = LEFT_OUT.flatMap((rule) => (include.includes(rule) ? [] : (this.marks[rule] ?? [])));
    if (wanted.length + unwanted.length === 0) return undefined;
    return new Uint8Array(this.known.items).map(
      (_, item) => +(wanted.every((mask) => mask[item]) && !unwanted.some((mask) => mask[item])),
    );
  }

  /** No one is told that a product goes with the postage, or with what they sent back. */
  canBeCause(user: number, item: number): boolean {
    return !this.marks.fees?.[item] && !(this.returned && hasEntry(this.returned, user, item));
  }

  audience(users: Uint32Array, filter: ListFilter, selected?: Uint8Array): Audience {
    const { lists = 'new', include = [] } = filter;
    const liked = gatherRows(this.owned, users);
    const none = { start: new Uint32Array(users.length + 1), columns: new Uint32Array() };
    const returned = this.returned && !include.includes('returned') ? gatherRows(this.returned, users) : none;
    const seen = lists !== 'new' ? returned : returned.columns.length > 0 ? unite(liked, returned) : liked;
    return { users, seen, liked, ownOnly: lists === 'again', allowed: this.allowed(filter, selected) };
  }
}
