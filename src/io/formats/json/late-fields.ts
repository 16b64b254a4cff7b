import { isInputError } from '../../../core/errors.ts';
import { escapePattern } from '../../../core/text.ts';
import { type Lines, wholeLines } from './lines.ts';

/** How far into a file new fields are looked for, in letters. */
const SEARCHED_LENGTH = 256_000_000;
/** With more keys than this, they are ids and not the names of fields. */
const MOST_KEYS = 1000;
const MOST_ADDED_LENGTH = 1 << 20;
/** The end of a key whose value is neither null nor an empty list. */
const FILLED = String.raw`"\s*:(?!\s*(?:null|\[\s*\]))`;
const KEY = new RegExp(String.raw`[{,]\s*"((?:[^"\\\n]|\\.){1,200})${FILLED}`, 'g');

/** Finds the end of any other key. It starts at the colon, so the rest of the text is passed over quickly. */
function otherThan(keys: Set<string>): RegExp {
  const known = Array.from(keys, escapePattern).join('|');
  return new RegExp(String.raw`${FILLED}(?<!(?:\\|"(?:${known}))"\s*:)`);
}

const keysOf = (text: string) => Array.from(text.matchAll(KEY), ([, key]) => key!);

/** The first record to have each key that is not among `keys`. */
async function* novelRecords(pieces: AsyncIterable<string>, keys: Set<string>): AsyncGenerator<string> {
  let isNew = otherThan(keys);
  let searched = 0;
  for await (const text of wholeLines(pieces)) {
    for (const line of isNew.test(text) ? text.split('\n') : []) {
      if (!isNew.test(line)) continue;
      const { size } = keys;
      for (const key of keysOf(line)) keys.add(key);
      if (keys.size > MOST_KEYS) return;
      if (keys.size === size) continue;
      isNew = otherThan(keys);
      yield line;
    }
    if ((searched += text.length) > SEARCHED_LENGTH) return;
  }
}

/** Adds to the sample a record with each field that it lacks. Such a field is then a column. */
export async function withLateFields(lines: Lines): Promise<Lines> {
  const { sample, again } = lines;
  const keys = new Set(keysOf(sample));
  if (!again || keys.size > MOST_KEYS) return lines;
  let added = '';
  try {
    for await (const record of novelRecords(again(), keys)) {
      if (added.length + record.length > MOST_ADDED_LENGTH) break;
      added += `${record}\n`;
    }
  } catch (error) {
    // The reading itself meets the same fault, and says where.
    if (!isInputError(error)) throw error;
  }
  return added ? { ...lines, sample: `${sample.trimEnd()}\n${added}` } : lines;
}
