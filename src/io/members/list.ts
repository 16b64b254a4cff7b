import { InputError } from '../../core/errors.ts';
import { toBlob } from '../export/parts.ts';
import { formatOfArchive, formatOfBytes, formatOfText, MAGIC_BYTES, needsSeeking } from '../formats/detect.ts';
import type { TableSource } from '../formats/format.ts';
import type { FormatName } from '../formats/index.ts';
import { NESTED } from '../formats/refused.ts';
import { firstLineTooLong, MOST_HELD_BYTES } from '../limits.ts';
import { type Bytes, bytesOf, EXPECTED, readSlice } from '../streams/bytes.ts';
import { openText } from '../streams/text.ts';

/** A file in an archive, a sheet of a workbook, or a whole plain file. `origin` is its format, if that is not text. */
export type Member = TableSource & { origin?: FormatName };

const ZIP_MAGIC = ['PK\x03\x04', 'PK\x05\x06'];

const textMember = (name: string, bytes: Bytes): Member => ({
  name,
  size: bytes.size,
  async open(options) {
    const file = await openText(bytes, options, (head) => {
      if (formatOfBytes(head)) throw new InputError(NESTED);
    });
    // JSON and XML may be all on one line.
    if (!file.overlongLine || formatOfText(file.sample)) return file;
    file.close();
    throw firstLineTooLong(file.overlongLine);
  },
});

/** A member's fault is told only if it is the one to be read. */
const faultyMember = (name: string, size: number, fault: unknown): Member => ({
  name,
  size,
  open: () => Promise.reject(fault),
});

async function archiveMembers(files: Map<string, Bytes>, isNested: boolean): Promise<Member[]> {
  if (files.size === 0) throw new InputError(`The zip archive is empty. ${EXPECTED}`);
  const members: Member[][] = [];
  let held = 0;
  for (const [path, bytes] of [...files].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))) {
    if (isNested || !needsSeeking(path)) {
      members.push([textMember(path, bytes)]);
      continue;
    }
    try {
      if ((held += bytes.size) > MOST_HELD_BYTES)
        throw new InputError('It is too large to read from inside an archive. Unpack it first.');
      const inner = await listMembers(await toBlob(bytes.chunks()), true);
      members.push(inner.map((member) => ({ ...member, name: inner.length > 1 ? `${path}/${member.name}` : path })));
    } catch (fault) {
      members.push([faultyMember(path, bytes.size, fault)]);
    }
  }
  return members.flat();
}

const from = (origin: FormatName, tables: TableSource[]) => tables.map((table) => ({ ...table, origin }));

/** What a file holds. */
export async function listMembers(file: Blob, isNested = false): Promise<Member[]> {
  const head = await readSlice(file, 0, MAGIC_BYTES);
  if (ZIP_MAGIC.includes(String.fromCharCode(...head.subarray(0, 4)))) {
    const files = await (await import('../streams/zip.ts')).listZip(file);
    const format = formatOfArchive(files);
    return format ? from(format.name, await format.list(files)) : archiveMembers(files, isNested);
  }
  const format = formatOfBytes(head);
  return format ? from(format.name, await format.list(file)) : [textMember('', bytesOf(file))];
}
