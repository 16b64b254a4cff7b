import { toNumber } from '../delimited/cells.ts';
import { readDate } from '../delimited/dates.ts';

/** What one column of the sample looks like. */
export interface Profile {
  column: number;
  /** Empty without a header. */
  name: string;
  /** The cells that are not blank. */
  cells: string[];
  distinct: number;
  /** In ascending order, if most cells are numbers. */
  numbers?: number[];
  isDate: boolean;
  /** The mean number of words in a cell. */
  words: number;
}

export const NO_VALUE = /^(n\/?a|nan|null|none|nil|-+|\?|#n\/a|\\N)?$/i;

export function isDate(cell: string): boolean {
  return readDate(cell, [NaN, NaN]);
}

export function profileColumns(rows: string[][], width: number, header?: string[]): Profile[] {
  return Array.from({ length: width }, (_, column) => {
    const cells = rows.map((row) => row[column] ?? '').filter((cell) => cell !== '');
    const stated = cells.filter((cell) => !NO_VALUE.test(cell));
    const numbers = stated.map(toNumber).filter((value) => !Number.isNaN(value));
    const isNumeric = numbers.length > 0.6 * stated.length;
    return {
      column,
      name: header?.[column] ?? '',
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

/** 0, 1, 2, … or 1, 2, 3, …: the row numbers that pandas and R write. */
export function countsRows({ cells }: Profile): boolean {
  return cells.length > 2 && /^[01]$/.test(cells[0]!) && cells.every((cell, row) => +cell === +cells[0]! + row);
}
