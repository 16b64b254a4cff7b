import { NONE } from './columns.ts';

/** A column whose cells are texts, with each distinct text held once. */
export interface CodedField {
  /** A category is chosen by its values, and a text is searched. */
  type: 'category' | 'text';
  name: string;
  /** For each row, a place in `values`, or `NONE` where the cell is blank. */
  codes: Uint32Array;
  values: string[];
  /** For each value, the entries that it lists, if cells are lists such as "Comedy|Drama". */
  parts?: string[][];
  /** For each value, another name that a condition may call it by, such as a community's number. */
  aliases?: string[];
}

export interface NumericField {
  type: 'number' | 'time';
  name: string;
  /** NaN where the cell is blank. Times are Unix seconds. */
  values: Float32Array | Float64Array;
}

/** A typed column. */
export type Field = (CodedField | NumericField) & {
  /** Such as "time" or "author". A condition may call the column by it. */
  role?: string;
  /** It was computed, and is not in a file. */
  isResult?: boolean;
  /** A result that few will filter by. It is listed last. */
  isMinor?: boolean;
};

/** Columns over the same rows. */
export interface FieldTable {
  /** What one row is, such as "post", "order line" or "node". */
  noun: string;
  length: number;
  fields: Field[];
  /** For each row, the rows of other tables that it joins: a link's two nodes, or a rating's user and item. */
  joins?: { table: number; rows: Uint32Array }[];
}

/** The cells of some rows. A row that is `NONE` is blank. */
export function gatherField(field: Field, rows: Uint32Array): Field {
  if ('codes' in field) return { ...field, codes: rows.map((row) => field.codes[row] ?? NONE) };
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = field.values[rows[at]!] ?? NaN;
  return { ...field, values: field.values instanceof Float32Array ? new Float32Array(values) : values };
}
