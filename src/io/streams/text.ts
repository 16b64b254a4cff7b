import { InputError } from '../../core/errors.ts';
import { LONGEST_FIRST_LINE } from '../limits.ts';
import type { Note } from '../options.ts';
import { type Bytes, type Chunk, decompress, EXPECTED } from './bytes.ts';
import { decoderFor, detectEncoding, noteEncoding } from './encoding.ts';

/** How much of the file names its encoding. */
const HEAD_BYTES = 4 << 20;
export const LARGE_BYTES = 10_000_000;
export const SAMPLE_BYTES = 1 << 18;
export const GLANCE_BYTES = 1 << 16;
/** Short enough that the strings made from it are born, and freed, in the engine's young generation. */
const PIECE_BYTES = 1 << 16;

export interface TextOptions {
  encoding?: string;
  /** Only a rough idea of the contents is wanted. */
  isGlance?: boolean;
}

export interface TextFile {
  /** What each line is, if a format made the text: cells with `CELLS` between them, or a JSON record. */
  lines?: 'cells' | 'json';
  /** Where the format itself has the columns' names and the number of rows. */
  header?: string[];
  rows?: number;
  encoding: string;
  /** What was decided in turning the file into this text. */
  notes?: Note[];
  /** The first or second line, if it is too long for the sample ever to reach its end. */
  overlongLine?: number;
  /** The start of the text, ending at a line end. */
  sample: string;
  /** Whether the text is long enough to repay starting workers. */
  large: boolean;
  /** The whole text, with `\n` for every kind of line end. */
  pieces: AsyncIterable<string>;
  /** Says that only these columns are needed, to a format that can skip the others, and which is the time. */
  select?(columns: number[], time?: number): void;
  /** The same text from its start, where that is cheap. */
  again?(): AsyncIterable<string>;
  fractionRead(): number;
  close(): void;
}

function refuseAllButText(sample: string): void {
  if (sample.trim() === '') throw new InputError(`The file is empty. ${EXPECTED}`);
  const start = sample.slice(0, 4096);
  // oxlint-disable-next-line no-control-regex
  if ((start.match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0) > 2 + start.length / 100) {
    throw new InputError(`This is not a text file. ${EXPECTED}`);
  }
}

export async function* decode(chunks: AsyncIterable<Chunk>, encoding: string): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  let held = ''; // A final \r may be the first half of \r\n.
  for await (const bytes of chunks) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const text = held + decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
      held = text.endsWith('\r') ? '\r' : '';
      yield unifyLineEnds(held ? text.slice(0, -1) : text);
    }
  }
  yield unifyLineEnds(held + decoder.decode());
}

/** A file's text, with no look at what it holds. */
export const textPieces = (bytes: Bytes, encoding = 'utf-8') => decode(decompress(bytes).chunks, encoding);

/** At least `wanted` bytes, and more while no line has ended. */
async function readHead(chunks: AsyncGenerator<Chunk>, wanted: number): Promise<Chunk> {
  const parts: Chunk[] = [];
  let length = 0;
  let hasLineEnd = false;
  for (let next; length < (hasLineEnd ? wanted : HEAD_BYTES) && !(next = await chunks.next()).done;) {
    parts.push(next.value);
    length += next.value.length;
    hasLineEnd ||= next.value.includes(10);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function findOverlongLine(head: Chunk): number | undefined {
  for (let line = 1, start = 0; line <= 2; line++) {
    const ends = [head.indexOf(10, start), head.indexOf(13, start)].filter((end) => end >= 0);
    const end = Math.min(head.length, ...ends);
    if (end - start > LONGEST_FIRST_LINE) return line;
    start = end + (head[end] === 13 && head[end + 1] === 10 ? 2 : 1);
  }
  return undefined;
}

/** Opens a file, gzipped or not, as a stream of text. `checkHead` may refuse it by its first bytes. */
export async function openText(
  bytes: Bytes,
  { encoding: named, isGlance }: TextOptions,
  checkHead: (head: Chunk) => void,
): Promise<TextFile> {
  const { chunks, fractionRead } = decompress(bytes);
  const close = () => void chunks.return(undefined);
  const head = await readHead(chunks, isGlance ? SAMPLE_BYTES : HEAD_BYTES);
  checkHead(head);
  const { encoding } = decoderFor(named ?? (await detectEncoding(isGlance ? head.subarray(0, GLANCE_BYTES) : head)));

  // A wide sheet's lines can be very long.
  const sampleBytes = Math.max(isGlance ? GLANCE_BYTES : SAMPLE_BYTES, 4 * head.indexOf(10));
  const start = unifyLineEnds(decoderFor(encoding).decode(head.subarray(0, sampleBytes), { stream: true }));
  const sample = head.length <= sampleBytes ? start : start.slice(0, start.lastIndexOf('\n') + 1) || start;
  refuseAllButText(sample);

  let unpacked = head.length;
  let decoded = 0;
  async function* all(): AsyncGenerator<Chunk> {
    for (let chunk: Chunk | undefined = head; chunk; chunk = (await chunks.next()).value) {
      if (chunk !== head) unpacked += chunk.length;
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = chunk.subarray(at, at + PIECE_BYTES);
        decoded += piece.length;
        yield piece;
      }
    }
  }
  return {
    encoding,
    notes: noteEncoding(head, encoding, !!named),
    overlongLine: findOverlongLine(head),
    sample,
    large: head.length / fractionRead() > LARGE_BYTES,
    pieces: decode(all(), encoding),
    fractionRead: () => (fractionRead() * decoded) / unpacked,
    again: isGlance ? undefined : () => textPieces(bytes, encoding),
    close,
  };
}

function unifyLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
}
