import { gather, NONE } from '../../core/columns.ts';
import { Dictionary } from '../../core/dictionary.ts';
import type { Role } from '../roles/plan.ts';
import type { Table } from './columns.ts';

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
