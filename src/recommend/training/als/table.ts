import { widthFor, zeroMatrix } from '../../../compute/dense.ts';
import { zeroFactors } from '../../../compute/factors.ts';
import type { Factors, Matrix } from '../../../compute/kernels.ts';

export type SideName = 'users' | 'items';

/**
 * A user's row is (p, b, 1) and an item's (q, 1, b), so that their dot product is the whole score.
 * The two extra columns are the last.
 */
export const tableWidth = (factors: number) => widthFor(factors + 2);
export const biasColumn = (name: SideName, width: number) => width - (name === 'users' ? 2 : 1);
export const unitColumn = (name: SideName, width: number) => width - (name === 'users' ? 1 : 2);

export function toFactors(name: SideName, { rows, width, vectors }: Matrix, factors: number): Factors {
  const table = zeroFactors(rows, factors);
  for (let row = 0; row < rows; row++) {
    table.vectors.set(vectors.subarray(row * width, row * width + factors), row * table.width);
    table.biases[row] = vectors[row * width + biasColumn(name, width)]!;
  }
  return table;
}

export function toTable(name: SideName, { rows, width, vectors, biases }: Factors, factors: number): Matrix {
  const table = zeroMatrix(rows, tableWidth(factors));
  for (let row = 0, at = 0; row < rows; row++, at += table.width) {
    table.vectors.set(vectors.subarray(row * width, row * width + factors), at);
    table.vectors[at + biasColumn(name, table.width)] = biases[row]!;
    table.vectors[at + unitColumn(name, table.width)] = 1;
  }
  return table;
}
