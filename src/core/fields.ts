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
}

export interface NumericField {
  type: 'number' | 'time';
  name: string;
  /** NaN where the cell is blank. Times are Unix seconds. */
  values: Float32Array | Float64Array;
}

/** A typed column. `isResult` marks one that was computed, and is not in a file. */
export type Field = (CodedField | NumericField) & { isResult?: boolean };

/** Columns over the same rows. */
export interface FieldTable {
  /** What one row is, such as "post", "order line" or "node". */
  noun: string;
  length: number;
  fields: Field[];
}
