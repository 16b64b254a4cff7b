import Papa from 'papaparse';
import type { Job } from '../../core/job.ts';
import { NEEDS_ESCAPE } from '../table/cells.ts';
import { inParts, type Parts } from './parts.ts';

export type Cell = string | number;

export interface ExportTable {
  header: string[];
  rows: Iterable<Cell[]>;
}

/**
 * CSV that a spreadsheet opens safely: a byte-order mark tells it the encoding, and text that it would run as a
 * formula gets a leading apostrophe, which the reader here takes off again.
 */
export async function* csvParts({ header, rows }: ExportTable, job: Job): Parts {
  const encode = (part: Cell[][]) => `${Papa.unparse(part, { escapeFormulae: NEEDS_ESCAPE })}\r\n`;
  yield `\uFEFF${encode([header])}`;
  yield* inParts(rows, encode, job);
}
