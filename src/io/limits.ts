import { InputError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';

export const MOST_ROWS = 50_000_000;
/** Blank lines and comments included. */
export const MOST_LINES = 200_000_000;
export const MOST_POSTS = 5_000_000;
export const MOST_NODES = 10_000_000;
const DEEPEST_NESTING = 64;
export const LONGEST_FIELD = 1_000_000;
export const LONGEST_LINE = 16_000_000;
/** Of a table's first two lines, which must fit in the start of the file that its layout is guessed from. */
export const LONGEST_FIRST_LINE = 4_000_000;
export const MOST_BYTES = 8_000_000_000;
export const MOST_MEMBERS = 100_000;
/** For what cannot be streamed: a workbook's texts, or a workbook or Parquet file inside an archive. */
export const MOST_HELD_BYTES = 400_000_000;

/** The share of a limit that is read before the rest of a file is judged by it. */
export const TRIAL = 1 / 25;

export const tooManyBytes = () => new InputError('The file holds more than 8 GB, which is the limit.');

export function fieldTooLong(line: number): InputError {
  return new InputError(`Line ${line} holds a field of more than 1 MB, which is the limit.`);
}

export function firstLineTooLong(line: number): InputError {
  return new InputError(`Line ${line} holds more than 4 MB, which is the limit for the first two lines of a table.`);
}

export function tooManyRows(limit: number, noun = 'rows'): InputError {
  return new InputError(`The file has more than ${formatCount(limit)} ${noun}, which is the limit.`);
}

/** Refuses a file whose lines so far, which fill `fraction` of it, show that it has too many. */
export function checkLines(lines: number, fraction: number): void {
  if (lines > TRIAL * MOST_ROWS && lines / fraction > MOST_LINES) throw tooManyRows(MOST_LINES, 'lines');
}

export function checkDepth(depth: number, line: number): void {
  if (depth > DEEPEST_NESTING)
    throw new InputError(`Line ${line} is nested more than ${DEEPEST_NESTING} deep, which is the limit.`);
}
