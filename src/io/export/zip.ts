import { ERR_UNSUPPORTED_FORMAT, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { type Chunk, drain } from '../streams/bytes.ts';
import type { Parts } from './parts.ts';

/** Any fixed date makes the same contents give the same bytes. */
const STAMP = new Date(2000, 0, 1);

export type ZipFile = [path: string, pieces: Iterator<string> | AsyncIterator<Chunk>, isPacked?: boolean];

async function pack(files: Iterable<ZipFile>, into: WritableStream<Chunk>, job: Job): Promise<void> {
  // Excel is strict about 64-bit sizes and further fields, so there are none.
  const zip = new ZipWriter(into, { useWebWorkers: false, zip64: false, extendedTimestamp: false, lastModDate: STAMP });
  const encoder = new TextEncoder();
  for (const [path, pieces, isPacked = true] of files) {
    const contents = new ReadableStream({
      async pull(controller) {
        await checkpoint(job);
        const { done, value } = await pieces.next();
        if (done) controller.close();
        else controller.enqueue(typeof value === 'string' ? encoder.encode(value) : value);
      },
    });
    await zip.add(path, contents, isPacked ? {} : { level: 0 });
  }
  await zip.close();
}

/** A zip archive, packed as it is made, so that its size costs no memory. Past 4 GB it fails with `tooLarge`. */
export async function* zipParts(files: Iterable<ZipFile>, tooLarge: string, job: Job): Parts {
  const { readable, writable } = new TransformStream<Chunk, Chunk>();
  yield* drain(readable, pack(files, writable, job), (error) =>
    error.message === ERR_UNSUPPORTED_FORMAT ? new InputError(tooLarge) : error,
  );
}
