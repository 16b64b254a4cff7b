import { NO_VALUE, toNumber } from '../table/cells.ts';
import { readDate } from '../table/dates.ts';
import { readRating } from '../table/labels.ts';

/** What one column of the sample looks like. */
export interface Profile {
  column: number;
  /** Empty without a header. */
  name: string;
  /** One cell for each row of the sample. */
  byRow: string[];
  /** The cells that are not blank. */
  cells: string[];
  distinct: number;
  /** In ascending order, if most cells are numbers. */
  numbers?: number[];
  isDate: boolean;
  /** The mean number of words in a cell. */
  words: number;
}

export function isDate(cell: string): boolean {
  return readDate(cell, [NaN, NaN]);
}

export function profileColumns(rows: string[][], width: number, header?: string[]): Profile[] {
  return Array.from({ length: width }, (_, column) => {
    const byRow = rows.map((row) => row[column] ?? '');
    const cells = byRow.filter((cell) => cell !== '');
    const stated = cells.filter((cell) => !NO_VALUE.test(cell));
    const numbers = stated.map(toNumber).filter((value) => !Number.isNaN(value));
    const isNumeric = numbers.length > 0.6 * stated.length;
    return {
      column,
      name: header?.[column] ?? '',
      byRow,
      cells,
      distinct: new Set(cells).size,
      numbers: isNumeric ? numbers.sort((a, b) => a - b) : undefined,
      isDate: !isNumeric && stated.filter(isDate).length > 0.6 * stated.length,
      words: cells.reduce((total, cell) => total + cell.split(' ').length, 0) / (cells.length || 1),
    };
  });
}

export function quantile({ numbers }: Profile, share: number): number {
  return numbers?.[Math.floor(share * (numbers.length - 1))] ?? NaN;
}

export function isUnique({ cells, distinct }: Profile): boolean {
  return cells.length > 0 && distinct >= 0.97 * cells.length;
}

export function isText(profile: Profile): boolean {
  return profile.cells.length > 0 && !profile.numbers && !profile.isDate;
}

/** Dates, or counts that fall between 1990 and 2040 as Unix seconds, Unix milliseconds or yyyymmdd. */
export function looksLikeTime(profile: Profile): boolean {
  const within = (low: number, high: number) => quantile(profile, 0.05) >= low && quantile(profile, 0.95) <= high;
  return profile.isDate || within(6.3e8, 2.21e9) || within(6.3e11, 2.21e12) || within(19_900_101, 20_401_231);
}

/** Numbers that could be on a rating scale. */
export function looksLikeScale(profile: Profile, largest = 100): boolean {
  return quantile(profile, 0.03) >= -largest && quantile(profile, 0.97) <= largest;
}

/** Numbers, or words that stand for them. */
export function holdsRatings({ numbers, cells }: Profile): boolean {
  const some = cells.slice(0, 200).filter((cell) => !NO_VALUE.test(cell));
  return numbers !== undefined || some.filter((cell) => readRating(cell, [NaN, NaN])).length > 0.9 * some.length;
}

/** Whole numbers, each above the last, as row numbers are. */
export function ascends({ cells }: Profile): boolean {
  return cells.every((cell, row) => /^\d+$/.test(cell) && (row === 0 || +cell > +cells[row - 1]!));
}

/** Of the rows whose key came before, the share that have the same value as then. NaN if there are too few to say. */
export function agreement(key: Profile, value: Profile): number {
  const earlier = new Map<string, string>();
  let repeats = 0;
  let same = 0;
  key.byRow.forEach((id, row) => {
    if (!earlier.has(id)) return void earlier.set(id, value.byRow[row]!);
    repeats++;
    same += +(earlier.get(id) === value.byRow[row]);
  });
  return repeats < 20 ? NaN : same / repeats;
}

/** The share of the smaller column's values that the other has too. */
export function sharedIds(a: Profile, b: Profile): number {
  const first = new Set(a.cells);
  return new Set(b.cells.filter((cell) => first.has(cell))).size / Math.min(a.distinct, b.distinct);
}
