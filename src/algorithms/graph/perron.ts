import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { type Kernels, readReals } from '../../compute/kernels.ts';
import { uploadVector } from '../../compute/kernels/basis.ts';
import { orderDescending, sum } from '../../core/columns.ts';
import {
  Krylov,
  mostSteps,
  type Operator,
  type Residual,
  ROUNDING_FLOOR,
  type Solution,
  stepsToNextLook,
} from './krylov.ts';

export interface Eigenpair extends Solution {
  value: number;
}

/**
 * The eigenpair of H that lies furthest right. Taking it, and not the largest in size, is what shifting the matrix
 * does for plain power iteration: a bipartite graph or a ring cannot oscillate.
 */
function bestMix(columns: number[][]) {
  const size = columns.length;
  const square = new Matrix(columns.map((_, row) => columns.map((column) => column[row] ?? 0)));
  const {
    realEigenvalues: real,
    imaginaryEigenvalues: imaginary,
    eigenvectorMatrix,
  } = new EigenvalueDecomposition(square);
  const [first, second] = orderDescending(real);
  const mix = eigenvectorMatrix.getColumn(first!);
  const length = Math.hypot(...mix);
  const weights = mix.map((weight) => weight / length);
  const value = Math.abs(real[first!]!);
  const turning = imaginary[first!]!;
  const distance = second === undefined ? value : Math.hypot(value - real[second]!, imaginary[second]!);
  return {
    weights,
    residual: Math.hypot(columns[size - 1]![size]! * weights[size - 1]!, turning) / value,
    gap: turning === 0 ? distance / value : 1,
  };
}

/** Scales a vector to length 1. What lies below zero is rounding noise. */
export function toUnit(vector: Float32Array): Float32Array {
  const sign = sum(vector) < 0 ? -1 : 1;
  let square = 0;
  for (let at = 0; at < vector.length; at++) square += (vector[at] = Math.max(0, sign * vector[at]!)) ** 2;
  const scale = square > 0 ? square ** -0.5 : 0;
  for (let at = 0; at < vector.length; at++) vector[at]! *= scale;
  return vector;
}

/**
 * The Perron vector of a non-negative matrix, of those that `start` can reach. It stops when ‖Ax − λx‖ / λ is below
 * `tolerance`. The error is about that over the relative gap to the next eigenvalue, so a narrow gap tightens it.
 */
export async function perron(
  k: Kernels,
  operator: Operator,
  start: Float32Array,
  tolerance: number,
): Promise<Eigenpair> {
  const krylov = new Krylov(k, operator, start.length);
  const x = uploadVector(k, start);
  const residuals: Residual[] = [];
  let gap = 1;
  let estimate = Infinity;
  // Reaching a gap g takes about 10 / √g steps, which bounds a gap that short runs cannot see.
  const narrowest = () => Math.min(gap, (10 / krylov.steps) ** 2);
  const target = () => tolerance * Math.min(1, Math.max(100 * narrowest(), 0.01));
  for (;;) {
    k.copy(x, krylov.current);
    await krylov.start(1, estimate <= target());
    let { columns, canAdvance } = await krylov.read();
    const [value, rest] = columns[0] as [number, number];
    const residual = rest / Math.abs(value);
    residuals.push({ step: krylov.steps, residual });
    const confirmed = residual <= (estimate <= target() ? Math.max(tolerance, ROUNDING_FLOOR) : target());
    if (confirmed || krylov.steps >= mostSteps(start.length) || !Number.isFinite(rest)) {
      const vector = toUnit(await readReals(k, x, start.length));
      // On a long chain, a vector that is far off has a small residual too.
      return {
        vector,
        value,
        residuals,
        error: confirmed ? Math.min(estimate, residual) / narrowest() + residual : Infinity,
      };
    }

    let mix;
    do {
      await krylov.advance(stepsToNextLook(residuals, target()));
      ({ columns, canAdvance } = await krylov.read());
      mix = bestMix(columns);
      gap = Math.min(gap, mix.gap);
      estimate = mix.residual;
      residuals.push({ step: krylov.steps, residual: estimate });
    } while (canAdvance && estimate > target());
    k.clear(x);
    await krylov.addTo(x, mix.weights);
  }
}
