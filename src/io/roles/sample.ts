import { takeBlock } from '../formats/delimited/blocks.ts';
import { blockHeading, forEachRecord, isBlank, isComment, isRemark } from '../formats/delimited/records.ts';
import { findColumns, forEachJsonRecord, type Path } from '../formats/json/fields.ts';
import { holdBaskets } from './layouts/lists.ts';
import { countKnownNames, suits } from './names.ts';
import { CELLS, DELIMITERS, type Kind, NO_DELIMITER, ONE_COLUMN, PROFILED_ROWS } from './plan.ts';

export interface SampleRecord {
  cells: string[];
  line: number;
}

/** The start of a file, split by one delimiter. */
export interface Sample {
  delimiter: string;
  /** Neither blank nor remarks nor block headings. Cells are trimmed. */
  records: SampleRecord[];
  remarks: SampleRecord[];
  /** Whether lines such as `17:` come before the first record. */
  hasHeadings: boolean;
  /** The most common number of fields, and the share of records that have it. */
  width: number;
  regularity: number;
}

const SEPARATOR_LINE = /^"?sep=(.)"?[ \t;,]*\n/i;
/** Enough to tell delimiters apart. */
const TRIAL_LENGTH = 1 << 15;
const TRIAL_LINES = 600;
/** Where no delimiter gives this share of the lines one width, as in baskets, widths say little. */
const IRREGULAR = 0.7;
const MOST_SAMPLE_CELLS = 2_000_000;

/** The text up to the end of so many lines, not counting blank ones and comments. */
function firstLines(text: string, count: number): string {
  let end = 0;
  while (count > 0) {
    if (!'\n#%'.includes(text[end] ?? '\n')) count--;
    end = text.indexOf('\n', end) + 1;
    if (end === 0) return text;
  }
  return text.slice(0, end);
}

function split(text: string, delimiter: string): Sample {
  const sample: Sample = { delimiter, records: [], remarks: [], hasHeadings: false, width: 1, regularity: 0 };
  const widths = new Map<number, number>();
  let broken = 0;
  forEachRecord(
    takeBlock(`${text}\n`, 1, { delimiter, width: 0 }, true).block,
    { delimiter },
    {
      record(padded, line) {
        const cells = padded.map((cell) => cell.trim());
        if (isBlank(cells)) return;
        if (delimiter === CELLS ? isComment(cells, { delimiter, width: 0 }) : isRemark(cells[0]!))
          sample.remarks.push({ cells, line });
        else if (blockHeading(cells) !== undefined) sample.hasHeadings ||= sample.records.length === 0;
        else {
          sample.records.push({ cells, line });
          if (cells.length > 1) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
        }
      },
      broken: () => broken++,
    },
  );
  const [width, count] = [...widths].sort((a, b) => b[1] - a[1])[0] ?? [1, 0];
  return { ...sample, width, regularity: count / (sample.records.length + broken || 1) };
}

function guessDelimiter(text: string): string {
  const start = firstLines(
    text.slice(0, text.indexOf('\n', Math.max(TRIAL_LENGTH, 3 * text.indexOf('\n'))) + 1) || text,
    TRIAL_LINES,
  );
  // A quote after a space does not open a field, unless the space is part of the delimiter.
  const padded = [', ', '; '].filter((delimiter) => start.includes(`${delimiter}"`));
  const present = Object.values(DELIMITERS).filter((delimiter) => start.includes(delimiter));
  const trials = [...padded, ...present].map((delimiter) => split(start, delimiter));
  const best = Math.max(0, ...trials.map(({ regularity }) => regularity));
  if (best === 0) return DELIMITERS.tab;
  // Spaces and commas also occur inside cells, so regularity alone does not settle it.
  const merit = ({ delimiter, records, width }: Sample) =>
    (records
      .slice(0, 30)
      .some(
        ({ cells }) =>
          cells.length === width && countKnownNames(cells) > (delimiter === ' ' ? Math.max(1, width / 2) : 1),
      )
      ? 8
      : 0) +
    (delimiter === ' ' ? 0 : 4) +
    (delimiter === '\t' || delimiter.length > 1 ? 2 : 0) +
    (1 - 1 / width);
  const splitsMost = ({ records }: Sample) =>
    records.filter(({ cells }) => cells.length > 1).length > records.length / 2;
  const near = trials.filter((trial) => trial.regularity >= 0.8 * best || (best < IRREGULAR && splitsMost(trial)));
  return near.reduce((a, b) => (merit(b) > merit(a) ? b : a)).delimiter;
}

/** Splits the start of a file by the named delimiter, else the one that a `sep=` line names, else the best fit. */
export function splitSample(text: string, named: string | undefined, as: Kind | undefined): Sample {
  const body = firstLines(text, 2 * PROFILED_ROWS).replace(SEPARATOR_LINE, '\n');
  const stated = named ?? SEPARATOR_LINE.exec(text)?.[1];
  const mayBePosts = !stated && (as ?? 'posts') === 'posts';
  const firstLine = /\S.*/.exec(body)?.[0] ?? '';
  if (mayBePosts && /^"?[\p{L}_ ]+"?$/u.test(firstLine) && suits(firstLine, 'text')) return split(body, ONE_COLUMN);
  const sample = split(body, stated ?? guessDelimiter(body));
  // Spaces never part the columns of posts.
  return mayBePosts && ((as && sample.delimiter === ' ') || isProse(body, sample)) ? split(body, NO_DELIMITER) : sample;
}

/** The number of columns up to the first empty one, if few rows have anything beyond it. */
function tableWidth(records: SampleRecord[]): number {
  const filled: number[] = [];
  for (const { cells } of records) cells.forEach((cell, at) => (filled[at] = (filled[at] ?? 0) + +(cell !== '')));
  const gap = filled.indexOf(0, 2);
  const isAside = gap > 0 && records.filter(({ cells }) => !isBlank(cells.slice(gap))).length < records.length / 2;
  return isAside ? gap : filled.length;
}

/** The rows of a sheet or a Parquet file, all of one width. */
export function splitCells(
  text: string,
  header: string[] | undefined,
  named: string | undefined,
  as: Kind | undefined,
): Sample {
  // A spreadsheet that failed to split a CSV file has each of its lines in the first column.
  const unsplit = header || text.includes(CELLS) ? undefined : splitSample(text, named, as);
  if (unsplit && unsplit.width > 1) return unsplit;
  const sample = split(text, CELLS);
  const width = header?.length ?? tableWidth(sample.records);
  const records = sample.records
    .slice(0, MOST_SAMPLE_CELLS / width)
    .map(({ cells, line }) => ({ cells: Array.from({ length: width }, (_, at) => cells[at] ?? ''), line }));
  return { ...sample, records: records.filter(({ cells }) => !isBlank(cells)), width };
}

/** JSON Lines as a table, with a column for each field that the sample has. */
export function splitJson(text: string): Sample & { header: string[]; json: Path[][] } {
  const columns = findColumns(text);
  const records: SampleRecord[] = [];
  const json: Path[][] = [...columns.values()];
  forEachJsonRecord({ text, firstLine: 1 }, json, {
    record: (cells, line) => records.push({ cells, line }),
    broken() {},
  });
  return {
    delimiter: ',',
    records,
    remarks: [],
    hasHeadings: false,
    width: json.length,
    regularity: 1,
    header: [...columns.keys()],
    json,
  };
}

/** Whether the lines are sentences, in which spaces and commas part no columns. */
function isProse(text: string, { records, delimiter }: Sample): boolean {
  const lines = text.split('\n').filter((line) => line.trim());
  const most = (test: (line: string) => boolean, share: number) => lines.filter(test).length > share * lines.length;
  const isNames = (cells: string[]) =>
    countKnownNames(cells) > Math.max(1, delimiter === ' ' ? cells.length - 1 : 1) &&
    cells.every((cell) => cell.length < 30);
  if (records.slice(0, delimiter === ' ' ? 1 : 30).some(({ cells }) => isNames(cells))) return false;
  // In a sentence, a comma or a semicolon has a word before it and a space after it.
  const isTable =
    delimiter === ' '
      ? most((line) => /(^| )[\d.-]+ .* [\d.-]+$|^\S+ \S+ [\d.-]+$/.test(line), 0.5)
      : most((line) => /\t|::|\||[,;]\S|^[^ ]*[,;] [^ ]*[,;]|^[\d-]+[,;]|[,;] [\d.-]+([,;]|$)/.test(line), 0.6);
  if (isTable || (delimiter !== ' ' && holdBaskets(records.map(({ cells }) => cells)))) return false;
  return most((line) => /\p{L} \p{Ll}\S* \p{Ll}/u.test(line), 0.5);
}
