import { toNumber } from '../delimited/cells.ts';
import { countKnownNames, rankName } from './names.ts';
import { isDate, looksLikeScale, NO_VALUE, profileColumns } from './profile.ts';
import type { Sample, SampleRecord } from './sample.ts';

/** How far down a header or the first row is looked for. */
const MOST_TITLE_ROWS = 30;

export interface Top {
  header?: string[];
  /** The first line that can hold data. */
  firstLine: number;
}

const filled = ({ cells }: SampleRecord) => cells.filter((cell) => cell !== '').length;
const isValue = (cell = '') => !Number.isNaN(toNumber(cell)) || isDate(cell);

/** Finds where the titles end and whether a header comes next. `hasHeader` overrides the second guess. */
export function findTop({ records, remarks, width }: Sample, hasHeader?: boolean): Top {
  const top = records.slice(0, MOST_TITLE_ROWS);
  const lower = records.slice(Math.min(MOST_TITLE_ROWS, records.length >> 1)).slice(0, 200);
  const profiles = profileColumns(
    lower.map(({ cells }) => cells),
    width,
  );
  const valueColumns = profiles.filter((profile) => profile.numbers || profile.isDate).map(({ column }) => column);
  const isData = (record: SampleRecord) =>
    filled(record) > 1 && (valueColumns.length === 0 || valueColumns.some((column) => isValue(record.cells[column])));
  const recurs = (record: SampleRecord, column: number) =>
    lower.some(
      (other) =>
        other !== record && other.cells[column] === record.cells[column] && other.cells.join() !== record.cells.join(),
    );
  const headed = ({ cells, line }: SampleRecord): Top => ({
    // R leaves the column of row names unnamed.
    header:
      cells.length === width - 1 && profiles[width - 1]!.cells.length > 0 && profiles[0]!.distinct === lower.length
        ? ['', ...cells]
        : cells,
    firstLine: line + 1,
  });

  const start = Math.max(0, top.findIndex(isData));
  const first = top[start]!;
  if (hasHeader === false) return { firstLine: (top.find((record) => filled(record) > 1) ?? first).line };

  // Familiar names, even in a comment: "# FromNodeId ToNodeId".
  const uncommented = [...remarks.filter(({ line }) => line < first.line), ...top].map(({ cells, line }) => {
    const bare = cells[0]!.replace(/^[#%]+\s*/, '');
    return {
      line,
      cells: cells.length > width && bare === '' ? cells.slice(1) : cells.with(0, bare),
      remark: bare !== cells[0],
    };
  });
  const named = uncommented.find(
    ({ cells, remark }) =>
      (remark ? cells.length === width : cells.length >= width - 1) &&
      countKnownNames(cells) > 1 &&
      new Set(cells).size > 1 &&
      cells.filter((cell) => isValue(cell)).length < Math.max(1, valueColumns.length / 2),
  );
  if (named) return headed(named);

  // A wide sheet may name its items by number. Its corner is blank or names the users.
  const corner = first.cells[0]!;
  const isCorner = (corner === '' || rankName(corner, 'user') < Infinity) && !recurs(first, 0);
  const onScale = profiles.slice(1).every((profile) => profile.cells.length === 0 || looksLikeScale(profile));
  if (isCorner && onScale && width > 3 && new Set(first.cells).size === width && filled(first) >= width - 1)
    return headed(first);

  // Other names: a full row of words above the first row with values, unless it is a row whose value is missing.
  const above = top
    .slice(0, start)
    .findLast((record) => filled(record) > width / 2 && record.cells.length >= width - 1);
  const isRow = (record: SampleRecord) =>
    record.cells.some((cell, column) => cell !== '' && (NO_VALUE.test(cell) || recurs(record, column)));
  if (above) return hasHeader || !isRow(above) ? headed(above) : { firstLine: above.line };
  const namedAlone = valueColumns.length === 0 && countKnownNames(first.cells) > 0 && !isRow(first);
  return hasHeader || namedAlone ? headed(first) : { firstLine: first.line };
}
