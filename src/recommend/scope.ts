import { sequence, where } from '../core/columns.ts';

/** The part of a file that a selection leaves. What is absent is whole. */
export interface Scope {
  /** The rows that pass every condition: places in the lines, or without those in the ratings. */
  rows?: Uint32Array;
  /** The users that those rows have. */
  users?: Uint8Array;
  /** The items that pass the conditions on items. Lists hold only these. */
  items?: Uint8Array;
  /** The rows that pass the other conditions. Baskets are made of these, so that they stay whole. */
  basketRows?: Uint32Array;
}

export const usersIn = ({ users }: Scope, count: number) => (users ? where(users, 1) : sequence(count));
export const itemsIn = ({ items }: Scope, count: number) => (items ? where(items, 1) : sequence(count));
