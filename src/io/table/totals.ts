import { Dictionary } from '../../core/dictionary.ts';
import { NONE } from '../../core/columns.ts';
import { namesASummary } from '../roles/names.ts';
import type { Role } from '../roles/plan.ts';
import type { Table } from './columns.ts';

/** Rejects the rows of totals or averages that a spreadsheet has at its foot, and forgets the ids that only they have. */
export function dropTotals(table: Table, role: Role): void {
  const { lines, texts, values, ledger } = table;
  const { indices, dictionary } = texts[role]!;
  let rows = lines.length;
  while (rows > 1 && namesASummary(dictionary.ids[indices[rows - 1]!]!)) rows--;
  // A firm may be called Total, and then it is further up too.
  const highestBefore = (ids: Dictionary) =>
    Object.values(texts)
      .filter((column) => column.dictionary === ids)
      .reduce(
        (most, column) => column.indices.subarray(0, rows).reduce((a, b) => (b === NONE ? a : Math.max(a, b)), most),
        -1,
      );
  if (rows === lines.length || indices[rows]! <= highestBefore(dictionary)) return;

  for (let row = rows; row < lines.length; row++)
    ledger.add(lines[row]!, 'a row of totals', dictionary.ids[indices[row]!]!);
  const shortened = new Map(
    Object.values(texts).map(({ dictionary: ids }) => [ids, new Dictionary(ids.ids.slice(0, highestBefore(ids) + 1))]),
  );
  for (const column of Object.values(texts)) {
    column.indices = column.indices.subarray(0, rows);
    column.dictionary = shortened.get(column.dictionary)!;
  }
  for (const own of Object.keys(values) as Role[]) values[own] = values[own]!.subarray(0, rows);
  table.lines = lines.subarray(0, rows);
  table.owners = table.owners.filter((id) => !namesASummary(id));
}
