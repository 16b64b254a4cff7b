import { NONE } from '../core/columns.ts';
import type { Pattern } from '../core/csr.ts';
import type { Adjacency } from '../core/graph.ts';
import { uploadDense, zeroDense } from './dense.ts';
import { constantFactors } from './factors.ts';
import { type Factors, type Kernels, type Matrix, readReals } from './kernels.ts';
import { spgemm, uploadRows } from './kernels/spgemm.ts';
import { LOWEST_SCORE, topK } from './kernels/top-k.ts';

/** The sums of one batch of queries take 32 MB. */
const SUMS_AT_ONCE = 2 ** 23;

/** `length` places per query, best first. A list that has run out of candidates ends in `NONE`. */
export interface Lists {
  length: number;
  ids: Uint32Array;
  scores: Float32Array;
}

/** Scores that are a product of two sparse matrices: a row of `left` for each query, a column of `right` for each candidate. */
export interface Sums {
  left: Adjacency;
  right: Adjacency;
  scale?: number;
}

/** The same candidates, of which `topK` can list only those that `allowed` marks. */
export function onlyAllowed(candidates: Factors, allowed?: ArrayLike<number>): Factors {
  return allowed
    ? { ...candidates, biases: candidates.biases.map((bias, row) => (allowed[row] ? bias : LOWEST_SCORE)) }
    : candidates;
}

/** `topK` from host arrays to host arrays, with `sums` added to the scores. The rows of `skip` must be sorted. */
export function bestCandidates(
  k: Kernels,
  queries: Matrix,
  candidates: Factors,
  skip: Pattern,
  wanted: number,
  sums: Sums[] = [],
): Promise<Lists> {
  return k.tidy(async () => {
    const length = Math.min(wanted, candidates.rows);
    const lists = { length, ids: k.zeros(queries.rows * length), scores: k.zeros(queries.rows * length) };
    const skipped = { start: k.upload(skip.start), columns: k.upload(skip.columns) };
    const given = [uploadDense(k, queries), constantFactors(k, candidates), skipped, lists] as const;
    if (sums.length > 0) {
      const terms = sums.map(({ left, right, scale }) => ({
        left: uploadRows(k, left),
        right: uploadRows(k, right),
        scale,
      }));
      const room = zeroDense(k, Math.min(queries.rows, Math.ceil(SUMS_AT_ONCE / candidates.rows)), candidates.rows);
      for (let first = 0; first < queries.rows; first += room.rows) {
        const boosts = { ...room, first, rows: Math.min(room.rows, queries.rows - first) };
        for (const [at, { left, right, scale }] of terms.entries())
          await spgemm(k, left, first, right, boosts, { scale, adds: at > 0 });
        await topK(k, ...given, boosts);
      }
    } else await topK(k, ...given);
    const [ids, scores] = await Promise.all([k.read(lists.ids), readReals(k, lists.scores)]);
    return { length, ids: new Uint32Array(ids), scores };
  });
}

/** The filled places of one query's list. */
export function listOf({ length, ids, scores }: Lists, query: number): { index: number; score: number }[] {
  const places = Array.from({ length }, (_, place) => query * length + place);
  return places.filter((at) => ids[at] !== NONE).map((at) => ({ index: ids[at]!, score: scores[at]! }));
}
