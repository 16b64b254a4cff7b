import Papa from 'papaparse';
import { checkpoint, type Job } from '../data/job.ts';
import { NEEDS_ESCAPE } from './delimited/cells.ts';

export type Cell = string | number;

export interface ExportTable {
  header: string[];
  rows: Iterable<Cell[]>;
}

const ROWS_PER_PART = 5000;

/**
 * CSV that a spreadsheet opens safely: a byte-order mark tells it the encoding, and text that it would run as a
 * formula gets a leading apostrophe, which the reader here takes off again.
 */
export async function toCsv({ header, rows }: ExportTable, job: Job = {}): Promise<Blob> {
  const encode = (part: Cell[][]) => new Blob([Papa.unparse(part, { escapeFormulae: NEEDS_ESCAPE }), '\r\n']);
  const parts: BlobPart[] = ['\uFEFF'];
  let part: Cell[][] = [header];
  for (const row of rows) {
    if (part.length === ROWS_PER_PART) {
      parts.push(encode(part));
      part = [];
      await checkpoint(job);
    }
    part.push(row);
  }
  return new Blob([...parts, encode(part)], { type: 'text/csv' });
}
