import { InputError } from '../../core/errors.ts';
import type { Job } from '../../core/job.ts';
import { escapeXml, formatCount } from '../../core/text.ts';
import { encodeControls } from '../formats/excel/escapes.ts';
import type { Cell, ExportTable } from './csv.ts';
import type { Parts } from './parts.ts';
import { HEADER_STYLE, packageFiles, sheetEnd, sheetPath, sheetStart, TEXT_STYLE } from './xlsx-package.ts';
import { type ZipFile, zipParts } from './zip.ts';

/** Excel's limits. A file past one of them opens only in part, or not at all. */
const SHEET_ROWS = 1_048_576;
const SHEET_COLUMNS = 16_384;
const CELL_LENGTH = 32_767;
const CUT_MARK = ' […cut: too long for Excel. The CSV file has all of it.]';
const PART_LENGTH = 1 << 16;
/** The rows that set the columns' widths. */
const MEASURED_ROWS = 50;

const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

/** Text is written as text, so nothing in it is ever a formula, a number or a date. */
function cellXml(cell: Cell, reference: string, style: number): string {
  if (typeof cell === 'number' && Number.isFinite(cell)) return `<c r="${reference}"><v>${cell}</v></c>`;
  let text = String(cell);
  if (text === '') return '';
  if (text.length > CELL_LENGTH) text = text.slice(0, CELL_LENGTH - CUT_MARK.length) + CUT_MARK;
  const content = /^[\p{L}\p{N}.-]*$/u.test(text)
    ? `<t>${text}`
    : `<t xml:space="preserve">${escapeXml(encodeControls(text))}`;
  return `<c r="${reference}" s="${style}" t="inlineStr"><is>${content}</t></is></c>`;
}

/** The files of a workbook, piece by piece. Rows that one sheet cannot hold go on in the next, under the same header. */
function* workbookFiles({ header, rows }: ExportTable, sheetRows: number): Generator<ZipFile> {
  const names = header.map((_, column) => columnName(column));
  function rowXml(cells: Cell[], number: number): string {
    let xml = `<row r="${number}">`;
    for (let at = 0; at < cells.length; at++)
      xml += cellXml(cells[at]!, `${names[at]}${number}`, number === 1 ? HEADER_STYLE : TEXT_STYLE);
    return `${xml}</row>`;
  }
  const source = rows[Symbol.iterator]();
  const early: Cell[][] = [];
  for (let next; early.length < MEASURED_ROWS && !(next = source.next()).done;) early.push(next.value);
  const lengths = header.map((name, at) =>
    Math.max(name.length, ...early.map((cells) => String(cells[at] ?? '').length)),
  );
  const start = sheetStart(lengths) + rowXml(header, 1);

  const take = () => early.shift() ?? (source.next().value as Cell[] | undefined);
  let cells = take();
  function* sheet(): Generator<string> {
    let text = start;
    for (let number = 2; cells && number <= sheetRows; number++, cells = take()) {
      if ((text += rowXml(cells, number)).length < PART_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text + sheetEnd;
  }
  let sheets = 0;
  do yield [sheetPath(++sheets), sheet()];
  while (cells); // oxlint-disable-line no-unmodified-loop-condition
  for (const [path, xml] of Object.entries(packageFiles(sheets))) yield [path, [xml].values()];
}

/** A table as an .xlsx workbook. */
export async function* xlsxParts(table: ExportTable, job: Job, sheetRows = SHEET_ROWS): Parts {
  if (table.header.length > SHEET_COLUMNS)
    throw new InputError(`Excel holds ${formatCount(SHEET_COLUMNS)} columns at most. Export this table as CSV.`);
  yield* zipParts(workbookFiles(table, sheetRows), 'The table is too large for Excel. Export it as CSV.', job);
}
