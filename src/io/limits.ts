import { InputError } from '../data/errors.ts';

export const MOST_ROWS = 50_000_000;
export const MOST_POSTS = 5_000_000;
export const LONGEST_FIELD = 1_000_000;
export const LONGEST_LINE = 16_000_000;
export const MOST_BYTES = 8_000_000_000;

export function fieldTooLong(line: number): InputError {
  return new InputError(`Line ${line} holds a field of more than 1 MB, which is the limit.`);
}
