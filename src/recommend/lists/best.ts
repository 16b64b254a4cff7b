import type { Demand } from '../../compute/compute.ts';
import { zeroFactors } from '../../compute/factors.ts';
import type { Factors, Kernels } from '../../compute/kernels.ts';
import { bestCandidates, type Lists, type Sums } from '../../compute/lists.ts';
import { NONE, sequence } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import type { Pairs } from '../../core/ratings.ts';
import { bestReached, reachesFew } from './sparse-lists.ts';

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

/** One pair for each place of some users' lists. An empty place names any item. */
export function listedPairs(users: Uint32Array, { ids, length }: Lists): Pairs {
  return { user: ids.map((_, at) => users[Math.floor(at / length)]!), item: ids.map((id) => (id === NONE ? 0 : id)) };
}
