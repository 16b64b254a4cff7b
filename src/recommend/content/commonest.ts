import type { DenseRows } from '../../algorithms/learning/perceptron.ts';
import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { tally, topOf } from '../../core/columns.ts';
import { filterLinks } from '../../core/graph.ts';
import type { Features } from './features.ts';

/** Only the `most` features that most rows have, numbered from 0. */
export interface Commonest {
  rows: WeightedRows;
  width: number;
}

export function commonest({ rows, groupOf }: Features, most: number): Commonest {
  const kept = topOf(tally(rows.columns, groupOf.length), most);
  const numbers = new Int32Array(groupOf.length).fill(-1);
  kept.forEach((feature, number) => (numbers[feature] = number));
  const { start, columns, weights } = filterLinks(rows, (_, at) => numbers[rows.columns[at]!]! >= 0);
  return {
    rows: { start, columns: columns.map((feature) => numbers[feature]!), weights: weights! },
    width: kept.length,
  };
}

export function writeRow({ start, columns, weights }: WeightedRows, row: number, into: Float32Array, offset = 0): void {
  for (let at = start[row]!; at < start[row + 1]!; at++) into[offset + columns[at]!] = weights[at]!;
}

export function asDense({ rows, width }: Commonest): DenseRows {
  return { rows: rows.start.length - 1, width, fill: (row, into) => writeRow(rows, row, into) };
}
