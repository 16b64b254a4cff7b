import { NONE } from '../core/columns.ts';
import { InputError } from '../core/errors.ts';
import type { Field } from '../core/fields.ts';
import { formatCount, quote } from '../core/text.ts';
import { type Classes, classesOf, countClasses } from './classes.ts';
import type { Crossfilter } from './crossfilter.ts';
import type { RowSelection } from './selection.ts';

export interface Group {
  /** As a condition writes it: "France", "1..4" or "2015-02-22". It is empty for the rows that have none. */
  value: string;
  /** In ascending order. */
  rows: Uint32Array;
}

export interface Grouping {
  column: string;
  /** The table that the groups' rows are in. */
  table: number;
  /** Ranges and periods come in their own order, and categories largest first. */
  isOrdered: boolean;
  /** A row can be in several groups, as a film has several genres. */
  overlaps: boolean;
  groups: Group[];
}

const RANGES = 8;
const MOST_GROUPS = 10_000;

/** Stray dates, which no period holds, make a class on either side. */
function withStrays(classes: Classes, { values }: Field): Classes {
  const { names, codes, bins } = classes;
  if (!bins?.outer) return classes;
  const outside = (time: number) => (Number.isNaN(time) ? NONE : time < bins.bounds[0]! ? 0 : names.length + 1);
  return {
    bins,
    names: [bins.outer[0], ...names, bins.outer[1]],
    codes: codes.map((code, row) => (code === NONE ? outside(values[row] as number) : code + 1)),
  };
}

/**
 * The selected rows by the column `by`, with no empty group. They are rows of the column's own table, or of
 * `joining` if that table joins it, as order lines can be grouped by a column about their products.
 */
export function groupRows(filter: Crossfilter, selection: RowSelection & { by: string }, joining?: number): Grouping {
  const { field, table: own } = filter.find(selection.by);
  const join = filter.tables[joining ?? own]!.joins?.find(({ table }) => table === own);
  const table = join ? joining! : own;
  const found = withStrays(classesOf(filter, field, selection, RANGES), field);
  const classes = join ? { ...found, codes: join.rows.map((row) => found.codes[row] ?? NONE) } : found;
  const { names, codes, lists, bins } = classes;
  const selected = filter.select(selection);
  const rows = selected.rows(table);
  const counts = countClasses(classes, selected, table);
  const filled = [...counts.keys()].filter((at) => counts[at]! > 0);
  if (filled.length > MOST_GROUPS)
    throw new InputError(`${quote(field.name)} has over ${formatCount(MOST_GROUPS)} values, too many to compare by.`);

  const members: Uint32Array[] = [];
  for (const at of filled) members[at] = new Uint32Array(counts[at]!);
  const sizes = new Uint32Array(counts.length);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    const code = codes[row]!;
    if (code === NONE) members[names.length]![sizes[names.length]!++] = row;
    else if (lists) for (const listed of lists[code]!) members[listed]![sizes[listed]!++] = row;
    else members[code]![sizes[code]!++] = row;
  }
  const rank = (at: number) => (at === names.length ? 0 : counts[at]!);
  if (!bins) filled.sort((a, b) => rank(b) - rank(a));
  const groups = filled.map((at) => ({ value: names[at] ?? '', rows: members[at]! }));
  return { column: field.name, table, isOrdered: !!bins, overlaps: !!lists, groups };
}
