import { memoized } from '../../core/memoized.ts';
import { isMoney, NO_VALUE, toNumber } from '../table/cells.ts';
import { guessTimeUnit, readClock, readDate } from '../table/dates.ts';
import { findWording, ratingReader, type Wording } from '../table/labels.ts';
import { entriesOfVector, isVector } from '../table/vectors.ts';
import { advice, isNoName, POSSIBLE } from './names.ts';
import type { Role } from './plan.ts';

export type ColumnType = 'blank' | 'number' | 'money' | 'date' | 'clock' | 'vector' | 'text';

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
  if (most(isVector) && new Set(stated.map((cell) => entriesOfVector(cell).length)).size <= 2) return 'vector';
  if (most(isDate)) return 'date';
  return most((cell) => !Number.isNaN(readClock(cell))) ? 'clock' : 'text';
}

/** Whether counts fall between 1990 and 2040, in a Unix unit or as 20240115. */
export const spansDates = (low: number, high: number) =>
  [1, 1e3, 1e6, 1e9].some((unit) => low >= 6.3e8 * unit && high <= 2.21e9 * unit) ||
  (low > 1.99e7 && [low, high].every((end) => guessTimeUnit(end) === 'compact'));

/** What one column holds, and what its name suggests. What takes time to find is found when first asked for. */
export class Profile {
  /** One cell for each row, and the same as places in `values`, with −1 where blank. */
  readonly byRow: string[];
  readonly codes: Int32Array;
  /** The cells that are not blank, and the different ones among them. */
  readonly cells: string[];
  readonly values: string[];
  /** That of most cells that say anything. */
  readonly type: ColumnType;
  /** In ascending order, if most cells are numbers. */
  readonly numbers?: Float64Array;
  /** The mean number of words in a cell. */
  readonly words: number = 1;
  readonly distinct: number;
  /** The share of the rows that are not blank. */
  readonly fill: number;
  readonly isUnique: boolean;
  readonly isText: boolean;
  readonly isNameless: boolean;
  private readonly advised: Partial<Record<Role, number>> = {};
  private readonly found: { fractions?: boolean; wording?: Wording; ratings?: boolean; ascends?: boolean } = {};

  /** `name` is empty without a header. */
  constructor(
    rows: string[][],
    readonly column: number,
    readonly name: string,
  ) {
    const places = new Map([['', -1]]);
    this.byRow = rows.map((row) => row[column] ?? '');
    this.codes = new Int32Array(rows.length);
    this.byRow.forEach(
      (cell, row) => (this.codes[row] = places.get(cell) ?? places.set(cell, places.size - 1).size - 2),
    );
    this.cells = this.byRow.filter(Boolean);
    this.values = [...places.keys()].slice(1);
    const stated = probe(this.cells);
    this.type = typeOf(this.cells, stated);
    this.isText = this.type === 'text';
    if (this.isText) this.words = stated.reduce((total, cell) => total + wordsIn(cell), 0) / (stated.length || 1);
    if (this.type === 'number' || this.type === 'money') {
      const read = this.values.map(toNumber);
      this.numbers = new Float64Array(this.codes)
        .map((code) => read[code] ?? NaN)
        .filter(Number.isFinite)
        .sort();
    }
    this.distinct = this.values.length;
    this.fill = this.cells.length / rows.length;
    this.isUnique = this.cells.length > 0 && this.distinct >= 0.97 * this.cells.length;
    this.isNameless = isNoName(name);
  }

  /** How strongly the name suggests a role, from 0 to 1. */
  named(role: Role): number {
    return (this.advised[role] ??= advice(this.name, role));
  }

  suits(role: Role): boolean {
    return this.named(role) > POSSIBLE;
  }

  quantile(share: number): number {
    return this.numbers?.[Math.floor(share * (this.numbers.length - 1))] ?? NaN;
  }

  /** Whether it has one value for each value of `key`, as a price has for an item. */
  follows(key?: Profile): boolean {
    return !!key && agreement(key, this) > 0.95;
  }

  looksLikeScale(largest = 100): boolean {
    return this.quantile(0.03) >= -largest && this.quantile(0.97) <= largest;
  }

  get looksLikeTime(): boolean {
    return this.type === 'date' || spansDates(this.quantile(0.05), this.quantile(0.95));
  }

  get hasFractions(): boolean {
    return (this.found.fractions ??= shareOf(this.numbers ?? [], (value) => value % 1 !== 0) > 0.1);
  }

  get wording(): Wording {
    return (this.found.wording ??= findWording(this.values));
  }

  /** Numbers, or words that stand for them. */
  get holdsRatings(): boolean {
    if (!this.isText || this.words > 6) return !!this.numbers;
    const read = ratingReader(this.wording);
    return (this.found.ratings ??= shareOf(probe(this.cells), (cell) => read(cell, [NaN, NaN])) > 0.9);
  }

  /** Whole numbers, each above the last, as row numbers are. */
  get ascends(): boolean {
    return (this.found.ascends ??= this.cells.every(
      (cell, row, cells) => /^\d+$/.test(cell) && +cell > +(cells[row - 1] ?? -1),
    ));
  }
}

export const profileColumns = (rows: string[][], width: number, header?: string[]) =>
  Array.from({ length: width }, (_, column) => new Profile(rows, column, header?.[column] ?? ''));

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
