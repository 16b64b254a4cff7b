import { NONE } from '../core/columns.ts';
import type { CodedField, Field } from '../core/fields.ts';
import { memoized } from '../core/memoized.ts';
import { type Bins, rangeOf } from './bins.ts';
import type { Crossfilter } from './crossfilter.ts';
import type { RowSelection } from './selection.ts';

/** A column's values, list entries, ranges or periods. */
export interface Classes {
  /** As a condition writes them. */
  names: string[];
  codes: Uint32Array;
  /** For each code, its classes, where a cell can list several. Otherwise the code is the class. */
  lists?: number[][];
  bins?: Bins;
}

const listClasses = memoized((parts: NonNullable<CodedField['parts']>) => {
  const names = [...new Set(parts.flat())];
  const places = new Map(names.map((name, at) => [name, at]));
  return { names, lists: parts.map((own) => [...new Set(own)].map((name) => places.get(name)!)) };
});

export function classesOf(filter: Crossfilter, field: Field, selection: RowSelection, binCount: number): Classes {
  if ('codes' in field)
    return { codes: field.codes, ...(field.parts ? listClasses(field.parts) : { names: field.values }) };
  const bins = filter.bins(field, selection, binCount);
  return { names: bins.ends.map(rangeOf), codes: bins.codes, bins };
}

/** How many of some rows each class has, and last how many are in none. */
export function countClasses({ names, codes, lists }: Classes, rows: Uint32Array): Uint32Array {
  const size = lists?.length ?? names.length;
  const byCode = new Uint32Array(size + 1);
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at]!]!;
    byCode[code === NONE ? size : code]!++;
  }
  if (!lists) return byCode;
  const counts = new Uint32Array(names.length + 1);
  lists.forEach((own, code) => own.forEach((listed) => (counts[listed]! += byCode[code]!)));
  counts[names.length] = byCode[size]!;
  return counts;
}
