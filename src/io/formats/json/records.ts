import { InputError } from '../../../core/errors.ts';
import type { TextFile } from '../../streams/text.ts';
import { cutBlocks } from '../delimited/blocks.ts';
import { defineFormat } from '../format.ts';
import { checkNesting, isObject, parseJson } from './fields.ts';
import { flatten, nestedKey } from './nested.ts';
import { WRAPPERS } from './shapes.ts';
import { Splitter } from './splitter.ts';
import { wholeToLines } from './whole.ts';

interface Lines {
  sample: string;
  pieces: AsyncIterable<string>;
  again?: TextFile['again'];
}

const SAMPLE_RECORDS = 1000;
/** Comments and code fences; and Twitter's archive is a script that assigns the array. */
const PREAMBLE = /^(\s*(#|\/\/|```).*\n)*\s*(window\.[\w.]+\s*=\s*)?/;
/** Arrays of arrays or of strings, and pandas' layouts "split" and "columns". */
const ARRAYS =
  /^\s*(\{\s*"columns"\s*:\s*\[|\{\s*"[^"]*"\s*:\s*\{\s*"\d+"\s*:|\[\s*\[|\[\s*"([^"\\]|\\.)*"\s*[,\]]\s*("|$))/;

/** Whether the records can only be found with all of the file at hand. */
function needsWhole(sample: string, isLarge = false): boolean {
  const start = sample.slice(0, 4096);
  if (/[\]}][ \t]*\n\s*[[{]/.test(sample)) return false;
  if (ARRAYS.test(start)) return true;
  if (!/^\s*\{\s*"/.test(start)) return false;
  const { wholes, bulk } = survey(sample);
  const key = wrapperKey(sample);
  // After a list of an unknown name there may come another that matters more.
  return wholes <= 1 && !(key && (WRAPPERS.test(key) || (isLarge && bulk.size === 1)));
}

const looksLikeJson = (sample: string) =>
  needsWhole(sample) || /^(\[\s*)?\{\s*"/.test(sample.slice(0, 4096).replace(PREAMBLE, ''));

function survey(sample: string): Splitter {
  const splitter = new Splitter('*');
  splitter.take(sample);
  return splitter;
}

/** The key of the array that holds the records, if the outermost objects only wrap them. */
function wrapperKey(sample: string): string | undefined {
  const { wholes, bulk: bulks } = survey(sample);
  const [key, bulk = 0] = [...bulks].sort((a, b) => b[1] - a[1])[0] ?? [];
  const known = [...bulks.keys()].find((name) => WRAPPERS.test(name));
  if (wholes <= 1) return bulk > sample.length / 4 ? (known ?? key) : undefined;
  // Each of many records may have a list of its own, which then wraps nothing.
  return known && !nestedKey(sample) && bulks.get(known)! > sample.length / 4 ? known : undefined;
}

/** The same records, one a line. JSON Lines passes through as it is, so that a damaged line costs only itself. */
function splitRecords(lines: Lines): Lines {
  const { sample, pieces } = lines;
  const key = wrapperKey(sample);
  if (!key && /^\{.*\}[ \t,]*(\n|$)/.test(sample.replace(PREAMBLE, ''))) return lines;
  async function* split(): AsyncGenerator<string> {
    const splitter = new Splitter(key);
    for await (const piece of pieces) yield splitter.take(piece);
    if (splitter.isInside) throw new InputError('The JSON file is cut off. Save or download it again.');
  }
  return { sample: new Splitter(key).take(sample), pieces: split() };
}

/** Twitter's second API gives authors as numbers, and lists their names apart. */
async function* noteUsers(pieces: AsyncIterable<string>, usernames: Map<string, string>): AsyncGenerator<string> {
  const included = new Splitter('includes', '{{[');
  for await (const piece of pieces) {
    for (const user of included.take(piece).split('\n').map(parseJson)) {
      if (isObject(user) && typeof user.username === 'string') usernames.set(String(user.id), user.username);
    }
    yield piece;
  }
}

/** A record for each rating or link, where a record lists several. */
function flattenRecords(lines: Lines): Lines {
  const { sample, pieces } = lines;
  const key = nestedKey(sample);
  if (!key) return lines;
  async function* flattened(): AsyncGenerator<string> {
    for await (const { text } of cutBlocks(pieces, { delimiter: ',', width: 0, json: [] })) yield flatten(text, key!);
  }
  return { sample: flatten(sample, key), pieces: flattened() };
}

async function readWhole(pieces: AsyncIterable<string>): Promise<Lines> {
  const lines = await wholeToLines(pieces);
  async function* stream(): AsyncGenerator<string> {
    for (let at = 0; at < lines.length; at += SAMPLE_RECORDS) yield lines.slice(at, at + SAMPLE_RECORDS).join('');
  }
  return { sample: lines.slice(0, SAMPLE_RECORDS).join(''), pieces: stream() };
}

/** Any JSON file's records, one a line. `usernames` fills as the pieces are read. */
async function toTable(file: TextFile): Promise<TextFile> {
  const { sample, large, again } = file;
  const usernames = new Map<string, string>();
  const pieces = sample.includes('"author_id"') ? noteUsers(file.pieces, usernames) : file.pieces;
  const isWhole = needsWhole(sample, large);
  if (isWhole) checkNesting(sample, 1);
  const records = isWhole ? await readWhole(pieces) : splitRecords({ sample, pieces, again });
  return { ...file, again: undefined, ...flattenRecords(records), lines: 'json', usernames };
}

export const json = defineFormat({ name: 'JSON', mark: looksLikeJson, toTable });
