import { z } from 'zod';
import { DELIMITERS, KINDS, LAYOUTS, ROLE_NAMES } from './roles/plan.ts';

/** Overrides of what the reader guesses. */
export const readOptions = z.object({
  as: z.enum(KINDS).optional(),
  /** In a zip archive or a workbook, the file or sheet to read. Several are read as one table. */
  member: z.union([z.string(), z.array(z.string())]).optional(),
  /** The other files or sheets in it that describe the items, users or nodes. */
  join: z.array(z.string()).optional(),
  /** A column's name, its number from 1, or `none`. */
  columns: z.partialRecord(z.enum(ROLE_NAMES), z.union([z.string(), z.int()])).optional(),
  layout: z.enum(LAYOUTS).optional(),
  header: z.boolean().optional(),
  delimiter: z.enum(Object.keys(DELIMITERS) as (keyof typeof DELIMITERS)[]).optional(),
  encoding: z.string().optional(),
  /** The value that means "not rated", or `none` to keep every value. */
  missing: z.union([z.number(), z.literal('none')], 'Give a number, or none').optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  dates: z.enum(['day-first', 'month-first']).optional(),
  /** Whether each row only says "did this". */
  implicit: z.boolean().optional(),
  directed: z.boolean().optional(),
  /** Whether a repeated link with no weight counts once, or adds 1 to the link's weight. */
  repeats: z.enum(['once', 'add']).optional(),
  /** Whether an edge list's two columns hold different kinds of node, such as people and films. */
  twoMode: z.boolean().optional(),
  /** Of a two-mode network, the side to keep. Its nodes are linked by those of the other side that they share. */
  project: z.enum(['source', 'target']).optional(),
  /** A column whose cells list names, such as a paper's authors. The names in each cell are linked to one another. */
  linksFrom: z.union([z.string(), z.int()]).optional(),
});

export type ReadOptions = z.output<typeof readOptions>;

export interface Answer {
  label: string;
  read: ReadOptions;
}

/** Something that the reader decided, and the option that changes it. */
export interface Note {
  text: string;
  option?: keyof ReadOptions;
  /** The file does not settle this, so the user should check it. */
  unsure?: boolean;
  /** Two readings fit about equally. No job starts until the user has chosen one. */
  answers?: Answer[];
}
