// Only the columns that a step needs stay in memory. The others are loaded from the file when they are wanted.
import { append, sequence } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint, inOrder, type Job } from '../../core/job.ts';
import { cutBlocks, occurrences } from '../formats/delimited/blocks.ts';
import { forEachRecord, isBlank } from '../formats/delimited/records.ts';
import { chooseMembers } from '../members/choose.ts';
import { openSeries } from '../members/series.ts';
import type { ReadOptions } from '../options.ts';
import type { Preview, TablePreview } from '../preview.ts';
import { CELLS } from '../roles/plan.ts';
import { splitJson } from '../roles/sample.ts';
import { cleanText } from './cells.ts';
import { cellAt, ColumnBuilder, type RawColumn } from './raw-columns.ts';
import { type BlockSplitter, foldSurplus, splitBlock } from './split-block.ts';

/** A file, and the options that it was read with. */
export interface Source {
  file: Blob;
  read: ReadOptions;
}

/** A table's text with every column, and the plan that its start suggests. The caller closes the text. */
async function openWhole({ file, read }: Source) {
  const { text, preview } = await openSeries((await chooseMembers(file, read)).main, read, true);
  if (preview.plan) return { text, plan: { ...preview.plan, json: preview.plan.json && splitJson(text.sample).json } };
  text.close();
  throw new InputError('The file is not a table.');
}

/** Opens a file as it was read earlier, unless it now gives other columns, as an older project's may. */
export async function reopen({ file, read }: Source, { plan: earlier, members, encoding }: TablePreview) {
  const again = { ...read, as: earlier.kind, ...(members ? { member: members.read } : { encoding }) };
  const { text, plan } = await openWhole({ file, read: again });
  const isSame = plan.width === earlier.width && String(plan.header) === String(earlier.header);
  return isSame ? { text, plan: { ...earlier, json: plan.json, firstLine: plan.firstLine } } : void text.close();
}

/**
 * Every row under a table's header, with every column, in the file's order. Nothing is merged or rejected, and a blank
 * line between rows is a row, so that a column added to these lines up with the file.
 */
export async function readRows(file: Blob, read: ReadOptions, job: Job): Promise<string[][]> {
  const { text, plan } = await openWhole({ file, read });
  const rows: string[][] = [];
  let next = plan.firstLine;
  function record(cells: string[], line: number): void {
    if (line < plan.firstLine || (cells.length === 1 && isBlank(cells) && !plan.json)) return;
    // In JSON a blank line is only layout.
    if (!plan.json) for (; next < line; next++) rows.push([]);
    next = line + 1 + (plan.delimiter === CELLS ? 0 : occurrences(cells.join(''), '\n'));
    if (plan.endsWithText) foldSurplus(cells, plan);
    rows.push(cells.slice(0, Math.max(plan.width, cells.findLastIndex(Boolean) + 1)).map(cleanText));
  }
  try {
    for await (const block of cutBlocks(text.pieces, plan)) {
      forEachRecord(block, plan, { record, broken: (whole, line) => record([whole], line) });
      await checkpoint(job);
    }
  } finally {
    text.close();
  }
  return rows;
}

/** The columns and the lines that are wanted, if not all. */
export interface Wanted {
  columns?: number[];
  line?(line: number): boolean;
}

/** Cells as they are written, with the line of each record. There are none if a row is not a record, as in a wide sheet. */
export async function readCells(
  source: Source,
  preview: Preview,
  wanted: Wanted,
  job: Job,
  hire = (): BlockSplitter[] => [],
): Promise<{ names: string[]; lines: Uint32Array; columns: RawColumn[] }> {
  let lines: Uint32Array = new Uint32Array();
  const opened =
    preview.plan?.layout === 'rows' && wanted.columns?.length !== 0 && (await reopen(source, preview as TablePreview));
  if (!opened) return { names: [], lines, columns: [] };
  const { text, plan } = opened;
  const { columns = [...sequence(plan.width)] } = wanted;
  const builders = columns.map(() => new ColumnBuilder());
  const workers = text.large && !wanted.line ? hire() : [];
  async function* splittings() {
    let sent = 0;
    for await (const block of cutBlocks(text.pieces, plan)) {
      const task = { block, plan, columns };
      const fraction = text.fractionRead();
      yield async () => ({
        ...(await (workers[sent++ % workers.length]?.(task) ?? splitBlock(task, wanted.line))),
        fraction,
      });
    }
  }
  try {
    for await (const split of inOrder(splittings(), 8 * workers.length, job)) {
      const expectedRows = (lines.length + split.lines.length) / Math.max(split.fraction, 0.001);
      lines = append(lines, split.lines, expectedRows);
      builders.forEach((builder, at) => builder.add(split.parts[at]!, expectedRows));
      await checkpoint(job);
    }
  } finally {
    text.close();
  }
  const names = columns.map((column) => plan.header?.[column] || `column ${column + 1}`);
  return { names, lines, columns: builders.map((builder) => builder.finish()) };
}

/** The columns that have no role. */
export function spareColumns({ plan }: Preview): number[] {
  const used = Object.values(plan?.roles ?? {});
  return plan?.layout === 'rows'
    ? Array.from({ length: plan.width }, (_, at) => at).filter((at) => !used.includes(at))
    : [];
}

/** The place of a value in an ascending list, or of the next larger. */
function placeIn(sorted: Uint32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Some columns of some rows, for an export, which gives cells back as they were written. */
export async function loadColumns(source: Source, preview: Preview, wanted: Wanted, job: Job) {
  const { names, lines, columns } = await readCells(source, preview, wanted, job);
  /** Blank for a line that was not loaded. */
  function cellsAt(line: number): string[] {
    const row = placeIn(lines, line);
    return columns.map((column) => (lines[row] === line ? cellAt(column, row) : ''));
  }
  return { names, lines, cellsAt };
}
