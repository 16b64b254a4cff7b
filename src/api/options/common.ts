import { z } from 'zod';
import type { Job } from '../../core/job.ts';
import { TIME_UNITS } from '../../filter/selection.ts';
import { TABLE_FORMATS } from '../../io/export/tables.ts';
import { readOptions } from '../../io/options.ts';

/** A path, or the contents. */
export type Source = string | Blob;

export const source = z.custom<Source>(
  (value) => typeof value === 'string' || value instanceof Blob,
  'Give a path or a Blob',
);

/** A path for the project: the files, settings and results as one file, which every front opens. */
export const save = z.string().optional();

export const inspectOptions = readOptions.extend({
  /** The most threads to use. No result depends on it. */
  threads: z.int().min(1).max(64).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<NonNullable<Job['onProgress']>>((value) => typeof value === 'function').optional(),
  /** A folder for full results. */
  out: z.string().optional(),
  /** Of the tables written there. */
  format: z.enum(TABLE_FORMATS).optional(),
  /** Lets results and a project replace files that Frobenius did not write, or that have changed since. Never an input. */
  overwrite: z.boolean().optional(),
});

export const filterOptions = z.object({
  /** Conditions such as `Country=France`. The work is done on the rows that pass alone. One on a result only selects. */
  filter: z.string().array().optional(),
  /** The same, but the work is done on all rows, and only those that pass are shown and written. */
  select: z.string().array().optional(),
  /** The column to compare by. */
  by: z.string().optional(),
  /** The periods of a time that is compared by. */
  per: z.enum(TIME_UNITS).optional(),
  /** The zone of the dates in conditions, and of periods. It is UTC unless named. */
  timeZone: z.string().optional(),
});

export type FilterOptions = z.output<typeof filterOptions>;
export type InspectOptions = z.output<typeof inspectOptions>;
