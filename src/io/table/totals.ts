import { sequence } from '../../core/columns.ts';
import { namesASummary } from '../roles/names.ts';
import type { Role } from '../roles/plan.ts';
import type { Table, TextColumn } from './columns.ts';
import { keepRows } from './keep-rows.ts';

/** Rejects the rows of totals or averages that a spreadsheet has at its foot, and forgets the ids that only they have. */
export function dropTotals(table: Table, role: Role): void {
  const { lines, texts, ledger } = table;
  const { indices, dictionary } = texts[role]!;
  let rows = lines.length;
  while (rows > 1 && namesASummary(dictionary.ids[indices[rows - 1]!] ?? '')) rows--;
  // A firm may be called Total, and then it is further up too.
  const isEarlier = (column: TextColumn) =>
    column.dictionary === dictionary && column.indices.subarray(0, rows).includes(indices[rows]!);
  if (rows === lines.length || Object.values(texts).some(isEarlier)) return;

  for (let row = rows; row < lines.length; row++)
    ledger.add(lines[row]!, 'a row of totals', dictionary.ids[indices[row]!]!);
  keepRows(table, sequence(rows));
  table.owners = table.owners.filter((id) => !namesASummary(id));
}
