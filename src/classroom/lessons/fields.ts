import { z } from 'zod';

export const seedField = z.int().min(1).max(20).default(1);

/** A table of a fixed size. */
export const tableOf = <Cell extends z.ZodType>(cell: Cell, rows: number, columns: number) =>
  z.array(z.array(cell).length(columns)).length(rows);

/** A table of single digits, written a row to a word. */
export const digits = (rows: string) => rows.split(' ').map((row) => Array.from(row, Number));
