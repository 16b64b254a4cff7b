import { fieldTooLong, LONGEST_LINE, MOST_ROWS } from '../../limits.ts';
import { type Bytes, type ByteStream, damaged } from '../../streams/bytes.ts';
import { decode, textPieces } from '../../streams/text.ts';
import { type Element, xmlParser } from '../../streams/xml.ts';
import { toCell } from '../delimited/grid.ts';
import { decodeControls } from './escapes.ts';
import { type NumberStyle, plainNumber } from './numbers.ts';
import { isTextRun, type SharedStrings } from './strings.ts';

/** What the sheets of a workbook share. */
export interface Shared {
  strings: SharedStrings;
  styles: NumberStyle[];
}

/** A row that has something in it. Rows count from 1 and columns from 0. An empty cell is a hole. */
export interface Row {
  number: number;
  cells: string[];
}

export const MOST_COLUMNS = 16_384;

/** 0 for "A1", 27 for "AB9". */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0, code; (code = reference.charCodeAt(at)) >= 65; at++) column = 26 * column + (code & 31);
  return column - 1;
}

/** A sheet's rows, a few hundred at a time. A formula counts as the value that was saved with it. */
export async function* readSheetRows({ chunks }: ByteStream, { strings, styles }: Shared): AsyncGenerator<Row[]> {
  const ready: Row[] = [];
  /** Cells whose text is shared, and may not have been read yet. */
  const waiting: [cells: string[], column: number, index: number][] = [];
  let row: Row = { number: 0, cells: [] };
  let column = -1;
  let value = '';
  let rowLength = 0;

  function open({ name, attributes: { r: reference } }: Element): void {
    if (name === 'c') {
      column = reference ? columnOf(reference) : column + 1;
      value = '';
      if (column < 0 || column >= MOST_COLUMNS) throw damaged('workbook');
    } else if (name === 'row') {
      const number = reference ? Number(reference) : row.number + 1;
      if (!(number > row.number && number <= MOST_ROWS)) throw damaged('workbook');
      row = { number, cells: [] };
      column = -1;
      rowLength = 0;
    }
  }
  function store({ t: type = 'n', s: style = '0' }: Element['attributes']): void {
    if (type === 's') waiting.push([row.cells, column, Number(value)]);
    if (type === 'n') row.cells[column] = toCell((styles[Number(style)] ?? plainNumber)(value));
    else row.cells[column] = type === 'b' ? String(value === '1' || value === 'true') : toCell(decodeControls(value));
  }
  function close(element: Element, path: Element[]): void {
    if (element.name === 'v' || isTextRun(element, path)) {
      value += element.text;
      if ((rowLength += element.text.length) > LONGEST_LINE) throw fieldTooLong(row.number);
    } else if (element.name === 'c' && value !== '') store(element.attributes);
    else if (element.name === 'row' && row.cells.length > 0) ready.push(row);
  }

  const parser = xmlParser('Excel', ['v', 't'], open, close);
  for await (const piece of decode(chunks, 'utf-8')) {
    parser.write(piece);
    await strings.load(waiting.reduce((last, [, , index]) => Math.max(last, index), -1));
    for (const [cells, at, index] of waiting.splice(0)) cells[at] = strings.at(index);
    yield ready.splice(0);
  }
  parser.end();
}

/** Gives a function that copies each merged cell's value into the rows below that it covers. It takes the rows in order. */
export async function mergeFiller(sheet: Bytes): Promise<(row: Row) => void> {
  const starts = new Map<number, [column: number, lastRow: number][]>();
  let tail = '';
  // The list comes after the rows, and searching for it is ten times faster than parsing them.
  for await (const piece of textPieces(sheet)) {
    const text = tail + piece;
    tail = text.slice(-100);
    if (!text.includes('mergeCell')) continue;
    for (const [, letters, first, last] of text.matchAll(/mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"/g)) {
      const known = starts.get(+first!) ?? [];
      if (known.length < MOST_COLUMNS && starts.size < 1 << 20)
        starts
          .set(+first!, known)
          .get(+first!)!
          .push([columnOf(letters!), +last!]);
    }
  }
  const covering = new Map<number, { value: string; lastRow: number }>();
  return ({ number, cells }) => {
    for (const [column, lastRow] of starts.get(number) ?? [])
      covering.set(column, { value: cells[column] ?? '', lastRow });
    for (const [column, { value, lastRow }] of covering) {
      if (number > lastRow) covering.delete(column);
      else cells[column] ??= value;
    }
  };
}
