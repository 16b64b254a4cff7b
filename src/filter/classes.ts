import { sequence, signed } from '../core/columns.ts';
import type { CodedField, Field } from '../core/fields.ts';
import { memoized } from '../core/memoized.ts';
import { type Bins, rangeOf } from './bins.ts';
import { type Crossfilter, Selected } from './crossfilter.ts';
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

/** Adds `step` to the count of each row's code. A blank's count is the first. */
function addCodes(counts: Int32Array, codes: Uint32Array, rows: Uint32Array, step: number): Int32Array {
  const own = signed(codes);
  for (let at = 0; at < rows.length; at++) counts[own[rows[at]!]! + 1]! += step;
  return counts;
}

const totals = new WeakMap<Uint32Array, Int32Array>();

/** Where most rows pass, it is quicker to take the others from the totals. */
function countCodes(codes: Uint32Array, size: number, selected: Selected, table: number): Int32Array {
  const rows = selected.rows(table);
  if (2 * rows.length < codes.length) return addCodes(new Int32Array(size + 1), codes, rows, 1);
  if (!totals.has(codes)) totals.set(codes, addCodes(new Int32Array(size + 1), codes, sequence(codes.length), 1));
  return addCodes(totals.get(codes)!.slice(), codes, selected.others(table), -1);
}

/** How many of the selected rows each class has, and last how many are in none. */
export function countClasses({ names, codes, lists }: Classes, selected: Selected, table: number): Uint32Array {
  const size = lists?.length ?? names.length;
  const found = countCodes(codes, size, selected, table);
  const byCode = new Uint32Array(size + 1).fill(found[0]!);
  byCode.set(found.subarray(1));
  if (!lists) return byCode;
  const counts = new Uint32Array(names.length + 1);
  lists.forEach((own, code) => own.forEach((listed) => (counts[listed]! += byCode[code]!)));
  counts[names.length] = byCode[size]!;
  return counts;
}
