import { InputError } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { checkDepth, fieldTooLong, LONGEST_FIELD } from '../../limits.ts';
import { type RecordVisitor, VALUE_SEPARATOR } from '../../roles/plan.ts';
import { SHORTEST_VECTOR } from '../../table/vectors.ts';
import { htmlToText } from '../platforms/html.ts';
import { postOf } from '../platforms/index.ts';
import { POST_COLUMNS } from '../platforms/platform.ts';
import { isObject, parseLine, parseLines } from './parse.ts';

/** The keys that lead to a value. A column is the first of several such paths that has one. */
export type Path = string[];

/** Objects that only wrap a post's own fields. */
const ENVELOPE = /^(tweet|post|record|object|commit|value|data|legacy|extended_tweet|note_tweet)$/;
const SAME_AS_TEXT = ['note_tweet.text', 'extended_tweet.full_text', 'full_text', 'text', 'content'];
/** The key under which a platform's record gains its plain columns. They come before its own fields of the same name. */
const PLAIN = '$plain';
/** As many as a sheet has: in a wide table, each is an item. */
const MOST_COLUMNS = 16_384;

function withPlain(record: unknown): unknown {
  if (!isObject(record)) return record;
  const post = postOf(record);
  if (post) record[PLAIN] = post;
  return record;
}

function cellAt(record: unknown, paths: Path[]): string {
  for (const path of paths) {
    let value = record;
    for (const key of path) value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
    if (typeof value === 'string' && path[0] === PLAIN) return value;
    // Of a post's languages, the first is the main one.
    const listed = Array.isArray(value) ? (path.at(-1) === 'langs' ? value.slice(0, 1) : value) : undefined;
    const cell: unknown = listed ? listed.filter((part) => typeof part !== 'object').join(VALUE_SEPARATOR) : value;
    if (typeof cell === 'object' || cell === undefined || cell === '') continue;
    const text = String(cell);
    return text.startsWith('<p>') ? htmlToText(text) : text;
  }
  return '';
}

const isEmbedding = (value: unknown) =>
  Array.isArray(value) &&
  value.length >= SHORTEST_VECTOR &&
  value.every(Number.isFinite) &&
  !value.every(Number.isInteger);

/** The columns that some records have, named by their paths less any envelope: `user.screen_name`. */
export function findColumns(lines: string): Map<string, Path[]> {
  const found = new Map<string, Path>();
  const vectors = new Map<string, Path>();
  function visit(value: unknown, path: Path, line: number): void {
    checkDepth(path.length, line);
    if (isObject(value)) for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key], line);
    else if (isEmbedding(value)) vectors.set(path.join('\0'), path);
    else if (
      value !== undefined &&
      (value === null ? path.length === 1 : path.length > 0) &&
      !(Array.isArray(value) && typeof value[0] !== 'string')
    )
      found.set(path.join('\0'), path);
  }
  lines.split('\n').forEach((line, at) => visit(withPlain(parseLine(line, at + 1)), [], at + 1));
  const bare = (path: Path, kept = /^$/) =>
    path.filter((key, at) => at === path.length - 1 || !ENVELOPE.test(key) || kept.test(key)).join('.');
  const textRank = (path: Path) => SAME_AS_TEXT.indexOf(bare(path, /_tweet$/));
  const columns = new Map<string, Path[]>();
  const hasPosts = found.has(`${PLAIN}\0text`);
  // The first reply may come after the sample.
  for (const name of POST_COLUMNS)
    if (found.has(`${PLAIN}\0${name}`) || (hasPosts && name === 'reply_to'))
      columns.set(name, name === 'reply_to' ? [[PLAIN, name], [name]] : [[PLAIN, name]]);
  const own = [...found.values()].filter(([key]) => key !== PLAIN);
  for (const path of [...own.sort((a, b) => a.length - b.length), ...vectors.values()]) {
    const name = textRank(path) >= 0 ? 'text' : bare(path);
    if (columns.size < MOST_COLUMNS || name === 'text') columns.set(name, [...(columns.get(name) ?? []), path]);
  }
  // A plain text has no rank, so it stays first.
  columns.get('text')?.sort((a, b) => textRank(a) - textRank(b));
  return columns;
}

/** Visits each line of a block as a row of cells. A column with no paths stays empty. */
export function forEachJsonRecord(
  { text, firstLine }: { text: string; firstLine: number },
  columns: Path[][],
  visitor: RecordVisitor,
  isWide = false,
): void {
  const hasPosts = columns.some(([path]) => path?.[0] === PLAIN);
  const known = isWide && new Set(columns.flat().map(([key]) => key));
  const lines = text.trimEnd().split('\n');
  const records = parseLines(lines);
  lines.forEach((written, at) => {
    if (!records && /^\s*($|#|\/\/|```)/.test(written)) return;
    const record = records?.[at] ?? parseLine(written, firstLine + at);
    if (hasPosts) withPlain(record);
    if (!isObject(record)) return visitor.broken(written, firstLine + at);
    const late = known && Object.keys(record).find((key) => !known.has(key) && typeof record[key] === 'number');
    if (late)
      throw new InputError(
        `Line ${firstLine + at} rates ${quote(late)}, which the first records lack. Save the file with one rating a record.`,
      );
    const cells = columns.map((paths) => cellAt(record, paths));
    if (written.length > LONGEST_FIELD / 2 && cells.some(({ length }) => length > LONGEST_FIELD))
      throw fieldTooLong(firstLine + at);
    visitor.record(cells, firstLine + at);
  });
}
