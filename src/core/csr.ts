import { tally } from './columns.ts';
import type { Random } from './random.ts';

/** Compressed sparse rows, without values. Row r holds `columns[start[r]]` up to `columns[start[r + 1] − 1]`. */
export interface Pattern {
  start: Uint32Array;
  columns: Uint32Array;
}

export interface Csr extends Pattern {
  values: Float32Array;
  /** Where each row's set-aside entries begin; equal to `start[r + 1]` when it has none. */
  aside: Uint32Array;
}

export function rowStarts(rowOf: Uint32Array, rows: number): Uint32Array {
  const start = new Uint32Array(rows + 1);
  start.set(tally(rowOf, rows), 1);
  for (let row = 0; row < rows; row++) start[row + 1]! += start[row]!;
  return start;
}

/** Groups entries by row, in a stable counting sort. With no `columnOf`, each entry stands for its own position. */
export function toPattern(rows: number, rowOf: Uint32Array, columnOf?: Uint32Array): Pattern {
  const start = rowStarts(rowOf, rows);
  const next = start.slice();
  const columns = new Uint32Array(rowOf.length);
  for (let entry = 0; entry < rowOf.length; entry++)
    columns[next[rowOf[entry]!]!++] = columnOf ? columnOf[entry]! : entry;
  return { start, columns };
}

/**
 * Groups entries by row. Those marked in `setAside` go to the end of their row, so that one copy of the matrix
 * serves both with and without them.
 */
export function toCsr(
  rows: number,
  rowOf: Uint32Array,
  columnOf: Uint32Array,
  valueOf: Float32Array,
  setAside: Uint8Array,
): Csr {
  const start = rowStarts(rowOf, rows);
  const front = start.slice(0, rows);
  const back = start.slice(1);
  const columns = new Uint32Array(rowOf.length);
  const values = new Float32Array(rowOf.length);
  for (let entry = 0; entry < rowOf.length; entry++) {
    const row = rowOf[entry]!;
    const at = setAside[entry] ? --back[row]! : front[row]!++;
    columns[at] = columnOf[entry]!;
    values[at] = valueOf[entry]!;
  }
  return { start, columns, values, aside: back };
}

/** Shuffles each row in place (Fisher–Yates), leaving its set-aside entries at the end. */
export function shuffleRows({ start, aside, columns, values }: Csr, random: Random): void {
  for (let row = 0; row < aside.length; row++) {
    const first = start[row]!;
    for (let at = aside[row]! - 1; at > first; at--) {
      const other = first + random.below(at - first + 1);
      const column = columns[at]!;
      const value = values[at]!;
      columns[at] = columns[other]!;
      values[at] = values[other]!;
      columns[other] = column;
      values[other] = value;
    }
  }
}

export function rowOf({ start, columns }: Pattern, row: number): Uint32Array {
  return columns.subarray(start[row], start[row + 1]);
}

export function gatherRows(pattern: Pattern, rows: Uint32Array): Pattern {
  const start = new Uint32Array(rows.length + 1);
  rows.forEach((row, at) => (start[at + 1] = start[at]! + rowOf(pattern, row).length));
  const columns = new Uint32Array(start[rows.length]!);
  rows.forEach((row, at) => columns.set(rowOf(pattern, row), start[at]));
  return { start, columns };
}

export function rowOfEntries({ start, columns }: Pattern): Uint32Array {
  const rows = new Uint32Array(columns.length);
  for (let row = 0, at = 0; row < start.length - 1; row++)
    for (const end = start[row + 1]!; at < end; at++) rows[at] = row;
  return rows;
}

/** The place of an entry in a pattern with sorted rows, or −1. */
export function findEntry({ start, columns }: Pattern, row: number, column: number): number {
  let low = start[row]!;
  let high = start[row + 1]!;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (columns[middle] === column) return middle;
    if (columns[middle]! < column) low = middle + 1;
    else high = middle;
  }
  return -1;
}

export const hasEntry = (pattern: Pattern, row: number, column: number) => findEntry(pattern, row, column) >= 0;

/** Sorts the columns of each row in place. */
export function sortRows(pattern: Pattern): Pattern {
  for (let row = 0; row < pattern.start.length - 1; row++) rowOf(pattern, row).sort();
  return pattern;
}

/** One example's features. An index may come twice. */
export interface SparseRow {
  count: number;
  indices: Uint32Array;
  values: Float32Array;
}
