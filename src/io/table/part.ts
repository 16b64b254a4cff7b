import { gather, NONE, passing } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import type { FileData } from '../content/file-data.ts';
import type { ReadOptions } from '../options.ts';
import type { Plan, Role } from '../roles/plan.ts';
import type { Table } from './columns.ts';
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

/** Keeps some rows of a table, and forgets the ids that only the others have. */
export function keepRows(table: Table, rows: Uint32Array): void {
  const { texts, values } = table;
  const renumberings = new Map<Dictionary, { kept: Dictionary; places: Uint32Array }>();
  const columns = Object.values(texts).map((column) => {
    const { dictionary } = column;
    if (!renumberings.has(dictionary))
      renumberings.set(dictionary, { kept: new Dictionary(), places: new Uint32Array(dictionary.size).fill(NONE) });
    const { kept, places } = renumberings.get(dictionary)!;
    Object.assign(column, { indices: gather(column.indices, rows), dictionary: kept });
    return { indices: column.indices, ids: dictionary.ids, kept, places };
  });
  // Row by row, ids are numbered as they would be in a file of these rows.
  for (let row = 0; row < rows.length; row++) {
    for (const { indices, ids, kept, places } of columns) {
      const index = indices[row]!;
      if (index !== NONE)
        indices[row] = places[index] === NONE ? (places[index] = kept.add(ids[index]!)) : places[index]!;
    }
  }
  for (const trait of table.traits) {
    const { places } = columns[Object.keys(texts).indexOf(trait.owner)]!;
    const earlier = trait.values;
    trait.values = [];
    places.forEach((place, index) => place !== NONE && (trait.values[place] = earlier[index]));
  }
  for (const role of Object.keys(values) as Role[])
    values[role] = gather(values[role]!, rows, values[role]!.length / table.lines.length);
  table.lines = gather(table.lines, rows);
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
