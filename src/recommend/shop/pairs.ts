import { gather, orderDescending, passing, tally } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { transpose } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Ratings } from '../../core/ratings.ts';

/** A pair that fewer baskets have would often be chance, and could tell of one customer. */
export const FEWEST_BASKETS = 5;
const MOST_PAIRS = 100_000;

export interface ItemPairs {
  /** Each pair once, the commonest first. `first` is the item that is in fewer baskets. */
  first: Uint32Array;
  second: Uint32Array;
  both: Uint32Array;
  /** The baskets that have each item, and those that have any. */
  counts: Uint32Array;
  baskets: number;
  /** The fewest baskets that a pair here is in. It rises past `FEWEST_BASKETS` where that would leave too many. */
  fewest: number;
}

/** Support, confidence (Agrawal, Imieliński and Swami 1993) and lift of one pair. */
export function pairFigures({ first, second, both, counts, baskets }: ItemPairs, pair: number) {
  const shared = both[pair]!;
  const confidence = shared / counts[first[pair]!]!;
  const reverse = shared / counts[second[pair]!]!;
  return {
    both: shared,
    support: shared / baskets,
    confidence,
    reverse,
    lift: (confidence * baskets) / counts[second[pair]!]!,
  };
}

/** Counts the baskets that each two of the allowed items share. */
export async function countPairs(
  { users, items, user, item }: Ratings,
  allowed: Uint8Array | undefined,
  job: Job,
): Promise<ItemPairs> {
  const counts = tally(item, items);
  const rows = passing(item.length, (row) => counts[item[row]!]! >= FEWEST_BASKETS && allowed?.[item[row]!] !== 0);
  const byItem = toPattern(items, gather(item, rows), gather(user, rows));
  const { start, columns } = transpose(byItem, users);
  // Items come in ascending order, as in each basket, so the rest of a basket holds the later ones.
  const rest = start.slice(0, users);
  const shared = new Uint32Array(items);
  const met = new Uint32Array(items);
  let found: number[] = [];
  let fewest = FEWEST_BASKETS;

  function keepCommonest(): void {
    const sizes = Uint32Array.from({ length: found.length / 3 }, (_, pair) => found[3 * pair + 2]!);
    if (sizes.length <= MOST_PAIRS) return;
    fewest = sizes.toSorted().at(-MOST_PAIRS - 1)! + 1;
    found = found.filter((_, at) => sizes[Math.floor(at / 3)]! >= fewest);
  }
  await inTurns(items, job, (own) => {
    let count = 0;
    for (const basket of rowOf(byItem, own)) {
      for (let at = ++rest[basket]!, end = start[basket + 1]!; at < end; at++)
        if (shared[columns[at]!]!++ === 0) met[count++] = columns[at]!;
    }
    for (const other of met.subarray(0, count)) {
      if (shared[other]! >= fewest) found.push(own, other, shared[other]!);
      shared[other] = 0;
    }
    if (found.length > 9 * MOST_PAIRS) keepCommonest();
  });
  keepCommonest();

  const order = orderDescending(Uint32Array.from({ length: found.length / 3 }, (_, pair) => found[3 * pair + 2]!));
  const isTurned = (pair: number) => +(counts[found[3 * pair]!]! > counts[found[3 * pair + 1]!]!);
  return {
    first: order.map((pair) => found[3 * pair + isTurned(pair)]!),
    second: order.map((pair) => found[3 * pair + 1 - isTurned(pair)]!),
    both: order.map((pair) => found[3 * pair + 2]!),
    counts,
    baskets: tally(user, users).filter(Boolean).length,
    fewest,
  };
}
