import { InputError } from '../../core/errors.ts';
import type { Kind } from '../roles/plan.ts';
import type { Format } from './format.ts';
import { type FormatName, FORMATS } from './index.ts';

/** How much of a file a `magic` sees, and how much of its text a `mark` that is a pattern. */
export const MAGIC_BYTES = 300;
const MARK_LENGTH = 8192;

type KnownBy<Key extends string, Among> = Extract<Among, Record<Key, unknown>>;

/** The first format whose `key` fits. One that cannot be read is refused here. */
function detect<Key extends 'magic' | 'entry' | 'mark'>(key: Key, fits: (format: KnownBy<Key, Format>) => boolean) {
  const found = FORMATS.find((format) => key in format && fits(format as KnownBy<Key, Format>));
  if (found && 'refusal' in found) throw new InputError(found.refusal);
  return found as (KnownBy<Key, Format> & { name: FormatName }) | undefined;
}

export const formatOfBytes = (head: Uint8Array) =>
  detect('magic', ({ magic }) => magic.test(String.fromCharCode(...head.subarray(0, MAGIC_BYTES))));

export const formatOfArchive = (files: Map<string, unknown>) => detect('entry', ({ entry }) => files.has(entry));

export const formatOfText = (sample: string, as?: Kind) =>
  detect('mark', ({ mark }) => (mark instanceof RegExp ? mark.test(sample.slice(0, MARK_LENGTH)) : mark(sample, as)));

export const needsSeeking = (path: string) =>
  ['zip', ...FORMATS.flatMap((format) => ('extensions' in format ? format.extensions : []))].some((extension) =>
    path.toLowerCase().endsWith(`.${extension}`),
  );
