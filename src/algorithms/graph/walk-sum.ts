import { Matrix, solve } from 'ml-matrix';
import { type Kernels, readReals } from '../../compute/kernels.ts';
import { addMultiples, uploadVector, zeroVector } from '../../compute/kernels/basis.ts';
import {
  Krylov,
  mostSteps,
  type Operator,
  type Residual,
  ROUNDING_FLOOR,
  type Solution,
  stepsToNextLook,
} from './krylov.ts';

/** The mix y of iterates with the least ‖startLength · e_0 − (I − fade · H) · y‖, and that least length. */
function leastSquares(columns: number[][], startLength: number, fade: number) {
  const entry = (row: number, at: number) => +(row === at) - fade * (columns[at]![row] ?? 0);
  const system = new Matrix(columns.at(-1)!.map((_, row) => columns.map((_, at) => entry(row, at))));
  const rightSide = Matrix.zeros(system.rows, 1).set(0, 0, startLength);
  const weights = solve(system, rightSide);
  return { weights: weights.getColumn(0), residualNorm: rightSide.sub(system.mmul(weights)).norm() };
}

/**
 * x = b + fade · A · b + fade² · A² · b + …, the sum over all walks, which solves x = b + fade · A · x.
 * It is found by restarted GMRES (Saad and Schultz 1986).
 * It stops when ‖b + fade · A · x − x‖ / ‖x‖ is below `tolerance`. The walks must fade by `ratio` a step, or faster.
 */
export async function walkSum(
  k: Kernels,
  operator: Operator,
  b: Float32Array,
  { fade, ratio, tolerance }: { fade: number; ratio: number; tolerance: number },
): Promise<Solution> {
  const krylov = new Krylov(k, operator, b.length);
  const x = zeroVector(k, b.length);
  const source = uploadVector(k, b);
  const product = zeroVector(k, b.length);
  const residuals: Residual[] = [];
  let estimate = Infinity;
  k.copy(source, krylov.current);
  for (;;) {
    await krylov.start(0, estimate <= tolerance);
    const { startLength, measured: size } = await krylov.read();
    const residual = size > 0 ? startLength / size : 1;
    residuals.push({ step: krylov.steps, residual });
    const enough = estimate <= tolerance ? Math.max(tolerance, ROUNDING_FLOOR) : tolerance;
    if (!(residual > enough) || krylov.steps >= mostSteps(b.length)) {
      const vector = (await readReals(k, x, b.length)).map((value) => Math.max(0, value));
      return { vector, residuals, error: residual / (1 - ratio) };
    }

    let mix = { weights: [0], residualNorm: 0 };
    let canAdvance = true;
    while (canAdvance) {
      await krylov.advance(stepsToNextLook(residuals, tolerance));
      const found = await krylov.read();
      mix = leastSquares(found.columns, startLength, fade);
      estimate = mix.residualNorm / (size || Math.hypot(...mix.weights));
      residuals.push({ step: krylov.steps, residual: estimate });
      canAdvance = found.canAdvance && estimate > tolerance;
    }
    await krylov.addTo(x, mix.weights);
    await krylov.measure(x);

    await operator(x, product);
    krylov.steps++;
    k.copy(source, krylov.current);
    await addMultiples(k, krylov.current, [-1], x);
    await addMultiples(k, krylov.current, [fade], product);
  }
}
