import { host } from '#host';
import { InputError, naming } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import type { ExportTable } from '../io/export/csv.ts';
import type { Parts } from '../io/export/parts.ts';
import { type TableFormat, tableParts } from '../io/export/tables.ts';
import { EXTENSION } from '../projects/format.ts';
import type { Source } from './options/common.ts';

export const nameOf = (source: Source) =>
  typeof source === 'string' ? source : source instanceof File ? source.name : '';

/** Opens a source for `read`, and names it in any complaint. */
export function withSource<T>(source: Source, read: (file: Blob) => Promise<T>): Promise<T> {
  return naming(nameOf(source), async () => read(typeof source === 'string' ? await host.disk().open(source) : source));
}

export const pathsOf = (sources: (Source | undefined)[]) => sources.filter((source) => typeof source === 'string');

/** Writes a job's results in place of the earlier run's, and returns the paths that they have once it has succeeded. */
export const writeFiles = (folder: string, contents: Record<string, () => Parts>) =>
  host.disk().writeResults(folder, contents);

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
