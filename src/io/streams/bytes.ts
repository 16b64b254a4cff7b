import { InputError, isInputError } from '../../core/errors.ts';
import { MOST_BYTES, tooManyBytes } from '../limits.ts';

export type Chunk = Uint8Array<ArrayBuffer>;

/** A file on disk or in an archive, which can be read from its start any number of times. */
export interface Bytes {
  size: number;
  chunks(): AsyncGenerator<Chunk>;
}

/** Bytes as they are read, and how far into the file that is. */
export interface ByteStream {
  chunks: AsyncGenerator<Chunk>;
  fractionRead(): number;
}

const READ_BYTES = 1 << 20;
/** Gzip can unpack to a thousand times its size, and a browser unpacks all that it is given at once. */
const PACKED_BYTES = 1 << 15;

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

/** A file's contents, unpacked if it is gzipped. */
export function decompress({ size, chunks }: Bytes): ByteStream {
  if (size > MOST_BYTES) throw tooManyBytes();
  let taken = 0;
  let given = 0;

  async function feed(first: Chunk, rest: AsyncGenerator<Chunk>, stream: WritableStream<BufferSource>) {
    const writer = stream.getWriter();
    try {
      for (let chunk: Chunk | undefined = first; chunk; chunk = (await rest.next()).value) {
        for (let at = 0; at < chunk.length; at += PACKED_BYTES) {
          const part = chunk.subarray(at, at + PACKED_BYTES);
          taken += part.length;
          await writer.write(part);
        }
      }
      await writer.close();
    } finally {
      await rest.return(undefined);
    }
  }

  async function* read(): AsyncGenerator<Chunk> {
    const stored = chunks();
    const first: Chunk | undefined = (await stored.next()).value;
    if (first?.[0] === 0x1f && first[1] === 0x8b) {
      const { readable, writable } = new DecompressionStream('gzip');
      for await (const chunk of drain(readable, feed(first, stored, writable), (cause) =>
        damaged('gzip archive', cause),
      )) {
        if ((given += chunk.length) > MOST_BYTES) throw tooManyBytes();
        yield chunk;
      }
      return;
    }
    try {
      for (let chunk = first; chunk; chunk = (await stored.next()).value) {
        taken += chunk.length;
        yield chunk;
      }
    } finally {
      await stored.return(undefined);
    }
  }
  return { chunks: read(), fractionRead: () => taken / size };
}
