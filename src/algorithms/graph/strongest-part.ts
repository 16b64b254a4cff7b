import type { Kernels } from '../../compute/kernels.ts';
import { largestAt } from '../../core/columns.ts';
import type { Operator } from './krylov.ts';
import type { Partition } from './parts.ts';
import { type Eigenpair, perron } from './perron.ts';

/** Eigenvalues closer than this cannot be told apart in 32 bits. */
const TIE = 1e-5;

export interface PartedMatrix {
  whole: Operator;
  /** The matrix without its entries between parts. */
  within: () => Operator;
  parts: Partition;
  /** Each row's sum within its part. No part's eigenvalue is above its largest. */
  rowSums: ArrayLike<number>;
}

/**
 * The Perron vector starts in the part with the largest eigenvalue, and is exactly zero wherever that part does not
 * reach. If two parts tie, any mix of their vectors would do, so the matrix has no one answer.
 */
export async function strongestPart(
  k: Kernels,
  { whole, within, parts: { partOf, count }, rowSums }: PartedMatrix,
  tolerance: number,
): Promise<Eigenpair & { part: number; tied: boolean }> {
  const bounds = new Float64Array(count);
  for (let node = 0; node < partOf.length; node++)
    bounds[partOf[node]!] = Math.max(bounds[partOf[node]!]!, rowSums[node]!);
  function solve(operator: Operator, chosen: (part: number) => boolean) {
    const start = new Float32Array(partOf.length);
    // The row sums are the first step from equal scores, and cost nothing.
    for (let node = 0; node < start.length; node++) if (chosen(partOf[node]!)) start[node] = rowSums[node]!;
    return perron(k, operator, start, tolerance);
  }

  const likeliest = largestAt(bounds);
  const guess = await solve(whole, (part) => part === likeliest);
  const mayWin = (part: number) => part === likeliest || bounds[part]! >= (1 - TIE) * guess.value;
  if (bounds.every((_, part) => part === likeliest || !mayWin(part))) return { ...guess, part: likeliest, tied: false };

  const apart = within();
  const winner = await solve(apart, mayWin);
  const part = partOf[largestAt(winner.vector)]!;
  const runnerUp = await solve(apart, (other) => other !== part && mayWin(other));
  const found = part === likeliest ? guess : await solve(whole, (other) => other === part);
  return { ...found, part, tied: runnerUp.value >= (1 - TIE) * winner.value };
}
