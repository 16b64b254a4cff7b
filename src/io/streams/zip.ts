import {
  BlobReader,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError } from '../../core/errors.ts';
import { MOST_MEMBERS, tooManyRows } from '../limits.ts';
import { type Bytes, type Chunk, damaged, drain } from './bytes.ts';

/** What macOS, Windows and Excel leave beside people's files. */
const JUNK = /(^|\/)(__MACOSX\/|\.[^./]|~\$|(Thumbs\.db|desktop\.ini)$)/i;

function unzip(entry: FileEntry, what: string): AsyncGenerator<Chunk> {
  if (entry.encrypted) throw new InputError('The zip archive has a password. Unpack it, and open the file inside.');
  const { readable, writable } = new TransformStream<Chunk, Chunk>();
  return drain(readable, entry.getData(writable), (error) =>
    error.message === ERR_UNSUPPORTED_COMPRESSION
      ? new InputError('The zip archive is packed by a rare method. Unpack it, and open the file inside.')
      : damaged(what, error),
  );
}

/** The files of a zip archive, by path. Only the list is read; a file is unpacked, and checked, as it is asked for. */
export async function listZip(file: Blob, what = 'zip archive or Excel workbook'): Promise<Map<string, Bytes>> {
  // No path is ever written to, so none is unsafe. Writers are often lax, and the checksums catch any real damage.
  const options = { useWebWorkers: false, checkCrc32: true, strictness: 'tolerant' } as const;
  const files = new Map<string, Bytes>();
  let count = 0;
  try {
    for await (const entry of new ZipReader(new BlobReader(file), options).getEntriesGenerator()) {
      if (++count > MOST_MEMBERS) throw tooManyRows(MOST_MEMBERS, 'files in it');
      const path = entry.filename
        .replaceAll('\\', '/')
        .replace(/^\.?\//, '')
        .normalize();
      if (entry.directory || JUNK.test(path)) continue;
      files.set(path, { size: entry.uncompressedSize, chunks: () => unzip(entry, what) });
    }
  } catch (cause) {
    throw damaged(what, cause);
  }
  return files;
}
