import { InputError } from '../../../core/errors.ts';
import type { TextFile } from '../../streams/text.ts';
import { defineFormat } from '../format.ts';
import { PLATFORMS } from '../platforms/index.ts';
import { holdsPostsOf, threaded } from '../platforms/threads.ts';
import { isPage, mayHaveIncludes, withIncludes } from '../platforms/twitter-includes.ts';
import { withLateFields } from './late-fields.ts';
import { type Lines, pipe, pipeAhead, type Stage, wholeLines } from './lines.ts';
import { flatten, nestedKey } from './nested.ts';
import { checkNesting } from './parse.ts';
import { WRAPPERS } from './shapes.ts';
import { ANY_DEPTH, Splitter } from './splitter.ts';
import { wholeToLines } from './whole.ts';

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

const splitting = (key?: string, nesting?: string): Stage =>
  async function* (pieces) {
    const splitter = new Splitter(key, nesting);
    for await (const piece of pieces) yield splitter.take(piece);
    if (splitter.isInside) throw new InputError('The JSON file is cut off. Save or download it again.');
  };

/** The same records, one a line. JSON Lines passes through as it is, so that a damaged line costs only itself. */
async function splitRecords(file: Lines): Promise<Lines> {
  const { sample } = file;
  const key = isPage(sample) ? 'data' : wrapperKey(sample);
  const isSplit = !key && /^\{.*\}[ \t,]*(\n|$)/.test(sample.replace(PREAMBLE, ''));
  const split: Stage = isSplit ? (pieces) => pieces : splitting(key);
  if (mayHaveIncludes(sample)) return pipeAhead(file, (pieces) => withIncludes(pieces, split));
  return isSplit ? file : pipe(file, split, new Splitter(key).take(sample));
}

/** A record for each rating or link, where a record lists several. */
function flattenRecords(lines: Lines): Lines {
  const key = nestedKey(lines.sample);
  if (!key) return lines;
  const flattening: Stage = async function* (pieces) {
    for await (const text of wholeLines(pieces)) yield flatten(text, key);
  };
  return pipe(lines, flattening, flatten(lines.sample, key));
}

async function readWhole({ sample, pieces }: Lines): Promise<Lines> {
  checkNesting(sample, 1);
  const lines = await wholeToLines(pieces);
  async function* again(): AsyncGenerator<string> {
    for (let at = 0; at < lines.length; at += SAMPLE_RECORDS) yield lines.slice(at, at + SAMPLE_RECORDS).join('');
  }
  return { sample: lines.slice(0, SAMPLE_RECORDS).join(''), pieces: again(), again };
}

/** The posts of a platform's export that keeps them in lists of a known name, however deep those lie. */
async function listedPosts(file: Lines): Promise<Lines | undefined> {
  for (const platform of PLATFORMS) {
    if (!platform.lists?.mark.test(file.sample)) continue;
    const lines = await pipeAhead(file, splitting(platform.lists.key, ANY_DEPTH));
    if (holdsPostsOf(platform, lines.sample)) return threaded(await withLateFields(lines), platform);
  }
  return undefined;
}

async function findRecords(file: TextFile): Promise<Lines> {
  const lines = await (needsWhole(file.sample, file.large) && !isPage(file.sample)
    ? readWhole(file)
    : splitRecords(file));
  const platform = PLATFORMS.find((one) => one.thread && holdsPostsOf(one, lines.sample));
  return platform ? threaded(await withLateFields(lines), platform) : withLateFields(flattenRecords(lines));
}

/** Any JSON file's records, one a line. */
async function toTable(file: TextFile): Promise<TextFile> {
  const { sample, pieces } = (await listedPosts(file)) ?? (await findRecords(file));
  return { ...file, lines: 'json', sample, pieces, again: undefined };
}

export const json = defineFormat({ name: 'JSON', mark: looksLikeJson, toTable });
