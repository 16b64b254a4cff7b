import { InputError, isInputError } from '../../core/errors.ts';
import { MOST_BYTES, tooManyBytes, TRIAL } from '../limits.ts';

export type Chunk = Uint8Array<ArrayBuffer>;

/** A file on disk or in an archive, which can be read from its start any number of times. */
export interface Bytes {
  size: number;
  chunks(): AsyncGenerator<Chunk>;
  /** The last bytes, where they can be had without reading the rest. */
  tail?(length: number): Promise<Chunk>;
}

/** Bytes as they are read, and how far into the file that is. */
export interface ByteStream {
  chunks: AsyncGenerator<Chunk>;
  fractionRead(): number;
}

const READ_BYTES = 1 << 20;
/** Gzip can unpack to a thousand times its size, and a browser unpacks all that it is given at once. */
const PACKED_BYTES = 1 << 15;
/** Deflate's best: 258 bytes for two bits. */
const HIGHEST_RATIO = 1032;
/** The most packed bytes that wait in the stream's buffers. */
const LAG_BYTES = 4 * PACKED_BYTES;

export const EXPECTED =
  'Expected a table as CSV or other text, Excel, Parquet or JSON, or a graph file, plain or zipped.';

/** What a library threw about a file, in words for its owner. */
export function damaged(what: string, cause?: unknown): InputError {
  if (isInputError(cause)) return cause;
  return new InputError(`The ${what} is cut off or damaged. Save or download it again.`, { cause });
}

export async function readSlice(file: Blob, start: number, end: number): Promise<Chunk> {
  try {
    return new Uint8Array(await file.slice(start, end).arrayBuffer());
  } catch (cause) {
    throw new InputError('The file could not be read to its end. Save or download it again.', { cause });
  }
}

export function bytesOf(file: Blob): Bytes {
  return {
    size: file.size,
    tail: (length) => readSlice(file, file.size - length, file.size),
    async *chunks() {
      for (let at = 0; at < file.size; at += READ_BYTES) yield readSlice(file, at, at + READ_BYTES);
    },
  };
}

/** What comes out of a stream while `feeding` fills it. A failure of either ends both. */
export async function* drain(
  stream: ReadableStream<Chunk>,
  feeding: Promise<unknown>,
  explain: (error: Error) => Error,
): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  const stop = () => void reader.cancel().catch(() => {});
  feeding.catch(stop);
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
    await feeding;
  } catch (cause) {
    throw explain(cause as Error);
  } finally {
    stop();
  }
}

/** Unpacks gzip. `onTaken` is told of the packed bytes as they go in, which is a little before their contents come out. */
function gunzip(first: Chunk, rest: AsyncGenerator<Chunk>, onTaken: (length: number) => void): AsyncGenerator<Chunk> {
  const { readable, writable } = new DecompressionStream('gzip');
  async function feed() {
    const writer = writable.getWriter();
    try {
      for (let chunk: Chunk | undefined = first; chunk; chunk = (await rest.next()).value) {
        for (let at = 0; at < chunk.length; at += PACKED_BYTES) {
          const part = chunk.subarray(at, at + PACKED_BYTES);
          onTaken(part.length);
          await writer.write(part);
        }
      }
      await writer.close();
    } finally {
      await rest.return(undefined);
    }
  }
  return drain(readable, feed(), (cause) => damaged('gzip archive', cause));
}

/** Gzip ends with its unpacked size modulo 2³² (RFC 1952, ISIZE). Of the sizes that fit, this is the nearest to `estimate`. */
function nearestSize(stated: number | undefined, estimate: number): number {
  return stated === undefined ? estimate : stated + 2 ** 32 * Math.max(0, Math.round((estimate - stated) / 2 ** 32));
}

/** Refuses gzip that will pass the limit, by unpacking its start and keeping none of it. Most files are cleared at once. */
async function refuseHugeGzip({ size, chunks }: Bytes, stated: number | undefined): Promise<void> {
  if (size * HIGHEST_RATIO <= MOST_BYTES) return;
  const stored = chunks();
  let taken = 0;
  let given = 0;
  for await (const chunk of gunzip((await stored.next()).value, stored, (length) => (taken += length))) {
    given += chunk.length;
    if (taken > LAG_BYTES && (given * size) / (taken - LAG_BYTES) < MOST_BYTES) return;
    if (given < TRIAL * MOST_BYTES) continue;
    if (nearestSize(stated, (given * size) / taken) > MOST_BYTES) throw tooManyBytes();
    return;
  }
}

/** A file's contents, unpacked if it is gzipped. */
export function decompress(bytes: Bytes): ByteStream {
  const { size } = bytes;
  if (size > MOST_BYTES) throw tooManyBytes();
  let taken = 0;
  let given = 0;
  let stated: number | undefined;

  async function* read(): AsyncGenerator<Chunk> {
    const stored = bytes.chunks();
    try {
      const first: Chunk | undefined = (await stored.next()).value;
      if (first?.[0] === 0x1f && first[1] === 0x8b) {
        if (bytes.tail && size >= 4) stated = new DataView((await bytes.tail(4)).buffer).getUint32(0, true);
        await refuseHugeGzip(bytes, stated);
        for await (const chunk of gunzip(first, stored, (length) => (taken += length))) {
          if ((given += chunk.length) > MOST_BYTES) throw tooManyBytes();
          yield chunk;
        }
        return;
      }
      for (let chunk = first; chunk; chunk = (await stored.next()).value) {
        taken += chunk.length;
        yield chunk;
      }
    } finally {
      await stored.return(undefined);
    }
  }

  /** The stated size makes up for the lag and for no more, since the end of a damaged file states nonsense. */
  function fractionRead(): number {
    const most = taken / size;
    if (!stated || given === 0) return most;
    return Math.min(most, Math.max((taken - LAG_BYTES) / size, given / nearestSize(stated, given / most)));
  }
  return { chunks: read(), fractionRead };
}
