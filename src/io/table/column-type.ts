// The one place where a column gets its type, from all of its cells.
import { NONE } from '../../core/columns.ts';
import type { CodedField, Field, NumericField } from '../../core/fields.ts';
import type { ReadOptions } from '../options.ts';
import { advice, namesACode, namesAnotherDate } from '../roles/names.ts';
import { type Plan, type Role, ROLE_TYPES } from '../roles/plan.ts';
import { PROSE, spansDates, wordsIn } from '../roles/profile.ts';
import { NO_VALUE, readNumber, type Readings } from './cells.ts';
import { putReadings, type ReadColumn, readerOf, type ValueReader } from './collectors.ts';
import { guessTimeUnit, readDate } from './dates.ts';
import { findLists } from './lists.ts';
import { type CodedColumn, ColumnBuilder, packCells, type RawColumn, toCoded } from './raw-columns.ts';
import { chooseReading } from './readings.ts';

/** What is known of a column besides its cells. */
export interface Hints
  extends Partial<Pick<Plan, 'delimiter' | 'timeUnit' | 'wording'>>, Pick<ReadOptions, 'dates' | 'decimal'> {
  role?: Role;
}

/** The share of a column's rows that may hold a word such as "unknown" among numbers or dates. */
const STRAYS = 0.05;
/** So many different values make a category, however few the rows are. */
const FEW_VALUES = 30;
const PROBED_VALUES = 200;
/** A leading zero, or more digits than a number can keep. */
const CODE = /^(0\d+|\d{16,})$/;

function countRows({ codes, values }: CodedColumn): Uint32Array {
  const counts = new Uint32Array(values.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== NONE) counts[codes[row]!]!++;
  return counts;
}

/** Reads each different value, and decides the column's decimal mark or order of day and month. Nothing if too many fail. */
function readValues(column: CodedColumn, role: Role, read: ValueReader, hints: Hints, strays: number) {
  const { codes, values } = column;
  const counts = countRows(column);
  const found: ReadColumn = { first: new Float64Array(values.length), evidence: [0, 0, 0, 0] };
  const readings: Readings = [NaN, NaN];
  let fitting = 0;
  let failing = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (read(value, readings)) fitting += counts[at]!;
    else if (!NO_VALUE.test(value) && (failing += counts[at]!) > strays * codes.length) return undefined;
    putReadings(found, at, readings, value);
  }
  if (strays < 1 && (fitting === 0 || failing > strays * (fitting + failing))) return undefined;
  const byValue = chooseReading(role, found, { delimiter: hints.delimiter ?? ',' }, hints, []);
  const byRow = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) byRow[row] = codes[row] === NONE ? NaN : byValue[codes[row]!]!;
  return byRow;
}

/** Counts in some unit of time as Unix seconds. */
function toSeconds(counts: Float64Array, timeUnit: Plan['timeUnit']): Float64Array {
  if (timeUnit === 'seconds') return counts;
  const read = readerOf('time', { timeUnit });
  const readings: Readings = [NaN, NaN];
  return counts.map((count) => (read(String(count), readings), readings[0]));
}

const spread = <Value>(values: ArrayLike<Value>) =>
  Array.from(
    { length: Math.min(values.length, PROBED_VALUES) },
    (_, at) => values[Math.floor(at * Math.max(1, values.length / PROBED_VALUES))]!,
  );

/** Numbers are times only under a name that says so: 1,500,000,000 may as well be a sum of money. */
function numericField(name: string, values: Float64Array, { role }: Hints): NumericField {
  const some = Float64Array.from(spread(values).filter(Number.isFinite)).sort();
  const [low, typical, high] = [0.05, 0.5, 0.95].map((share) => some[Math.floor(share * some.length)]!);
  if (
    !role &&
    (advice(name, 'time') > 0 || namesAnotherDate(name) || /_(at|utc|ms)$|[a-z]At$/.test(name)) &&
    spansDates(low!, high!)
  )
    return { type: 'time', name, values: toSeconds(values, guessTimeUnit(typical!)) };
  let row = 0;
  while (row < values.length && Object.is(Math.fround(values[row]!), values[row])) row++;
  return { type: 'number', name, values: row === values.length ? new Float32Array(values) : values };
}

function codedField(name: string, column: CodedColumn, { role }: Hints): CodedField {
  const { codes, values } = column;
  if (role === 'text' || role === 'title' || role === 'id') return { type: 'text', name, ...column };
  if (role) return { type: 'category', name, ...column };
  const parts = findLists(values);
  if (parts) return { type: 'category', name, ...column, parts };
  const filled = codes.reduce((count, code) => count + +(code !== NONE), 0);
  const some = spread(values);
  const isWriting = some.reduce((words, value) => words + wordsIn(value), 0) >= PROSE * Math.max(1, some.length);
  const repeats = values.length <= filled / 2;
  const isFew = values.length <= FEW_VALUES;
  return { type: (isWriting ? repeats && isFew : repeats || isFew) ? 'category' : 'text', name, ...column };
}

/** The numbers or times of a column that has such a role. A cell that cannot be read is blank. */
export function readRole(column: RawColumn, role: Role, hints: Hints): Float64Array {
  const { timeUnit = 'seconds', wording } = hints;
  if (!(column instanceof Float64Array))
    return readValues(column, role, readerOf(role, { timeUnit, wording }), hints, 1)!;
  return role === 'time' ? toSeconds(column, timeUnit) : column;
}

export function typeRaw(name: string, column: RawColumn, hints: Hints = {}): Field {
  const { role } = hints;
  const type = role && ROLE_TYPES[role];
  if (type === 'time') return { type, name, values: readRole(column, role!, hints) };
  if (type === 'number') return numericField(name, readRole(column, role!, hints), hints);
  const isCode = !!role || namesACode(name);
  if (column instanceof Float64Array)
    return isCode || column.every(Number.isNaN)
      ? codedField(name, toCoded(column), hints)
      : numericField(name, column, hints);
  const numbers =
    !isCode &&
    !column.values.some((value) => CODE.test(value)) &&
    readValues(column, 'rating', readNumber, hints, STRAYS);
  if (numbers) return numericField(name, numbers, hints);
  const times = !role && readValues(column, 'time', readDate, hints, STRAYS);
  return times ? { type: 'time', name, values: times } : codedField(name, column, hints);
}

/** A column of cells as a number, a time, a category or a text. */
export function typeColumn(name: string, cells: readonly (string | undefined)[], hints?: Hints): Field {
  return typeRaw(name, new ColumnBuilder().add(packCells(Array.from(cells, (cell) => cell ?? ''))).finish(), hints);
}
