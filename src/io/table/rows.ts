// Only the columns that a step needs stay in memory. The others are loaded from the file when they are wanted.
import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { cutBlocks, occurrences } from '../formats/delimited/blocks.ts';
import { cellsOf, toCell } from '../formats/delimited/grid.ts';
import { forEachRecord, isBlank, isComment } from '../formats/delimited/records.ts';
import { chooseMembers } from '../members/choose.ts';
import { openSeries } from '../members/series.ts';
import type { ReadOptions } from '../options.ts';
import type { Preview } from '../preview.ts';
import { CELLS, type Plan } from '../roles/plan.ts';
import { splitJson } from '../roles/sample.ts';
import { cleanText } from './cells.ts';

/** A file, and the options that it was read with. */
export interface Source {
  file: Blob;
  read: ReadOptions;
}

/** Visits every record under a table's header, with every column, and gives the plan that it followed. */
async function visitRecords(
  { file, read }: Source,
  job: Job,
  visit: (cells: string[], line: number, plan: Plan) => void,
) {
  const { text, preview } = await openSeries((await chooseMembers(file, read)).main, read, true);
  try {
    if (!preview.plan) throw new InputError('The file is not a table.');
    const plan = { ...preview.plan, json: preview.plan.json && splitJson(text.sample).json };
    function record(cells: string[], line: number): void {
      if (line >= plan.firstLine && (cells.length > 1 || !isBlank(cells) || plan.json)) visit(cells, line, plan);
    }
    for await (const block of cutBlocks(text.pieces, plan)) {
      forEachRecord(block, plan, { record, broken: (whole, line) => record([whole], line) });
      await checkpoint(job);
    }
    return plan;
  } finally {
    text.close();
  }
}

/** Puts surplus fields back into the last column. */
function fold(cells: string[], { width, delimiter }: Plan): void {
  if (!isBlank(cells.slice(width))) cells.push(cells.splice(width - 1).join(delimiter));
}

/**
 * Every row under a table's header, with every column, in the file's order. Nothing is merged or rejected, and a blank
 * line between rows is a row, so that a column added to these lines up with the file.
 */
export async function readRows(file: Blob, read: ReadOptions, job: Job): Promise<string[][]> {
  const rows: string[][] = [];
  let next: number | undefined;
  await visitRecords({ file, read }, job, (cells, line, plan) => {
    // In JSON a blank line is only layout.
    if (!plan.json) for (next ??= plan.firstLine; next < line; next++) rows.push([]);
    next = line + 1 + (plan.delimiter === CELLS ? 0 : occurrences(cells.join(''), '\n'));
    if (plan.endsWithText) fold(cells, plan);
    rows.push(cells.slice(0, Math.max(plan.width, cells.findLastIndex(Boolean) + 1)).map(cleanText));
  });
  return rows;
}

/** Some columns of some of a file's rows. */
export interface Columns {
  names: string[];
  /** In ascending order. */
  lines: number[];
  /** Blank for a line that was not loaded. */
  cellsAt(line: number): string[];
}

/** The columns that have no role. */
export function spareColumns({ plan }: Preview): number[] {
  const used = Object.values(plan?.roles ?? {});
  return plan?.layout === 'rows'
    ? Array.from({ length: plan.width }, (_, at) => at).filter((at) => !used.includes(at))
    : [];
}

/** The place of a value in an ascending list, or of the next larger. */
function placeIn(sorted: number[], value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Loads some columns, or all, of the rows whose lines are wanted. There are none if a row is not a record, as in a wide
 * sheet, or if the file now gives other columns than `preview` says, as an older project's may.
 */
export async function loadColumns(
  { file, read }: Source,
  { plan: earlier, members, encoding }: Preview,
  wanted: { columns?: number[]; line(line: number): boolean },
  job: Job,
): Promise<Columns> {
  const none = { names: [], lines: [], cellsAt: () => [] };
  if (earlier?.layout !== 'rows' || wanted.columns?.length === 0) return none;
  const { kind, header, width } = earlier;
  const { columns = Array.from({ length: width }, (_, at) => at) } = wanted;
  const lines: number[] = [];
  // A string takes a fraction of the memory of a list of cells.
  const rows: string[] = [];
  const again = { ...read, as: kind, ...(members ? { member: members.read } : { encoding }) };
  const now = await visitRecords({ file, read: again }, job, (cells, line, plan) => {
    if (!wanted.line(line) || isBlank(cells) || (plan.roles.text !== 0 && isComment(cells, plan))) return;
    fold(cells, plan);
    lines.push(line);
    rows.push(columns.map((column) => toCell(cleanText(cells[column] ?? ''))).join(CELLS));
  });
  if (now.width !== width || String(now.header) !== String(header)) return none;
  function cellsAt(line: number): string[] {
    const place = placeIn(lines, line);
    return lines[place] === line ? cellsOf(rows[place]!) : columns.map(() => '');
  }
  return { names: columns.map((column) => header?.[column] || `column ${column + 1}`), lines, cellsAt };
}
