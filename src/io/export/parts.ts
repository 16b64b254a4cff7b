import { checkpoint, type Job } from '../../core/job.ts';

/** A file's contents piece by piece, so that a large one can go to disk without ever being whole in memory. */
export type Parts = AsyncIterable<string | Uint8Array<ArrayBuffer>>;

/** A part this small is written before the collector would move it to the old generation, which is seldom swept. */
const ITEMS_PER_PART = 400;

/** Encodes items a few hundred at a time. */
export async function* inParts<T>(
  items: Iterable<T>,
  encode: (items: T[]) => string,
  job: Job,
): AsyncGenerator<string> {
  let part: T[] = [];
  for (const item of items) {
    if (part.push(item) < ITEMS_PER_PART) continue;
    yield encode(part);
    part = [];
    await checkpoint(job);
  }
  if (part.length > 0) yield encode(part);
}

export const textParts = (lines: Iterable<string>, job: Job): Parts =>
  inParts(lines, (part) => `${part.join('\n')}\n`, job);

export async function toBlob(parts: Parts, type?: string): Promise<Blob> {
  const blobs: Blob[] = [];
  for await (const part of parts) blobs.push(new Blob([part]));
  return new Blob(blobs, { type });
}
