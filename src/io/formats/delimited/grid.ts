import { fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { CELLS, type Dialect, type RecordVisitor } from '../../roles/plan.ts';
import type { Block } from './blocks.ts';

/** Stands for a line break in a cell, so that each row is one line and keeps its number. */
const BREAK = '\v';
const NEEDS_CARE = new RegExp(`[\n\r${CELLS}]`);

/** Text as a cell of a line. */
export function toCell(text: string): string {
  return NEEDS_CARE.test(text) ? text.replace(/\r\n?|\n/g, BREAK).replaceAll(CELLS, ' ') : text;
}

/** The cells of a line, or only the first so many. */
export const cellsOf = (line: string, count?: number) => line.replaceAll(BREAK, '\n').split(CELLS, count);

/** Visits each line of a block that was made from a sheet or a Parquet file. */
export function forEachRow(
  { text, firstLine }: Block,
  { tableWidth }: Pick<Dialect, 'tableWidth'>,
  visitor: RecordVisitor,
): void {
  text.split('\n').forEach((row, at) => {
    if (row === '') return;
    const cells = cellsOf(row, tableWidth);
    if (row.length > LONGEST_FIELD && cells.some(({ length }) => length > LONGEST_FIELD))
      throw fieldTooLong(firstLine + at);
    visitor.record(cells, firstLine + at);
  });
}
