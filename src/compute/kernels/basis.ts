import dotsSource from '../../../shaders/dots.wgsl?raw';
import subtractSource from '../../../shaders/subtract.wgsl?raw';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { evenSplits } from '../segments.ts';
import { evenWork, inFours } from '../slices.ts';
import { type Place, sumParts } from './sum-parts.ts';

/** Vectors of one length, a multiple of 4, one after another. */
export interface Basis {
  vectors: DeviceArray;
  /** How many of them take part. */
  count: number;
  /** A dot product is summed in this many parts, which `partial` holds and `splits` lists as for a matrix. */
  parts: number;
  partial: DeviceArray;
  splits: DeviceArray;
}

/** Short enough that a running sum of this many numbers loses no digit that matters. */
const PART_LENGTH = 256;
/** A vector whose squared length is below this is rounding noise, and has no direction. */
const SMALLEST_SQUARE = 1e-30;

const dotsKernel: Kernel = { name: 'dots', shaders: [dotsSource] };
const subtractKernel: Kernel = { name: 'subtract', shaders: [subtractSource] };

const padded = (length: number) => 4 * Math.ceil(length / 4);

export function zeroVector(k: Kernels, length: number): DeviceArray {
  return k.zeros(padded(length));
}

export function uploadVector(k: Kernels, values: ArrayLike<number>): DeviceArray {
  const vector = new Float32Array(padded(values.length));
  vector.set(values);
  return k.upload(vector);
}

/** Room for `capacity` vectors, of which none takes part yet. */
export function createBasis(k: Kernels, length: number, capacity: number): Basis {
  const parts = Math.ceil(length / PART_LENGTH);
  return {
    vectors: k.zeros(capacity * padded(length)),
    count: 0,
    parts,
    partial: k.zeros((capacity + 1) * parts),
    splits: evenSplits(k, capacity + 1, parts),
  };
}

/** products[j] = basis_j · x for j below `count`, and products[count] = x · x. */
export async function dots(k: Kernels, basis: Basis, x: DeviceArray, products: Place): Promise<void> {
  const { vectors, count, parts, partial, splits } = basis;
  await k.launch(dotsKernel, {
    work: evenWork(parts, (count + 1) * PART_LENGTH),
    arrays: [vectors, x, partial],
    integers: [padded(x.length) / 4, count, parts],
    invocations: count + 1,
  });
  await sumParts(k, splits, count + 1, partial, products);
}

/**
 * x ← x − Σ products[j] · basis_j. With `normalize`, it is also divided by its new length,
 * √(products[count] − Σ products[j]²), or becomes zero if it has none.
 */
export function subtract(
  k: Kernels,
  { vectors, count }: Pick<Basis, 'vectors' | 'count'>,
  { array, at }: Place,
  x: DeviceArray,
  normalize: boolean,
): Promise<void> {
  return k.launch(subtractKernel, {
    work: inFours(x.length, 4 * (count + 1)),
    arrays: [vectors, array, x],
    integers: [padded(x.length) / 4, count, at, +normalize],
    reals: [SMALLEST_SQUARE],
  });
}

/** x ← x + Σ weights[j] · (the j-th vector in `vectors`) */
export function addMultiples(k: Kernels, x: DeviceArray, weights: number[], vectors: DeviceArray): Promise<void> {
  const array = k.upload(Float32Array.from(weights, (weight) => -weight));
  return subtract(k, { vectors, count: weights.length }, { array, at: 0 }, x, false);
}
