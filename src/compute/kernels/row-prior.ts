import directionSource from '../../../shaders/cg_direction.wgsl?raw';
import stepSource from '../../../shaders/cg_step.wgsl?raw';
import meanSource from '../../../shaders/fit_mean.wgsl?raw';
import pullSource from '../../../shaders/prior_pull.wgsl?raw';
import workgroupSum from '../../../shaders/workgroup_sum.wgsl?raw';
import type { Random } from '../../core/random.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels, Launch } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import { VAGUE } from './conjugate.ts';
import { nextKey, randomShader } from './random.ts';

/** The precision of a column that is not learnt, and stays at its mean. */
export const PINNED = 1e8;

/**
 * Each column of a table is normal about mean + F · B, where F holds the rows' features, and B is normal about 0.
 * The columns are independent, so in the kernels that sum over rows a task is four of them.
 */
export interface RowPrior {
  /** Four rows: the precision, the mean, and conjugate gradient's r · z and p · shrink · p. */
  scalars: DeviceMatrix;
  /** 1 for each row that teaches the prior, and how many do. */
  teaches: DeviceArray;
  teachers: number;
  /** F · B. One more row at the end is added for each row that does not teach. */
  explained: DeviceMatrix;
  /** What is left of the table without the mean and `explained`, in the rows that teach. */
  residuals: DeviceMatrix;
  /** B, with a row for each feature. */
  weights: DeviceMatrix;
  /** The precision of B, with a row for each group of features. shrink = ridge / precision. */
  ridges: DeviceMatrix;
  groupOf: DeviceArray;
  /** The diagonal of Fᵀ · F. */
  squares: DeviceArray;
  /** The point that B is drawn towards, and the search direction p. */
  origin: DeviceArray;
  direction: DeviceMatrix;
}

const workgroupSize = 256;
const pull: Kernel = { name: 'priorPull', shaders: [pullSource] };
const mean: Kernel = { name: 'fitMean', shaders: [randomShader, workgroupSum, meanSource], workgroupSize };
const direction: Kernel = {
  name: 'cgDirection',
  shaders: [randomShader, workgroupSum, directionSource],
  workgroupSize,
};
const step: Kernel = { name: 'cgStep', shaders: [workgroupSum, stepSource], workgroupSize };

/** Four tasks share a cache line. */
const byColumns = (width: number, rows: number, cost: number): Pick<Launch, 'work' | 'invocations' | 'grain'> => ({
  work: evenWork(width / 4, rows * cost),
  invocations: workgroupSize,
  grain: 4,
});

/** Each row of `table` becomes precision ∘ (where the prior expects it), which is the prior's part of a right-hand side. */
export function priorPull(k: Kernels, { scalars, teaches, explained }: RowPrior, table: DeviceMatrix): Promise<void> {
  return k.launch(pull, {
    work: evenWork(table.rows, table.width),
    arrays: [scalars.vectors, teaches, explained.vectors, table.vectors],
    integers: [table.width / 4, table.rows],
    invocations: table.width / 4,
  });
}

/** Fits the mean to the table, and sets the residuals. With `random` it draws the precision and the mean, and adds noise to those. */
export function fitMean(k: Kernels, prior: RowPrior, table: DeviceMatrix, random?: Random): Promise<void> {
  const { scalars, teaches, teachers, explained, residuals } = prior;
  return k.launch(mean, {
    ...byColumns(table.width, table.rows, random ? 60 : 16),
    arrays: [table.vectors, explained.vectors, teaches, scalars.vectors, residuals.vectors],
    integers: [table.width / 4, table.rows, +!!random, ...nextKey(random)],
    reals: [teachers, PINNED, VAGUE.count, VAGUE.squares],
  });
}

/**
 * Half a step of CGLS (Hestenes and Stiefel 1952) on |residuals|² + shrink · |B − origin|², given Fᵀ · residuals:
 *   r = gradient − shrink · (B − origin), z = r / (squares + shrink), p ← z + beta · p, beta = r · z / (the last r · z)
 * The first step has beta = 0 and sets the origin: to 0, or with `random` to a draw from B's prior. With the noise in the
 * residuals, that makes the solution a draw from B's posterior (Simm et al. 2015, "Macau").
 */
export function cgDirection(k: Kernels, prior: RowPrior, gradient: DeviceMatrix, isFirst: boolean, random?: Random) {
  const { scalars, weights, ridges, groupOf, squares, origin } = prior;
  return k.launch(direction, {
    ...byColumns(weights.width, weights.rows, isFirst && random ? 70 : 30),
    arrays: [
      weights.vectors,
      ridges.vectors,
      groupOf,
      squares,
      scalars.vectors,
      gradient.vectors,
      origin,
      prior.direction.vectors,
    ],
    integers: [weights.width / 4, weights.rows, +isFirst, +!!random, ...nextKey(random)],
    reals: [PINNED],
  });
}

/** The other half, given q = F · p: alpha = r · z / (q · q + p · shrink · p). B moves by alpha · p, and the rest follow. */
export function cgStep(k: Kernels, prior: RowPrior, q: DeviceMatrix): Promise<void> {
  const { scalars, teaches, explained, residuals, weights } = prior;
  return k.launch(step, {
    ...byColumns(q.width, q.rows + weights.rows, 12),
    arrays: [
      scalars.vectors,
      teaches,
      prior.direction.vectors,
      q.vectors,
      weights.vectors,
      explained.vectors,
      residuals.vectors,
    ],
    integers: [q.width / 4, q.rows, weights.rows],
  });
}
