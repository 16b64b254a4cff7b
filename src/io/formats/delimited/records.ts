import Papa from 'papaparse';
import { fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { CELLS, type Dialect, type Layout, NO_DELIMITER, ONE_COLUMN, type RecordVisitor } from '../../roles/plan.ts';
import { isSpreadsheetError } from '../../table/cells.ts';
import { forEachJsonRecord } from '../json/fields.ts';
import { type Block, occurrences } from './blocks.ts';
import { forEachRow } from './grid.ts';

function parse(text: string, delimiter: string, config?: Papa.ParseConfig) {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', ...config });
}

/** Two common departures from CSV: quotes escaped with a backslash, and quotes that are only part of the text. */
function repair(record: string, delimiter: string): string[] | undefined {
  if (record.includes('\\"')) {
    const { data, errors } = parse(record, delimiter, { escapeChar: '\\' });
    if (errors.length === 0 && data.length === 1) return data[0];
  }
  if (record.includes('\n')) return undefined;
  if (delimiter === ONE_COLUMN) return [record];
  const cells = parse(record, delimiter, { fastMode: true }).data[0]!;
  if (cells.some((cell) => cell.startsWith('"') && occurrences(cell, '"') % 2 === 1)) return undefined;
  return cells.map((cell) => /^"([^"]*)"$/.exec(cell)?.[1] ?? cell);
}

/** With no quote in sight, cells lie between separators. Cutting them out here is three times as fast as PapaParse. */
function visitPlain(text: string, delimiter: string, firstLine: number, visitor: RecordVisitor): number {
  let line = firstLine;
  let cut = text.indexOf(delimiter);
  for (let from = 0; from <= text.length; line++) {
    const lineEnd = text.indexOf('\n', from);
    const end = lineEnd < 0 ? text.length : lineEnd;
    const cells: string[] = [];
    for (; cut >= 0 && cut < end; cut = text.indexOf(delimiter, (from = cut + delimiter.length)))
      cells.push(text.slice(from, cut));
    cells.push(text.slice(from, end));
    visitor.record(cells, line);
    from = end + 1;
  }
  return line;
}

/** Visits every record of a block in order, with the line on which it starts. */
export function forEachRecord(
  block: Block,
  dialect: Omit<Dialect, 'width'> & { layout?: Layout },
  visitor: RecordVisitor,
): void {
  const { delimiter, json } = dialect;
  const { text, firstLine, broken } = block;
  if (json) return forEachJsonRecord(block, json, visitor, dialect.layout === 'wide');
  if (delimiter === CELLS) return forEachRow(block, dialect, visitor);
  if (delimiter === NO_DELIMITER) {
    return text.split('\n').forEach((whole, at) => {
      if (whole.length > LONGEST_FIELD) throw fieldTooLong(firstLine + at);
      visitor.record([/^"(.*)"$/.exec(whole)?.[1]!.replaceAll('""', '"') ?? whole], firstLine + at);
    });
  }
  let line = firstLine;
  let done = 0;

  function visitUpTo(end: number): void {
    if (end === done) return;
    const part = text.slice(done, end - 1);
    if (part === '') return void line++;
    if (part.length <= LONGEST_FIELD && !part.includes('"'))
      return void (line = visitPlain(part, delimiter, line, visitor));
    function step({ data: cells }: Papa.ParseStepResult<string[]>): void {
      const start = line++;
      if (part.length > LONGEST_FIELD && cells.some((cell) => cell.length > LONGEST_FIELD)) throw fieldTooLong(start);
      for (const cell of cells) line += occurrences(cell, '\n');
      // A spreadsheet that failed to split a row saves all of it as one quoted cell.
      const wrapped = cells.length === 1 && delimiter !== ' ' && delimiter !== ONE_COLUMN && line === start + 1;
      visitor.record(wrapped ? (parse(cells[0]!, delimiter).data[0] ?? cells) : cells, start);
    }
    // Row by row, cells die young. That is three times faster than "fast mode", which splits the block up front.
    parse(part, delimiter, { fastMode: false, step });
  }

  for (const [start, end] of broken) {
    visitUpTo(start);
    const record = text.slice(start, end - 1);
    const cells = repair(record, delimiter);
    if (cells) visitor.record(cells, line);
    else if (!isRemark(record)) visitor.broken(record, line);
    line += 1 + occurrences(record, '\n');
    done = end;
  }
  visitUpTo(text.length);
}

export function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === '');
}

export const repeatsHeader = (cells: string[], { header }: { header?: string[] }) =>
  cells[0] === header?.[0] && header!.every((name, column) => name === (cells[column] ?? '').trim());

/** A comment in any file: # or %, then a space. */
export function isRemark(text: string): boolean {
  return /^([#%]+(\s|$)|%%|```)/.test(text);
}

export function startsLikeComment(cell: string): boolean {
  return (cell[0] === '#' || cell[0] === '%' || cell[0] === '`') && !isSpreadsheetError(cell);
}

/** A line that starts like a comment and has the fields of a row is a row: it must not vanish. */
export function isComment(cells: string[], { width, delimiter, json }: Dialect): boolean {
  if (json || !startsLikeComment(cells[0]!)) return false;
  if (delimiter === CELLS) return isRemark(cells[0]!) && isBlank(cells.slice(1));
  return isRemark(cells[0]!) || cells.length !== width;
}

/** The item named by a line such as `17:`, in the layout of the Netflix Prize files. */
export function blockHeading(cells: string[]): string | undefined {
  return cells.length === 1 ? /^(\d+):\s*$/.exec(cells[0]!)?.[1] : undefined;
}
