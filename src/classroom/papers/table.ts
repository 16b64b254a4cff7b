import { formatCount } from '../../core/text.ts';
import type { ExportTable } from '../../io/export/csv.ts';

const FORMATS = {
  name: String,
  count: formatCount,
  /** From 0 to 1. The papers give up to two decimals of a percentage. */
  share: (value: number, isClaimed: boolean) => `${(100 * value).toFixed(isClaimed ? 2 : 1)}%`,
  error: (value: number, isClaimed: boolean) => value.toFixed(isClaimed ? 2 : 3),
  ms: (value: number) => formatCount(Math.round(value)),
  megabytes: (value: number) => value.toFixed(1),
};

export interface PaperColumn {
  /** The field of a row, and the heading in the CSV file. */
  key: string;
  title: string;
  unit: keyof typeof FORMATS;
  /** What it and its neighbours measure. They share a heading and a chart. */
  measure?: string;
  role?: 'claimed' | 'measured' | 'baseline';
}

/** `null` where the paper gives no figure, or the file allows none. */
export type PaperRow = Record<string, string | number | null>;

export interface TableLayout {
  columns: PaperColumn[];
  /** The key that the figures are charted against. */
  axis: string;
  /** The key that divides the rows into runs along that axis. */
  series?: string;
}

export interface PaperTable extends TableLayout {
  rows: PaperRow[];
}

/** The columns of one measure. */
export function sideBySide(
  measure: string,
  unit: PaperColumn['unit'],
  columns: [key: string, title: string, role: PaperColumn['role']][],
): PaperColumn[] {
  return columns.map(([key, title, role]) => ({ key, title, unit, measure, role }));
}

export function formatFigure(
  value: PaperRow[string] | undefined,
  unit: PaperColumn['unit'],
  role?: PaperColumn['role'],
): string {
  return value === null || value === undefined ? '–' : FORMATS[unit](value as number, role === 'claimed');
}

export const formatRow = (columns: PaperColumn[], row: PaperRow) =>
  columns.map(({ key, unit, role }) => formatFigure(row[key], unit, role));

/** The columns in runs of one measure. */
export function byMeasure(columns: PaperColumn[]): PaperColumn[][] {
  const starts = [...columns.keys()].filter((at) => at === 0 || columns[at]!.measure !== columns[at - 1]!.measure);
  return starts.map((start, run) => columns.slice(start, starts[run + 1]));
}

export function toExport({ columns, rows }: PaperTable): ExportTable {
  return { header: columns.map(({ key }) => key), rows: rows.map((row) => columns.map(({ key }) => row[key] ?? '')) };
}
