// A fit is the evidence, in points, that a column has a role, given the roles handed out before it. Leaving an optional
// role out scores 0. A familiar name is worth about 4 points, and contents that rule a role out cost as much or more.
import { memoized } from '../../../core/memoized.ts';
import { namesAnAttribute, namesAnId, namesAnotherDate, normalize } from '../names.ts';
import type { Role } from '../plan.ts';
import { type Profile, PROSE } from '../profile.ts';

export type Given = Partial<Record<Role, Profile>>;

export interface Evidence {
  columns: Profile[];
  /** As they are written, with any cells past the last column. */
  rows: string[][];
  /** Those that may be given a role, if not all. */
  candidates?: Profile[];
  /** The comments at the top of the file. */
  remarks: string;
}

export type Fit = (column: Profile, given: Given, table: Evidence) => number;

/** How the roles of one kind of file are scored. */
export interface Scoring {
  /** The roles that tell this kind from others, in the order in which they are handed out. */
  telling: Partial<Record<Role, Fit>>;
  /** The others, which any kind may have. They come later, and count for little. */
  further: Partial<Record<Role, Fit>>;
  /** Evidence that is in no one column. */
  whole?(given: Given, table: Evidence): number;
}

export const NEVER = -Infinity;
/** What a file that lacks a needed role loses. Such a reading is only shown, so that the user can complete it. */
export const LACKING = -8;

/** `points` if something holds. */
export const when = (holds: unknown, points: number) => (holds ? points : 0);
/** In a few rows, values differ by chance. */
export const uniqueness = (column: Profile) => when(column.isUnique, Math.min(1, column.cells.length / 20) ** 2);
/** Without names, the order of the columns is the convention. With them it only breaks ties. */
export const lateness = (column: Profile) => (column.isNameless ? 0.15 : 0.001) * Math.min(column.column, 8);

/** Spreadsheets and data frames number their rows. */
export const numbersRows = (column: Profile, { columns }: Evidence) =>
  columns.length > 2 &&
  column.isUnique &&
  (/^(id|index|row|unnamed0)$/.test(normalize(column.name)) ||
    (column.column === 0 && column.ascends && (column.cells.length >= 10 || (!column.name && !!columns[1]!.name))));

/** Whether a column could name things at all: whole numbers or short texts, in most rows. */
export const asId = memoized((column: Profile): number => {
  const { type, name, fill, words } = column;
  return (
    1 -
    when(type === 'date' || type === 'clock' || type === 'vector', 6) -
    when(type === 'money', 3) +
    when(namesAnId(name), 0.5) -
    when(namesAnAttribute(name) && !namesAnId(name), 3) -
    when(column.hasFractions, 4) -
    when(words >= PROSE, 3) -
    when(column.looksLikeTime && !namesAnId(name), column.isNameless && column.column < 2 ? 0.3 : 1.5) -
    6 * (1 - fill) ** 2
  );
});

/** The time of a row. One that is the same in all of a user's or an item's rows, as a birthday is, is theirs. */
export const time: Fit = (column, { user, item, author, source }) => {
  const { type, name, fill } = column;
  const byName = column.named('time');
  const isYear = column.quantile(0.05) >= 1000 && column.quantile(0.95) <= 2100;
  if (type === 'clock' || type === 'money' || (type !== 'date' && namesAnId(name))) return NEVER;
  const isTheirs = [user, item, author, source].some((owner) => column.follows(owner));
  const doubt = when(isTheirs, 2.5) + when(namesAnotherDate(name), 1.5) + (1 - fill) + lateness(column) / 10;
  if (type === 'date') return 3 + 2 * byName - doubt;
  if (column.looksLikeTime && (byName > 0 || column.quantile(0.5) < 1e13)) return 2 + 2.5 * byName - doubt;
  // A time that cannot be read is a fault to report, and a year beside a rating is as often the item's.
  if (byName > 0.9) return 0.5 + when(type === 'number', 1) - doubt / 10;
  const isSerial = column.quantile(0.05) >= 20_000 && column.quantile(0.95) < 75_000;
  return byName > 0 && (isSerial || (isYear && !item)) ? 1 + when(isSerial, 2) - doubt : NEVER;
};

/** The time of day, beside a date. */
export const clock: Fit = (column, { time: date }) =>
  column.type === 'clock' && date?.type === 'date' && !date.values[0]!.includes(':')
    ? column.named('clock') + 2 * column.named('time') + when(Math.abs(column.column - date.column) === 1, 1) - 0.5
    : NEVER;
