import { append, NONE } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { MOST_NODES, tooManyRows } from '../limits.ts';
import { type CodedTexts, indexer, TextCollector } from './collectors.ts';

/** Each different cell once. `codes` has a place in `values` for each row, or `NONE` where the cell is blank. */
export interface CodedColumn {
  codes: Uint32Array;
  values: string[];
}

/**
 * A column's cells as they are written. Whole numbers written in the one plain way, as Unix times are, need no texts.
 * They are NaN where blank.
 */
export type RawColumn = Float64Array | CodedColumn;
export type RawPart = Float64Array | CodedTexts;

/** The value of a whole number that is written in the one plain way, NaN for a blank, and −1 for anything else. */
function wholeIn(cell: string): number {
  const { length } = cell;
  if (length > 15 || (length > 1 && cell.charCodeAt(0) === 48)) return -1;
  let value = length === 0 ? NaN : 0;
  for (let at = 0; at < length; at++) {
    const digit = cell.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = 10 * value + digit;
  }
  return value;
}

const textOf = (whole: number) => (Number.isNaN(whole) ? '' : String(whole));

/** Some cells of a column, in a form that is cheap to send between threads. Ids are coded, whatever they look like. */
export function packCells(cells: string[], areIds = false): RawPart {
  const wholes = new Float64Array(areIds ? 0 : cells.length);
  let row = 0;
  while (row < wholes.length && (wholes[row] = wholeIn(cells[row]!)) !== -1) row++;
  if (row === cells.length) return wholes;
  const collector = new TextCollector(cells.length);
  for (row = 0; row < cells.length; row++) collector.put(row, cells[row]!);
  return collector.finish(cells.length);
}

/** Joins the parts of a column. */
export class ColumnBuilder {
  private wholes?: Float64Array = new Float64Array();
  private codes = new Uint32Array();
  private readonly dictionary = new Dictionary();

  add(part: RawPart, expectedRows = 0): this {
    if (this.wholes && part instanceof Float64Array) this.wholes = append(this.wholes, part, expectedRows);
    else this.encode(expectedRows).addCodes(part, expectedRows);
    return this;
  }

  finish(): RawColumn {
    return this.wholes ?? this.coded();
  }

  coded(): CodedColumn {
    return { codes: this.encode(0).codes, values: this.dictionary.ids };
  }

  private encode(expectedRows: number): this {
    if (this.wholes) this.addCodes(this.wholes, expectedRows);
    this.wholes = undefined;
    return this;
  }

  private addCodes(part: RawPart, expectedRows: number): void {
    const { dictionary } = this;
    const indexAt = part instanceof Float64Array ? wholeIndexer(part, dictionary) : indexer(part, dictionary);
    const codes = new Uint32Array(part instanceof Float64Array ? part.length : part.codes.length);
    for (let row = 0; row < codes.length; row++) {
      codes[row] = indexAt(row);
      if (dictionary.size > MOST_NODES) throw tooManyRows(MOST_NODES, 'different texts in one column');
    }
    this.codes = append(this.codes, codes, expectedRows);
  }
}

function wholeIndexer(wholes: Float64Array, dictionary: Dictionary): (row: number) => number {
  const known = new Map([[NaN, NONE]]);
  return (row) => {
    let index = known.get(wholes[row]!);
    if (index === undefined) known.set(wholes[row]!, (index = dictionary.add(String(wholes[row]))));
    return index;
  };
}

export const toCoded = (column: RawColumn) =>
  column instanceof Float64Array ? new ColumnBuilder().add(column).coded() : column;

export const cellAt = (column: RawColumn, row: number) =>
  column instanceof Float64Array ? textOf(column[row] ?? NaN) : (column.values[column.codes[row]!] ?? '');
