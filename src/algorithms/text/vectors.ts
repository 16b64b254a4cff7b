import { tally } from '../../core/columns.ts';
import { gatherRows, type Pattern } from '../../core/csr.ts';
import type { Adjacency } from '../../core/graph.ts';
import { sharedArray } from '../../core/shared.ts';

/** Rows of a sparse matrix, with values. */
export type WeightedRows = Required<Adjacency>;

export const rowCount = ({ start }: Pattern) => start.length - 1;

/**
 * Counts terms. Row r gathers the sequences in `members` row r; `termOf` turns a token into a term below `terms`, or
 * into a larger number to pass over it.
 */
export function countTerms(sequences: Pattern, members: Pattern, termOf: Uint32Array, terms: number): WeightedRows {
  const room = members.columns.reduce(
    (total, member) => total + sequences.start[member + 1]! - sequences.start[member]!,
    0,
  );
  const start = new Uint32Array(members.start.length);
  const columns = sharedArray(Uint32Array, room);
  const weights = sharedArray(Float32Array, room);
  /** One past the place of a term's latest entry. */
  const after = new Uint32Array(terms);
  let count = 0;
  for (let row = 0; row < rowCount(members); row++) {
    for (let at = members.start[row]!; at < members.start[row + 1]!; at++) {
      const member = members.columns[at]!;
      for (let place = sequences.start[member]!; place < sequences.start[member + 1]!; place++) {
        const term = termOf[sequences.columns[place]!]!;
        if (term >= terms) continue;
        if (after[term]! <= start[row]!) {
          columns[count] = term;
          after[term] = ++count;
        }
        weights[after[term]! - 1]!++;
      }
    }
    start[row + 1] = count;
  }
  return { start, columns: columns.subarray(0, count), weights: weights.subarray(0, count) };
}

/** Each of `items` as a row of its own. */
export function singletons(items: Uint32Array): Pattern {
  return { start: new Uint32Array(items.length + 1).map((_, at) => at), columns: items };
}

/** TF-IDF in place: damp(count) · rarity(rows with the term, all rows), and each row then has length 1. */
export function toUnitRows(
  rows: WeightedRows,
  terms: number,
  damp: (count: number) => number,
  rarity: (holders: number, all: number, term: number) => number,
): WeightedRows {
  const { start, columns, weights } = rows;
  const rarities = Float32Array.from(tally(columns, terms), (holders, term) => rarity(holders, rowCount(rows), term));
  for (let row = 0; row < rowCount(rows); row++) {
    let square = 0;
    for (let at = start[row]!; at < start[row + 1]!; at++)
      square += (weights[at] = damp(weights[at]!) * rarities[columns[at]!]!) ** 2;
    for (let at = start[row]!; at < start[row + 1]!; at++) weights[at]! /= Math.sqrt(square) || 1;
  }
  return rows;
}

export function sliceRows({ start, columns, weights }: WeightedRows, first: number, end: number): WeightedRows {
  const from = start[first]!;
  const to = start[end]!;
  return {
    start: start.slice(first, end + 1).map((at) => at - from),
    columns: columns.slice(from, to),
    weights: weights.slice(from, to),
  };
}

export function pickRows(rows: WeightedRows, picked: Uint32Array): WeightedRows {
  if (picked.length === rowCount(rows)) return rows;
  const { buffer, byteOffset, length } = rows.weights;
  const bits = gatherRows({ start: rows.start, columns: new Uint32Array(buffer, byteOffset, length) }, picked);
  return { ...gatherRows(rows, picked), weights: new Float32Array(bits.columns.buffer) };
}

/** Holds one row spread out, so that its dot product with another costs only the other's entries. */
export class TermProbe {
  readonly dense: Float32Array;
  private terms: Uint32Array = new Uint32Array();

  constructor(terms: number) {
    this.dense = new Float32Array(terms);
  }

  load({ start, columns, weights }: WeightedRows, row: number): this {
    for (let at = 0; at < this.terms.length; at++) this.dense[this.terms[at]!] = 0;
    this.terms = columns.subarray(start[row], start[row + 1]);
    for (let at = start[row]!; at < start[row + 1]!; at++) this.dense[columns[at]!] = weights[at]!;
    return this;
  }

  dot({ start, columns, weights }: WeightedRows, row: number): number {
    let total = 0;
    for (let at = start[row]!, end = start[row + 1]!; at < end; at++) total += weights[at]! * this.dense[columns[at]!]!;
    return total;
  }
}
