import { isTick, NO_VALUE, toNumber } from '../table/cells.ts';
import { countKnownNames, hasKnownTwins, suits } from './names.ts';
import { isDate, type Profile, profileColumns, shareOf } from './profile.ts';
import type { Sample, SampleRecord } from './sample.ts';

/** How far down a header or the first row is looked for. */
const MOST_TITLE_ROWS = 30;
const MOST_ANNOTATIONS = 3;
const BODY_ROWS = 200;

export interface Top {
  header?: string[];
  /** The first line that can hold data. */
  firstLine: number;
  /** The rows between the two, such as one of units. */
  annotations?: SampleRecord[];
}

/** Rows from far enough down to be data, against which the top rows are judged. */
interface Body {
  width: number;
  records: SampleRecord[];
  profiles: Profile[];
  /** The columns of numbers or dates, where a header would have words. */
  valueColumns: number[];
}

const filled = ({ cells }: SampleRecord) => cells.filter((cell) => cell !== '').length;
const isValue = (cell = '') => !Number.isNaN(toNumber(cell)) || isDate(cell);

function hasValues(record: SampleRecord, { valueColumns, width, profiles }: Body): boolean {
  const { cells } = record;
  // Where spaces part the fields, a name with a space pushes the value along. That row is faulty, but it is a row.
  const isPushed =
    cells.length > width && valueColumns.includes(width - 1) && !profiles[0]!.numbers && isValue(cells.at(-1));
  return (
    filled(record) > 1 &&
    (valueColumns.length === 0 || isPushed || valueColumns.some((column) => isValue(cells[column])))
  );
}

/** A row of words is still data if it says "n/a", or if one of its cells comes again further down. */
function resemblesRows({ cells }: SampleRecord, { records, valueColumns }: Body): boolean {
  const others = records.filter((other) => other.cells.some((cell, at) => cell !== cells[at]));
  return cells.some((cell, column) => {
    const isInPlace = valueColumns.includes(column) || isValue(cell);
    const recurs = (other: SampleRecord) => (isInPlace ? other.cells[column] === cell : other.cells.includes(cell));
    return cell !== '' && (NO_VALUE.test(cell) || others.some(recurs));
  });
}

/** Familiar names, even in a comment: "# FromNodeId ToNodeId". */
function asNamedHeader({ cells, line }: SampleRecord, { width, valueColumns }: Body): SampleRecord | undefined {
  const bare = cells[0]!.replace(/^[#%]+\s*/, '');
  const names = cells.length > width && bare === '' ? cells.slice(1) : cells.with(0, bare);
  const fits = bare === cells[0] ? names.length >= width - 1 : names.length === width;
  const values = names.filter((name) => isValue(name)).length;
  return fits && countKnownNames([...new Set(names)]) > 1 && values < Math.max(1, valueColumns.length / 2)
    ? { cells: names, line }
    : undefined;
}

/** A wide sheet may name its items by number. Its corner is blank or names the users. */
function isWideHeader({ cells }: SampleRecord, { width, profiles: [first, ...rest] }: Body): boolean {
  const corner = cells[0]!;
  const onScale = rest.every((profile) => profile.cells.every(isTick) || profile.looksLikeScale());
  return (
    width > 3 &&
    onScale &&
    (corner === '' || suits(corner, 'user')) &&
    !first!.cells.includes(corner) &&
    new Set(cells).size === width
  );
}

/** pandas numbers the columns that have no names, and leaves the corner above its row numbers blank. */
function isNumberedHeader({ cells }: SampleRecord, { width }: Body): boolean {
  return width > 2 && cells.length === width && cells.every((cell, at) => cell === (at === 0 ? '' : String(at - 1)));
}

const isBracketed = (cell: string) => /^[([{].*[)\]}]$/s.test(cell);

/** Units, types, or a survey's questions under their codes: words in the columns of values, and nothing that a row has. */
function annotates({ cells }: SampleRecord, { valueColumns, records }: Body): boolean {
  const said = [...cells.keys()].filter((column) => !NO_VALUE.test(cells[column]!));
  const overValues = said.filter((column) => valueColumns.includes(column));
  const isFresh = (at: number) =>
    !isValue(cells[at]) && !records.some((other) => other.cells !== cells && other.cells[at] === cells[at]);
  // One word among the ratings may be a slip.
  const hasNoIds = said.every((at) => overValues.includes(at) || isBracketed(cells[at]!));
  return valueColumns.length > 0 && (overValues.length > 1 || hasNoIds) && said.every(isFresh);
}

function underHeader({ cells, line }: SampleRecord, body: Body, top: SampleRecord[]): Top {
  const { width, profiles, records } = body;
  const below = top.filter((record) => record.line > line);
  const count = below.findIndex((record) => String(record.cells) === String(cells) || !annotates(record, body));
  const annotations = below.slice(0, count > MOST_ANNOTATIONS ? 0 : Math.max(0, count));
  // R leaves the column of row names unnamed.
  const lacksFirst =
    cells.length === width - 1 && profiles[width - 1]!.cells.length > 0 && profiles[0]!.distinct === records.length;
  return {
    header: lacksFirst ? ['', ...cells] : cells,
    firstLine: annotations.length > 0 ? below[count]!.line : line + 1,
    annotations,
  };
}

function describeBody({ records: all, width }: Sample): Body {
  const records = all.slice(Math.min(MOST_TITLE_ROWS, all.length >> 1)).slice(0, BODY_ROWS);
  const profiles = profileColumns(
    records.map(({ cells }) => cells),
    width,
  );
  const valueColumns = profiles
    .filter((profile) => profile.type !== 'text' && profile.type !== 'blank')
    .map(({ column }) => column);
  return { width, records, profiles, valueColumns };
}

/** Finds where the titles end and whether a header comes next. `hasHeader` overrides the second guess. */
export function findTop(sample: Sample, hasHeader?: boolean): Top {
  const body = describeBody(sample);
  const top = sample.records.slice(0, MOST_TITLE_ROWS);
  const first = top.find((record) => hasValues(record, body)) ?? top[0]!;
  if (hasHeader === false) return { firstLine: (top.find((record) => filled(record) > 1) ?? first).line };

  const remarks = sample.remarks.filter(({ line }) => line < first.line);
  // Below the first row, familiar words that come again are data: a person may be called Count.
  const fresh = top.filter((record) => record.line <= first.line || !resemblesRows(record, body));
  const named = [...remarks, ...fresh].map((record) => asNamedHeader(record, body)).find(Boolean);
  if (named) return underHeader(named, body, top);
  if (isWideHeader(first, body) || isNumberedHeader(first, body)) return underHeader(first, body, top);

  // Unfamiliar names: a full row of words above the first row that has values.
  const isFull = (record: SampleRecord) => filled(record) > body.width / 2 && record.cells.length >= body.width - 1;
  const full = top.filter((record) => record.line < first.line && isFull(record));
  const above = full.findLast(({ cells }) => shareOf(cells, isBracketed) < 0.5) ?? full.at(-1);
  const candidate = above ?? first;
  const mayBeHeader =
    above !== undefined ||
    (body.valueColumns.length === 0 && (countKnownNames(first.cells) > 0 || hasKnownTwins(first.cells)));
  return hasHeader || (mayBeHeader && !resemblesRows(candidate, body))
    ? underHeader(candidate, body, top)
    : { firstLine: candidate.line };
}
