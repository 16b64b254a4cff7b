import { Matrix as SmallMatrix, solve } from 'ml-matrix';
import { readDense, uploadDense, zeroDense } from '../../compute/dense.ts';
import { vectorOf, zeroFactors } from '../../compute/factors.ts';
import type { Factors, Kernels } from '../../compute/kernels.ts';
import { gather } from '../../core/columns.ts';
import type { Ratings } from '../../core/ratings.ts';
import { type Confidence, pickSolver } from '../training/als/implicit.ts';
import { standardize } from '../training/training.ts';
import { rootMeanSquare } from '../training/tuning.ts';
import { scorePairs } from './dot-products.ts';
import type { Factorization } from './scorer.ts';

const SAMPLE = 1000;
const LEAST_NOISE = 0.05;

/** What a model's users are like: the mean and covariance of their rows (p, b), and the variance of a rating about its score. */
export interface Population {
  mean: SmallMatrix;
  covariance: SmallMatrix;
  noise: number;
}

/** Users are sampled through their ratings, since the rows of those with few are shrunk and show too little spread. */
export async function describeUsers(k: Kernels, factors: Factorization, ratings: Ratings): Promise<Population> {
  const rows = Array.from({ length: SAMPLE }, (_, at) => Math.floor((at * ratings.value.length) / SAMPLE));
  const sample = { user: gather(ratings.user, rows), item: gather(ratings.item, rows) };
  const table = new SmallMatrix(
    Array.from(sample.user, (user) => [...vectorOf(factors.users, user), factors.users.biases[user]!]),
  );
  const mean = SmallMatrix.columnVector(table.mean('column'));
  const error = rootMeanSquare(await scorePairs(k, factors, sample), {
    value: standardize(gather(ratings.value, rows), factors.scale),
  });
  table.center('column');
  return {
    mean,
    covariance: table.transpose().mmul(table).div(SAMPLE),
    noise: Math.min(1, Math.max(LEAST_NOISE, error ** 2)),
  };
}

/** The likeliest row for a few ratings: w = mean + (C · Xᵀ · X + noise · I)⁻¹ · C · Xᵀ · (t − X · mean), with rows (q, 1) in X. */
export function rowFromRatings(
  { items, scale }: Factorization,
  { mean, covariance, noise }: Population,
  { item, value }: Pick<Ratings, 'item' | 'value'>,
): Factors {
  let row = mean;
  if (item.length > 0) {
    const x = new SmallMatrix(Array.from(item, (index) => [...vectorOf(items, index), 1]));
    const targets = SmallMatrix.columnVector(
      Array.from(standardize(value, scale), (target, at) => target - items.biases[item[at]!]!),
    );
    const pull = covariance.mmul(x.transpose());
    row = solve(pull.mmul(x).add(SmallMatrix.eye(mean.rows).mul(noise)), pull.mmul(targets.sub(x.mmul(mean)))).add(
      mean,
    );
  }
  const numbers = Float32Array.from(row.to1DArray());
  return { rows: 1, width: items.width, vectors: numbers.slice(0, -1), biases: numbers.slice(-1) };
}

/** The row that implicit ALS gives to someone with these picks. */
export async function rowFromPicks(
  k: Kernels,
  items: Factors,
  confidence: Confidence,
  columns: Uint32Array,
): Promise<Factors> {
  const own = zeroDense(k, 1, items.width);
  await pickSolver(k, { start: Uint32Array.of(0, columns.length), columns }, own, confidence)(uploadDense(k, items));
  return { ...zeroFactors(1, items.width), ...(await readDense(k, own)) };
}
