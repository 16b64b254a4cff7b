import { host } from '#host';
import { InputError, naming } from '../data/errors.ts';
import type { Job } from '../data/job.ts';
import type { ExportTable } from '../io/csv.ts';
import type { Parts } from '../io/parts.ts';
import { type TableFormat, tableParts } from '../io/tables.ts';
import { EXTENSION } from '../projects/format.ts';
import type { Source } from './options.ts';

export const nameOf = (source: Source) =>
  typeof source === 'string' ? source : source instanceof File ? source.name : '';

/** Opens a source for `read`, and names it in any complaint. */
export function withSource<T>(source: Source, read: (file: Blob) => Promise<T>): Promise<T> {
  return naming(nameOf(source), async () => read(typeof source === 'string' ? await host.disk().open(source) : source));
}

export const pathsOf = (sources: (Source | undefined)[]) => sources.filter((source) => typeof source === 'string');

/**
 * Writes a job's results, and returns the paths that they have once it has succeeded. They take the place of the earlier
 * run's. `inputs` are any that `withEngine` was not told of.
 */
export function writeFiles(folder: string, contents: Record<string, () => Parts>, inputs: (Source | undefined)[] = []) {
  return host.disk().writeResults(folder, contents, pathsOf(inputs));
}

export const tableName = (name: string, { format = 'csv' }: { format?: TableFormat }) => `${name}.${format}`;

/** The name always ends in .frobenius. */
export function projectPlace(path: string) {
  const [, folder = '.', name] = /^(.*[\\/])?(.*?)(\.frobenius)?$/s.exec(path)!;
  if (!name) throw new InputError(`"${path}" names no file to save the project in.`);
  return { folder, name: name + EXTENSION, title: name };
}

/** Each table that exists, as NAME.csv or NAME.xlsx. */
export function asTableFiles(
  tables: Record<string, ExportTable | undefined>,
  options: Job & { format?: TableFormat },
): Record<string, () => Parts> {
  const { format = 'csv' } = options;
  return Object.fromEntries(
    Object.entries(tables).flatMap(([name, table]) =>
      table ? [[tableName(name, options), () => tableParts(table, format, options)]] : [],
    ),
  );
}
