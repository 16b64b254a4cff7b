import { gatherFactors, vectorOf, zeroFactors } from '../../compute/factors.ts';
import type { Factors, Kernels } from '../../compute/kernels.ts';
import { bestCandidates, type Lists, onlyAllowed } from '../../compute/lists.ts';
import { sequence, sum } from '../../core/columns.ts';
import { memoized } from '../../core/memoized.ts';
import type { Factorization } from '../scorers/scorer.ts';

/** A vector learnt from this many ratings is trusted by half. */
const HALF_TRUST = 5;

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at]! * b[at]!;
  return total;
}

/**
 * Each item's vectors from some tables side by side, with no bias, at a length of √(n / (n + 5)) in all. A dot product of
 * two is then the mean of their cosines, damped for items with few ratings, whose direction is mostly chance.
 */
export function directions(tables: Factors[], counts: Uint32Array): Factors {
  const joined = zeroFactors(counts.length, sum(tables.map(({ width }) => width)));
  let at = 0;
  counts.forEach((count, item) => {
    for (const table of tables) {
      const vector = vectorOf(table, item);
      const factor = Math.sqrt(count / (count + HALF_TRUST) / tables.length / (dot(vector, vector) || 1));
      for (const value of vector) joined.vectors[at++] = factor * value;
    }
  });
  return joined;
}

/** The nearest other rows to each of `rows`. */
export function nearest(
  k: Kernels,
  table: Factors,
  rows: Uint32Array,
  count: number,
  allowed?: Uint8Array,
): Promise<Lists> {
  return bestCandidates(
    k,
    gatherFactors(table, rows),
    onlyAllowed(table, allowed),
    { start: sequence(rows.length + 1), columns: rows },
    count,
  );
}

/** Each user's score of the average item. A generous rater, or one who buys everything, would head every list without it. */
export const usualScores = memoized(({ users, items }: Factorization): Float32Array => {
  const usual = new Float32Array(items.width);
  items.vectors.forEach((value, at) => (usual[at % items.width]! += value / items.rows));
  const bias = sum(items.biases) / items.rows;
  return users.biases.map((own, user) => own + bias + dot(usual, vectorOf(users, user)));
});
