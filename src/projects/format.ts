import { InputError } from '../core/errors.ts';
import { readSlice } from '../io/streams/bytes.ts';

export const FORMAT = 2;
export const EXTENSION = '.frobenius';
/** The first file of a project's archive. */
export const MANIFEST = 'frobenius-project.json';
/** Where the path of a zip archive's first file starts. */
const FIRST_PATH = 30;

/** By its start, or else by its name, so that a damaged project is still told as one. */
export async function isProject(file: Blob, name: string): Promise<boolean> {
  const start = await readSlice(file, FIRST_PATH, FIRST_PATH + MANIFEST.length).catch(() => undefined);
  return name.toLowerCase().endsWith(EXTENSION) || new TextDecoder().decode(start) === MANIFEST;
}

export function refuseNewer(format: number): void {
  if (format > FORMAT)
    throw new InputError('The project was saved by a newer Frobenius. Update this one to open it. It is unchanged.');
}

/** An input's path names its size and time, so a store that has the path has the file. */
export const inputPath = ({ name, size, lastModified }: File) =>
  `inputs/${size}-${lastModified}/${name.normalize().replace(/[^\p{L}\p{N} .-]|^\./gu, '_')}`;

export const isInputPath = (path: string) => path.startsWith('inputs/');
