import { type DeviceMatrix, type Kernels, type Matrix, readReals } from './kernels.ts';

export const widthFor = (columns: number) => 4 * Math.max(1, Math.ceil(columns / 4));

export function zeroMatrix(rows: number, columns: number): Matrix {
  const width = widthFor(columns);
  return { rows, width, vectors: new Float32Array(rows * width) };
}

export function zeroDense(k: Kernels, rows: number, columns: number): DeviceMatrix {
  const width = widthFor(columns);
  return { rows, width, vectors: k.zeros(rows * width) };
}

export function uploadDense(k: Kernels, { rows, width, vectors }: Matrix): DeviceMatrix {
  return { rows, width, vectors: k.upload(vectors) };
}

export async function readDense(k: Kernels, { rows, width, vectors }: DeviceMatrix): Promise<Matrix> {
  return { rows, width, vectors: await readReals(k, vectors, rows * width) };
}

export function identity(size: number): Matrix {
  const matrix = zeroMatrix(size, size);
  for (let at = 0; at < size; at++) matrix.vectors[at * (matrix.width + 1)] = 1;
  return matrix;
}
