import { z } from 'zod';
import { tableOf } from '../fields.ts';

export const MOST_AUTHORS = 8;
export const MOST_WORDS = 5;

/** Synthetic: how often each author used each word. */
const COUNTS = [
  [7, 3, 1, 2, 0],
  [4, 4, 0, 1, 2],
  [2, 5, 0, 0, 1],
  [9, 2, 3, 1, 0],
  [6, 1, 1, 1, 4],
  [5, 3, 0, 2, 0],
  [3, 2, 1, 4, 2],
  [8, 6, 2, 0, 1],
];

export const schema = z.strictObject({
  counts: tableOf(z.int().min(0).max(99), MOST_AUTHORS, MOST_WORDS).default(COUNTS),
  /** How many of the table's rows and columns take part. */
  authors: z.int().min(2).max(MOST_AUTHORS).default(6),
  words: z.int().min(2).max(MOST_WORDS).default(4),
});

export type State = z.output<typeof schema>;
