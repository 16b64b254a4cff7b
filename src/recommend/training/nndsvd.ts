import { EigenvalueDecomposition, Matrix as SmallMatrix } from 'ml-matrix';
import { readDense, uploadDense, zeroDense, zeroMatrix } from '../../compute/dense.ts';
import { zeroFactors } from '../../compute/factors.ts';
import type { DeviceMatrix, Factors, Kernels, Matrix } from '../../compute/kernels.ts';
import { gemm, transposed } from '../../compute/kernels/gemm.ts';
import { spmm, SPMM_CUTTING } from '../../compute/kernels/spmm.ts';
import { segmentRows } from '../../compute/segments.ts';
import { orderDescending } from '../../core/columns.ts';
import type { Csr } from '../../core/csr.ts';
import { Random } from '../../core/random.ts';
import type { FitContext } from '../model.ts';
import type { Training } from './training.ts';

const ITERATIONS = 4;
/** The host turns each iterate to its axes, and reads the last. */
export const SVD_WAITS = 2 * ITERATIONS + 1;

/** out = x turned to its principal axes, longest first, and each then of length 1. */
async function orthonormalize(k: Kernels, x: DeviceMatrix, out: DeviceMatrix): Promise<void> {
  const { width } = x;
  const square = zeroDense(k, width, width);
  await gemm(k, transposed(x), x, square);
  const gram = SmallMatrix.from1DArray(width, width, Array.from((await readDense(k, square)).vectors));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const order = orderDescending(realEigenvalues);
  const lengths = Array.from(order, (axis) =>
    realEigenvalues[axis]! > 1e-6 * realEigenvalues[order[0]!]! ? Math.sqrt(realEigenvalues[axis]!) : 0,
  );
  const turn = (at: number) =>
    eigenvectorMatrix.get(Math.floor(at / width), order[at % width]!) / (lengths[at % width] || Infinity);
  k.write(
    square.vectors,
    Float32Array.from({ length: width ** 2 }, (_, at) => turn(at)),
  );
  await gemm(k, x, square, out);
}

function signedLength({ rows, width, vectors }: Matrix, column: number, sign: number): number {
  let squares = 0;
  for (let row = 0; row < rows; row++) squares += Math.max(0, sign * vectors[row * width + column]!) ** 2;
  return Math.sqrt(squares);
}

/**
 * NNDSVD (Boutsidis and Gallopoulos 2008): of each pair of singular vectors of the ratings, the positive or the negative parts, whichever carry more.
 * The SVD takes a missing rating for zero, so each factor is then flattened, lifted off zero, and scaled to give about
 * an even share of the mean rating.
 */
export async function startFromSvd(
  { byUser, byItem, ratings }: Training,
  factors: number,
  floor: number,
  { k, seed }: FitContext,
): Promise<Factors[]> {
  const random = new Random(seed, 'factors');
  const guess = zeroMatrix(ratings.items, factors);
  const { width } = guess;
  const cut = ({ start, aside, columns, values }: Csr) =>
    segmentRows(
      k,
      { columns: k.constant(columns), values: k.upload(values.map((value) => value - floor)) },
      start,
      aside,
      width,
      SPMM_CUTTING,
    );
  const across = cut(byUser);
  const down = cut(byItem);
  const right = uploadDense(k, { ...guess, vectors: guess.vectors.map(() => random.normal()) });
  const left = zeroDense(k, ratings.users, width);
  const rawLeft = zeroDense(k, ratings.users, width);
  const rawRight = zeroDense(k, ratings.items, width);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    await spmm(k, across, right, rawLeft);
    await orthonormalize(k, rawLeft, left);
    await spmm(k, down, left, rawRight);
    await orthonormalize(k, rawRight, right);
  }
  await spmm(k, across, right, left);

  const singular = await Promise.all([readDense(k, left), readDense(k, right)]);
  const tables = singular.map(({ rows }) => zeroFactors(rows, factors));
  for (let column = 0; column < factors; column++) {
    const carried = (sign: number) =>
      signedLength(singular[0]!, column, sign) * signedLength(singular[1]!, column, sign);
    const sign = carried(1) >= carried(-1) ? 1 : -1;
    singular.forEach((vectors, side) => {
      const usual = signedLength(vectors, column, sign) / Math.sqrt(vectors.rows) || 1;
      for (let at = column; at < vectors.vectors.length; at += width) {
        const part = Math.max(0, sign * vectors.vectors[at]!) / usual;
        tables[side]!.vectors[at] = Math.sqrt(-floor / factors) * (0.7 + 0.5 * Math.sqrt(part));
      }
    });
  }
  return tables;
}
