import type { Job } from '../../core/job.ts';
import type { FileData } from '../content/file-data.ts';
import { freeName } from '../content/network/attributes.ts';
import { loadColumns, type Source } from '../table/rows.ts';
import type { Cell, ExportTable } from './csv.ts';

/** A number stays one, or −5 would be escaped as a formula. Excel would round one of more digits. */
export function typed(cell: Cell = ''): Cell {
  return typeof cell === 'string' && cell.length <= 15 && String(Number(cell) || 0) === cell ? Number(cell) : cell;
}

/** A table with the user's own columns after its own. One whose name is taken gets a number after it. */
export function withColumns(
  { header, rows }: ExportTable,
  names: string[],
  cellsOf: (row: Cell[], at: number) => Cell[],
): ExportTable {
  const taken = new Set(header.map((name) => name.toLowerCase()));
  function* widened() {
    let at = 0;
    for (const row of rows) yield [...row, ...cellsOf(row, at++).map(typed)];
  }
  return names.length > 0
    ? { header: [...header, ...names.map((name) => freeName(name, taken))], rows: widened() }
    : { header, rows };
}

/** Each rejected row with its line and reason, and then whole, so that it can be mended and read again. */
export async function wholeRejected({ ledger, preview }: FileData, source: Source, job: Job): Promise<ExportTable> {
  const { names, cellsAt } = await loadColumns(source, preview, { line: ledger.rejectsLine() }, job);
  return withColumns(ledger.table(), names, ([line]) => cellsAt(line as number));
}
