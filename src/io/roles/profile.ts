import { memoized } from '../../core/memoized.ts';
import { isMoney, NO_VALUE, toNumber } from '../table/cells.ts';
import { guessTimeUnit, readClock, readDate } from '../table/dates.ts';
import { findWording, ratingReader, type Wording } from '../table/labels.ts';

export type ColumnType = 'blank' | 'number' | 'money' | 'date' | 'clock' | 'text';

/** What one column holds. */
export interface Profile {
  column: number;
  /** Empty without a header. */
  name: string;
  /** That of most cells that say anything. */
  type: ColumnType;
  /** One cell for each row. */
  byRow: string[];
  /** The same as places in `values`, and −1 where blank. */
  codes: Int32Array;
  /** The cells that are not blank, and the different ones among them. */
  cells: string[];
  values: string[];
  distinct: number;
  /** The share of the rows that are not blank. */
  fill: number;
  /** In ascending order, if most cells are numbers. */
  numbers?: Float64Array;
  /** The mean number of words in a cell. */
  words: number;
}

/** So many cells, evenly spread, tell a column's type. */
const PROBED_CELLS = 60;
/** With fewer repeats than this, chance explains that they agree. */
const FEWEST_REPEATS = 20;
/** Chinese, Japanese and Thai have no spaces, and about two letters a word. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g;

/** The number of words from which a cell is writing, and not a name or a title. */
export const PROSE = 8;

export const wordsIn = (cell: string) => cell.split(/\s+/).length + (cell.match(UNSPACED)?.length ?? 0) / 2;

export const shareOf = <Cell>(cells: ArrayLike<Cell>, holds: (cell: Cell) => boolean) =>
  Array.prototype.filter.call(cells, holds).length / (cells.length || 1);

/** Cells from all over a column. By the golden ratio, even the first few are spread evenly, and follow no period in the file. */
function probe(cells: string[]): string[] {
  const placeOf = (at: number) => Math.floor(((at * 0.6180339887498949) % 1) * cells.length);
  const spread =
    cells.length <= PROBED_CELLS ? cells : Array.from({ length: PROBED_CELLS }, (_, at) => cells[placeOf(at)]!);
  return spread.filter((cell) => !NO_VALUE.test(cell));
}

export function isDate(cell: string): boolean {
  return readDate(cell, [NaN, NaN]);
}

function typeOf(cells: string[], stated: string[]): ColumnType {
  const most = (holds: (cell: string) => boolean) => stated.slice(0, 10).some(holds) && shareOf(stated, holds) > 0.6;
  if (cells.length === 0) return 'blank';
  if (most((cell) => !Number.isNaN(toNumber(cell)))) return most(isMoney) ? 'money' : 'number';
  if (most(isDate)) return 'date';
  return most((cell) => !Number.isNaN(readClock(cell))) ? 'clock' : 'text';
}

function profileColumn(rows: string[][], column: number, name: string): Profile {
  const byRow = rows.map((row) => row[column] ?? '');
  const places = new Map<string, number>();
  const codes = new Int32Array(rows.length);
  const cells: string[] = [];
  for (let row = 0; row < rows.length; row++) {
    const cell = byRow[row]!;
    let code = cell === '' ? -1 : places.get(cell);
    if (code === undefined) places.set(cell, (code = places.size));
    if (code >= 0) cells.push(cell);
    codes[row] = code;
  }
  const values = [...places.keys()];
  const stated = probe(cells);
  const type = typeOf(cells, stated);
  let numbers: Float64Array | undefined;
  if (type === 'number' || type === 'money') {
    const read = values.map(toNumber);
    // NaN is sorted last.
    numbers = new Float64Array(codes).map((code) => read[code] ?? NaN).sort();
    numbers = numbers.subarray(0, numbers.findLastIndex(Number.isFinite) + 1);
  }
  const words = type === 'text' ? stated.reduce((total, cell) => total + wordsIn(cell), 0) / (stated.length || 1) : 1;
  const fill = cells.length / rows.length;
  return { column, name, type, byRow, codes, cells, values, distinct: values.length, fill, numbers, words };
}

export function profileColumns(rows: string[][], width: number, header?: string[]): Profile[] {
  return Array.from({ length: width }, (_, column) => profileColumn(rows, column, header?.[column] ?? ''));
}

export function quantile({ numbers }: Profile, share: number): number {
  return numbers?.[Math.floor(share * (numbers.length - 1))] ?? NaN;
}

export const isUnique = ({ cells, distinct }: Profile) => cells.length > 0 && distinct >= 0.97 * cells.length;
export const isText = ({ type }: Profile) => type === 'text';
export const hasFractions = memoized(
  ({ numbers = new Float64Array() }: Profile) => shareOf(numbers, (value) => value % 1 !== 0) > 0.1,
);

/** Whether counts fall between 1990 and 2040, in a Unix unit or as 20240115. */
export const spansDates = (low: number, high: number) =>
  [1, 1e3, 1e6, 1e9].some((unit) => low >= 6.3e8 * unit && high <= 2.21e9 * unit) ||
  (low > 1.99e7 && [low, high].every((end) => guessTimeUnit(end) === 'compact'));

export const looksLikeTime = (profile: Profile) =>
  profile.type === 'date' || spansDates(quantile(profile, 0.05), quantile(profile, 0.95));

/** Numbers that could be on a rating scale. */
export function looksLikeScale(profile: Profile, largest = 100): boolean {
  return quantile(profile, 0.03) >= -largest && quantile(profile, 0.97) <= largest;
}

export const wordingOf = memoized(({ values }: Profile): Wording => findWording(values));

/** Numbers, or words that stand for them. */
export const holdsRatings = memoized((profile: Profile): boolean => {
  if (profile.type !== 'text') return !!profile.numbers;
  if (profile.words > 6) return false;
  const read = ratingReader(wordingOf(profile));
  return shareOf(probe(profile.cells), (cell) => read(cell, [NaN, NaN])) > 0.9;
});

/** Whole numbers, each above the last, as row numbers are. */
export const ascends = memoized(({ cells }: Profile): boolean =>
  cells.every((cell, row) => /^\d+$/.test(cell) && (row === 0 || +cell > +cells[row - 1]!)),
);

/** A measure of two columns, computed once. */
function ofPair<Result>(measure: (a: Profile, b: Profile) => Result): (a: Profile, b: Profile) => Result {
  const withFirst = memoized((a: Profile) => memoized((b: Profile) => measure(a, b)));
  return (a, b) => withFirst(a)(b);
}

/**
 * Of the rows whose key came before, the share that have the same value as at first, beyond what chance gives (as in
 * Cohen's kappa). NaN if there are too few to say. Blank cells say nothing.
 */
export const agreement = ofPair((key, value): number => {
  const earlier = new Int32Array(key.distinct).fill(-1);
  const counts = new Uint32Array(value.distinct);
  let repeats = 0;
  let same = 0;
  for (let row = 0; row < key.codes.length; row++) {
    const id = key.codes[row]!;
    const code = value.codes[row]!;
    if (id < 0 || code < 0) continue;
    counts[code]!++;
    repeats += +(earlier[id]! >= 0);
    same += +(earlier[id] === code);
    if (earlier[id]! < 0) earlier[id] = code;
  }
  const rows = counts.reduce((total, count) => total + count, 0);
  const chance = counts.reduce((total, count) => total + (count / rows) ** 2, 0);
  return repeats < FEWEST_REPEATS ? NaN : (same / repeats - chance) / (1 - chance);
});

/** Whether each value of `key` has one value, as an item has one price. */
export const follows = (value: Profile, key?: Profile) => !!key && agreement(key, value) > 0.95;

/** The share of the smaller column's values that the other has too. */
export const sharedIds = ofPair((a, b): number => {
  const first = new Set(a.values);
  return b.values.filter((cell) => first.has(cell)).length / (Math.min(a.distinct, b.distinct) || 1);
});

/** The share of rows that repeat an earlier row's two cells. */
export const repeatedShare = ofPair(
  (a, b): number =>
    1 - new Set(Array.from(a.codes, (code, row) => code * (b.distinct + 1) + b.codes[row]!)).size / a.codes.length,
);

/** The share of rows whose two cells are the same. */
export const sameShare = ofPair(
  (a, b): number => a.byRow.filter((cell, row) => cell === b.byRow[row]).length / a.byRow.length,
);

/** The share of pairs that also occur reversed. People return links; nothing makes item 7 rate user 3. */
export const returnedShare = ofPair((a, b): number => {
  // Small ratings tables have reversed pairs by chance, and then they have pairs such as (3, 3) too.
  if (a.byRow.length < 50 || sameShare(a, b) > 0) return 0;
  const pairs = new Set(a.byRow.map((id, row) => `${id}\n${b.byRow[row]}`));
  return a.byRow.filter((id, row) => pairs.has(`${b.byRow[row]}\n${id}`)).length / a.byRow.length;
});
