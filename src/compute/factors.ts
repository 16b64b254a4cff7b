import { gather } from '../core/columns.ts';
import { zeroMatrix } from './dense.ts';
import { type DeviceFactors, type Factors, type Kernels, type Matrix, readReals } from './kernels.ts';
import { sampledDots } from './kernels/sampled-dots.ts';

export function zeroFactors(rows: number, factors: number): Factors {
  return { ...zeroMatrix(rows, factors), biases: new Float32Array(rows) };
}

export function vectorOf({ vectors, width }: Matrix, row: number): Float32Array {
  return vectors.subarray(row * width, (row + 1) * width);
}

export function gatherFactors({ width, vectors, biases }: Factors, rows: ArrayLike<number>): Factors {
  return { rows: rows.length, width, vectors: gather(vectors, rows, width), biases: gather(biases, rows) };
}

export function uploadFactors(k: Kernels, factors: Factors): DeviceFactors {
  return { ...factors, vectors: k.upload(factors.vectors), biases: k.upload(factors.biases) };
}

/** The factors of a fitted model, which no longer change. */
export function constantFactors(k: Kernels, factors: Factors): DeviceFactors {
  return { ...factors, vectors: k.constant(factors.vectors), biases: k.constant(factors.biases) };
}

export async function readFactors(k: Kernels, factors: DeviceFactors): Promise<Factors> {
  const [vectors, biases] = await Promise.all([readReals(k, factors.vectors), readReals(k, factors.biases)]);
  return { ...factors, vectors, biases };
}

/** Uploads pairs of row indices once, and returns a function that computes their `sampledDots`. */
export function pairScorer(k: Kernels, leftRows: Uint32Array, rightRows: Uint32Array) {
  const pairs = { left: k.upload(leftRows), right: k.upload(rightRows) };
  const out = k.zeros(leftRows.length);
  return async (left: DeviceFactors, right: DeviceFactors): Promise<Float32Array> => {
    await sampledDots(k, pairs, left, right, out);
    return readReals(k, out);
  };
}
