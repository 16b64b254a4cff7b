import type { Demand } from '../compute/compute.ts';
import { gatherFactors, zeroFactors } from '../compute/factors.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { LOWEST_SCORE } from '../compute/kernels/top-k.ts';
import { bestCandidates, type Lists, onlyAllowed, type Sums } from '../compute/lists.ts';
import { NONE, orderDescending, sequence } from '../data/columns.ts';
import type { Pattern } from '../data/csr.ts';
import type { Pairs } from '../data/ratings.ts';
import type { Rows } from '../text/vectors.ts';
import { type Fitted, toRating } from './model.ts';
import { predict } from './predict.ts';
import { bestReached, reachesFew } from './sparse-lists.ts';

/** The factors propose this many more than are wanted, where the whole model may order them differently. */
const SPARE_CANDIDATES = 20;

/** Of listing the best of some candidates for each of some queries. */
export function rankingDemand(queries: number, { rows, width }: Pick<Factors, 'rows' | 'width'>): Demand {
  return { seconds: 2.5e-11 * queries * rows * (width + 16), waits: 4 };
}

/** `bestCandidates` with sums, by the quicker of two ways. */
export function bestWithSums(
  k: Kernels,
  queries: Factors,
  candidates: Factors,
  sums: Sums[],
  skip: Pattern,
  wanted: number,
): Promise<Lists> {
  return !candidates.vectors.some(Boolean) && reachesFew(sums, queries.rows, candidates.rows)
    ? bestReached(sums, candidates.biases, skip, Math.min(wanted, candidates.rows), k.job)
    : bestCandidates(k, queries, candidates, skip, wanted, sums);
}

/** The columns with the largest sums in each row of left · right, leaving out column `own[row]`. Only those above 0 count. */
export async function strongest(
  k: Kernels,
  sums: Sums,
  columns: number,
  own: Uint32Array,
  wanted: number,
): Promise<Lists> {
  const skip = { start: sequence(own.length + 1), columns: own };
  const lists = await bestWithSums(k, zeroFactors(own.length, 0), zeroFactors(columns, 0), [sums], skip, wanted);
  return { ...lists, ids: lists.ids.map((id, at) => (lists.scores[at]! > 0 ? id : NONE)) };
}

/** A model, or a mix of several whose links have not been added up into one. */
export type Ranker = Fitted & { terms?: { links: Rows; scale: number }[] };

/** Who is to get lists, and from what. */
export interface Audience {
  users: Uint32Array;
  /** What each of them has, sorted. It is never listed. */
  seen: Pattern;
  /** What each of them has and likes, if that is less. */
  liked?: Pattern;
  /** Marks the items that may be listed. */
  allowed?: Uint8Array;
}

/** One pair for each place of some users' lists. An empty place names any item. */
export function listedPairs(users: Uint32Array, { ids, length }: Lists): Pairs {
  return { user: ids.map((_, at) => users[Math.floor(at / length)]!), item: ids.map((id) => (id === NONE ? 0 : id)) };
}

async function reorder(
  k: Kernels,
  fitted: Fitted,
  users: Uint32Array,
  proposed: Lists,
  wanted: number,
): Promise<Lists> {
  const { values } = await predict(k, fitted, listedPairs(users, proposed));
  const length = Math.min(wanted, proposed.length);
  const lists = {
    length,
    ids: new Uint32Array(users.length * length),
    scores: new Float32Array(users.length * length),
  };
  proposed.ids.forEach((id, at) => id === NONE && (values[at] = LOWEST_SCORE));
  for (let query = 0, from = 0; query < users.length; query++, from += proposed.length) {
    orderDescending(values.subarray(from, from + proposed.length))
      .subarray(0, length)
      .forEach((place, rank) => {
        lists.ids[query * length + rank] = proposed.ids[from + place]!;
        lists.scores[query * length + rank] = values[from + place]!;
      });
  }
  return lists;
}

/** Each user's best items by one model. The scores are predicted ratings, or those of a model that only ranks. */
export async function rankItems(
  k: Kernels,
  fitted: Ranker,
  { users, seen, liked = seen, allowed }: Audience,
  wanted: number,
): Promise<Lists> {
  const { links, parts, drift, head, doubt, scale } = fitted;
  const queries = gatherFactors(fitted.users, users);
  const items = onlyAllowed(fitted.items, allowed);
  const terms = fitted.terms ?? (links ? [{ links, scale: 1 }] : []);
  const sums = terms.map((term) => ({ left: liked, right: term.links, scale: term.scale }));
  if (sums.length > 0) return bestWithSums(k, queries, items, sums, seen, wanted);
  if (parts || drift || head || doubt)
    return reorder(k, fitted, users, await bestCandidates(k, queries, items, seen, wanted + SPARE_CANDIDATES), wanted);
  const lists = await bestCandidates(k, queries, items, seen, wanted);
  return {
    ...lists,
    scores: lists.scores.map((score, at) => toRating(scale, score + queries.biases[Math.floor(at / lists.length)]!)),
  };
}
