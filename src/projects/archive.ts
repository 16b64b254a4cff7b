import { z } from 'zod';
import { version } from '../../package.json';
import { sum } from '../core/columns.ts';
import { type Parts, toBlob } from '../io/export/parts.ts';
import { type ZipFile, zipParts } from '../io/export/zip.ts';
import { MOST_BYTES, tooManyBytes } from '../io/limits.ts';
import { bytesOf, damaged } from '../io/streams/bytes.ts';
import { listZip } from '../io/streams/zip.ts';
import { MANIFEST, refuseNewer } from './format.ts';
import type { Packed } from './project.ts';

/** A larger member is stored as it is, since packing it would take many seconds. */
const MOST_PACKED_BYTES = 2 ** 27;

const manifest = z.object({ format: z.int().positive(), name: z.string(), notes: z.looseObject({}) });

/** A project as one file: a zip archive, so that any unzip tool gets the inputs back. */
export function archiveParts({ members, ...about }: Packed): Parts {
  const files: ZipFile[] = [[MANIFEST, [JSON.stringify({ ...about, savedBy: version })].values()]];
  for (const [path, blob] of members) files.push([path, bytesOf(blob).chunks(), blob.size < MOST_PACKED_BYTES]);
  return zipParts(files, 'The project is past 4 GB, which is more than one file can hold.', {});
}

/** Every member is checked against its checksum. */
export async function readArchive(file: Blob): Promise<Packed> {
  try {
    const listed = await listZip(file, 'project');
    // A later format may keep all else differently.
    const written = JSON.parse(await (await toBlob(listed.get(MANIFEST)!.chunks())).text());
    refuseNewer(written.format);
    if (sum(Array.from(listed.values(), ({ size }) => size)) > MOST_BYTES) throw tooManyBytes();
    const members = new Map<string, Blob>();
    for (const [path, { chunks }] of listed) if (path !== MANIFEST) members.set(path, await toBlob(chunks()));
    return { ...manifest.parse(written), members };
  } catch (cause) {
    throw damaged('project', cause);
  }
}
