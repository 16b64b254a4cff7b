import { passing } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import type { FileData } from '../content/file-data.ts';
import type { ReadOptions } from '../options.ts';
import type { Plan } from '../roles/plan.ts';
import type { Table } from './columns.ts';
import { keepRows } from './keep-rows.ts';
import { Ledger } from './ledger.ts';

/** Some of a file's rows: `lines` is that of its typed table, and `kept` has 1 for each row that stays. */
export interface Part {
  lines: Uint32Array;
  kept: Uint8Array;
}

const isLineARow = ({ layout }: Plan) => layout === 'rows' || layout === 'blocks';

/** Options that hold on to what all the rows showed, since a few rows may suggest otherwise. */
export function settledBy(whole: FileData, options: ReadOptions): ReadOptions {
  const settled = { ...options, as: whole.kind };
  if (whole.kind === 'ratings') return { ...settled, implicit: whole.implicit, missing: whole.missing ?? 'none' };
  return whole.kind === 'network' ? { ...settled, directed: whole.graph.directed } : settled;
}

/** A rating that was off the scale of the whole file stays out. */
export function lessRejected({ lines, kept }: Part, whole: FileData): Part {
  if (whole.kind !== 'ratings' || whole.implicit || !isLineARow(whole.preview.plan)) return { lines, kept };
  const isRejected = whole.ledger.rejectsLine();
  return { lines, kept: kept.map((stays, row) => +(stays && !isRejected(lines[row]!))) };
}

/** Makes a table that of a file with only some of its rows. */
export function keepPart(table: Table, { lines, kept }: Part, plan: Plan): void {
  const keptLines = new Uint8Array((lines.at(-1) ?? 0) + 1);
  for (let row = 0; row < lines.length; row++) keptLines[lines[row]!]! |= kept[row]!;
  const rows = passing(
    table.lines.length,
    (row) => (isLineARow(plan) ? keptLines[table.lines[row]!] : kept[row]) === 1,
  );
  if (rows.length === 0) throw new InputError('None of the chosen rows can be used.');
  keepRows(table, rows);
  const rejected = table.ledger.stored();
  table.ledger = new Ledger();
  rejected.lines.forEach(
    (line, at) => keptLines[line] && table.ledger.add(line, rejected.reasons[at]!, rejected.values[at]!),
  );
  table.owners = [];
}
