import { decodeHTML } from 'entities/decode';
import { InputError } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { checkDepth, fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { type RecordVisitor, VALUE_SEPARATOR } from '../../roles/plan.ts';

/** The keys that lead to a value. A column is the first of several such paths that has one. */
export type Path = string[];

/** A whole number too long for a double, or a string, which is passed over. */
const LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|,(?=\s*[\]}])/g;
/** Objects that only wrap a post's own fields. A repost has its text under the post that it repeats. */
const ENVELOPE = /^(tweet|post|record|object|commit|value|data|legacy|extended_tweet|note_tweet)$/;
const SAME_AS_TEXT = ['note_tweet.text', 'extended_tweet.full_text', 'full_text', 'text', 'content', 'reblog.content'];
/** As many as a sheet has: in a wide table, each is an item. */
const MOST_COLUMNS = 16_384;

/** Shorter text costs little to parse however deep it is. */
const UNCHECKED_LENGTH = 1 << 14;

/** Refuses deep nesting before the parser has built it, which takes fifty times the text's size. */
export function checkNesting(text: string, line: number): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const letter = text[at];
    if (letter === '"') while (++at < text.length && text[at] !== '"') at += +(text[at] === '\\');
    else if (letter === '[' || letter === '{') checkDepth(++depth, line);
    else if (letter === ']' || letter === '}') depth--;
    else if (letter === '\n') line++;
  }
}

function parseStrictly(line: string): unknown {
  try {
    const hasLongNumber = /[:,[]\s*-?\d{16}/.test(line);
    return JSON.parse(
      hasLongNumber ? line.replace(LONG_NUMBER, (whole, digits?: string) => (digits ? `"${digits}"` : whole)) : line,
    );
  } catch {
    return undefined;
  }
}

/** Also takes what Python writes for a missing number, and a comma before a closing bracket. */
export function parseJson(text: string): unknown {
  const mend = (whole: string) => (whole[0] === '"' ? whole : whole[0] === ',' ? '' : 'null');
  return parseStrictly(text) ?? (text.trim() ? parseStrictly(text.replace(LOOSE, mend)) : undefined);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A Reddit submission's text begins with its title. What was deleted there is only a word in brackets. */
function parseRecord(line: string): unknown {
  const record = parseJson(line.endsWith(',') ? line.slice(0, -1) : line);
  if (!isObject(record) || !('subreddit' in record || 'selftext' in record)) return record;
  for (const key of ['author', 'body', 'selftext'])
    if (record[key] === '[deleted]' || record[key] === '[removed]') record[key] = '';
  if (typeof record.title === 'string') record.selftext = `${record.title}\n${record.selftext ?? ''}`.trim();
  return record;
}

/** Mastodon gives a post as HTML. */
function toPlain(text: string): string {
  return text.startsWith('<p>')
    ? decodeHTML(text.replace(/<br ?\/?>|<\/p>(?=.)/g, '\n').replace(/<[^<>]*>/g, ''))
    : text;
}

function cellAt(record: unknown, paths: Path[]): string {
  for (const path of paths) {
    const value = path.reduce(
      (inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
      record,
    );
    // Of a post's languages, the first is the main one.
    const listed = Array.isArray(value) ? (path.at(-1) === 'langs' ? value.slice(0, 1) : value) : undefined;
    const cell: unknown = listed ? listed.filter((part) => typeof part !== 'object').join(VALUE_SEPARATOR) : value;
    if (typeof cell !== 'object' && cell !== undefined && cell !== '') return toPlain(String(cell));
  }
  return '';
}

/** The columns that some records have, named by their paths less any envelope: `user.screen_name`. */
export function findColumns(lines: string): Map<string, Path[]> {
  const found = new Map<string, Path>();
  function visit(value: unknown, path: Path, line: number): void {
    checkDepth(path.length, line);
    if (isObject(value)) for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key], line);
    else if (
      (value === null ? path.length === 1 : path.length > 0) &&
      !(Array.isArray(value) && typeof value[0] !== 'string')
    )
      found.set(path.join('\0'), path);
  }
  lines.split('\n').forEach((line, at) => visit(parseRecord(line), [], at + 1));
  const bare = (path: Path, kept = /^$/) =>
    path.filter((key, at) => at === path.length - 1 || !ENVELOPE.test(key) || kept.test(key)).join('.');
  const textRank = (path: Path) => SAME_AS_TEXT.indexOf(bare(path, /_tweet$/));
  const columns = new Map<string, Path[]>();
  for (const path of [...found.values()].sort((a, b) => a.length - b.length)) {
    const name = textRank(path) >= 0 ? 'text' : bare(path);
    if (columns.size < MOST_COLUMNS || name === 'text') columns.set(name, [...(columns.get(name) ?? []), path]);
  }
  const texts = columns.get('text');
  // The first long post may come after the sample.
  if (texts) texts.sort((a, b) => textRank(a) - textRank(b)).unshift(['extended_tweet', 'full_text']);
  return columns;
}

/** Visits each line of a block as a row of cells. A column with no paths stays empty. */
export function forEachJsonRecord(
  { text, firstLine }: { text: string; firstLine: number },
  columns: Path[][],
  visitor: RecordVisitor,
  isWide = false,
): void {
  const known = isWide && new Set(columns.flat().map(([key]) => key));
  text.split('\n').forEach((written, at) => {
    if (/^\s*($|#|\/\/|```)/.test(written)) return;
    if (written.length > UNCHECKED_LENGTH) checkNesting(written, firstLine + at);
    const record = parseRecord(written);
    if (!isObject(record)) return visitor.broken(written, firstLine + at);
    const late = known && Object.keys(record).find((key) => !known.has(key) && typeof record[key] === 'number');
    if (late)
      throw new InputError(
        `Line ${firstLine + at} rates ${quote(late)}, which the first records lack. Save the file with one rating a record.`,
      );
    const cells = columns.map((paths) => cellAt(record, paths));
    if (cells.some(({ length }) => length > LONGEST_FIELD)) throw fieldTooLong(firstLine + at);
    visitor.record(cells, firstLine + at);
  });
}
