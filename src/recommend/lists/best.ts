import type { Demand } from '../../compute/compute.ts';
import { zeroFactors } from '../../compute/factors.ts';
import type { Factors, Kernels } from '../../compute/kernels.ts';
import { bestCandidates, type Lists, type Sums } from '../../compute/lists.ts';
import { NONE, sequence, topOf } from '../../core/columns.ts';
import { hasEntry, type Pattern, rowOf, toPattern } from '../../core/csr.ts';
import type { Pairs, Ratings } from '../../core/ratings.ts';
import type { Audience, Scorer } from '../scorers/scorer.ts';
import { bestReached, reachesFew } from './sparse-lists.ts';

export interface Listed {
  index: number;
  score: number;
}

export function emptyLists(queries: number, length: number): Lists {
  return { length, ids: new Uint32Array(queries * length).fill(NONE), scores: new Float32Array(queries * length) };
}

export function setList({ length, ids, scores }: Lists, query: number, list: Listed[]): void {
  list.slice(0, length).forEach(({ index, score }, place) => {
    ids[query * length + place] = index;
    scores[query * length + place] = score;
  });
}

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
  return sums.length > 0 && !candidates.vectors.some(Boolean) && reachesFew(sums, queries.rows, candidates.rows)
    ? bestReached(sums, candidates.biases, skip, Math.min(wanted, candidates.rows), k.job)
    : bestCandidates(k, queries, candidates, skip, wanted, sums);
}

/** The columns with the largest sums in each row of left · right, leaving out column `own[row]`. Only those above 0 count. */
export async function strongestColumns(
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

/** A ranker's lists. One that knows no time cannot tell what is due again, and lists a user's own by their count or rating. */
export async function listsFor(
  k: Kernels,
  ranker: Scorer,
  audience: Audience,
  wanted: number,
  known: Ratings,
): Promise<Lists> {
  if (!audience.ownOnly || ranker.knowsHabits) return ranker.topK(k, audience, wanted);
  const { users, seen, allowed } = audience;
  const rows = toPattern(known.users, known.user);
  const lists = emptyLists(users.length, Math.min(wanted, known.items));
  users.forEach((user, query) => {
    const open = rowOf(rows, user).filter(
      (row) => allowed?.[known.item[row]!] !== 0 && !hasEntry(seen, query, known.item[row]!),
    );
    const toListed = (row: number) => ({ index: known.item[row]!, score: known.value[row]! });
    setList(lists, query, topOf(known.value, wanted, open).map(toListed));
  });
  return lists;
}

/** One pair for each place of some users' lists. An empty place names any item. */
export function listedPairs(users: Uint32Array, { ids, length }: Lists): Pairs {
  return { user: ids.map((_, at) => users[Math.floor(at / length)]!), item: ids.map((id) => (id === NONE ? 0 : id)) };
}
