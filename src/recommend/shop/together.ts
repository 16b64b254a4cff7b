import type { Kernels } from '../../compute/kernels.ts';
import { listOf } from '../../compute/lists.ts';
import { gather, NONE, sequence, tally } from '../../core/columns.ts';
import { toPattern } from '../../core/csr.ts';
import type { Ratings } from '../../core/ratings.ts';
import { strongestColumns } from '../lists/best.ts';

/** An item counts as this much more common than it is, so that one chance meeting does not top a list. */
export const DAMPING = 5;

export interface Company {
  index: number;
  /** The baskets that have both: orders, or else users. */
  both: number;
  /** Their share of the first item's baskets, and how many times likelier that is than among all. */
  share: number;
  lift: number;
}

/** For each of some items, those that most often share its basket: by both / √(baskets of the other + 5). */
export async function findCompany(
  k: Kernels,
  baskets: Ratings,
  wanted: Uint32Array,
  top: number,
  allowed?: Uint8Array,
) {
  const { users, items, user, item } = baskets;
  const counts = tally(item, items);
  const queryOf = new Uint32Array(items).fill(NONE);
  const isConcerned = new Uint8Array(users);
  wanted.forEach((index, query) => (queryOf[index] = query));
  const own = sequence(item.length).filter((row) => queryOf[item[row]!] !== NONE);
  for (const row of own) isConcerned[user[row]!] = 1;
  const theirs = sequence(item.length).filter((row) => isConcerned[user[row]!] && allowed?.[item[row]!] !== 0);
  const right = toPattern(users, gather(user, theirs), gather(item, theirs));
  const weightOf = (index: number) => (counts[index]! + DAMPING) ** -0.5;
  const sums = {
    left: toPattern(wanted.length, gather(queryOf, gather(item, own)), gather(user, own)),
    right: { ...right, weights: new Float32Array(theirs.length).map((_, at) => weightOf(right.columns[at]!)) },
  };
  // An order that only returns something is no basket.
  const filled = tally(user, users).filter(Boolean).length;
  const lists = await strongestColumns(k, sums, items, wanted, top);
  return (query: number): Company[] =>
    listOf(lists, query).map(({ index, score }) => {
      const both = Math.round(score / weightOf(index));
      const share = both / counts[wanted[query]!]!;
      return { index, both, share, lift: (share * filled) / counts[index]! };
    });
}
