import type { Job } from '../../core/job.ts';
import { csvParts, type ExportTable } from './csv.ts';
import { type Parts, toBlob } from './parts.ts';

export const TABLE_FORMATS = ['csv', 'xlsx'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const MEDIA_TYPES = { csv: 'text/csv', xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' };

/** Every table leaves through here, whichever workspace made it. */
export async function* tableParts(table: ExportTable, format: TableFormat, job: Job): Parts {
  yield* format === 'csv' ? csvParts(table, job) : (await import('./xlsx.ts')).xlsxParts(table, job);
}

export function tableFile(table: ExportTable, format: TableFormat = 'csv'): Promise<Blob> {
  return toBlob(tableParts(table, format, {}), MEDIA_TYPES[format]);
}
