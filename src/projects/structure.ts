import { parse, stringify } from 'devalue';
import { checkpoint, type Job } from '../core/job.ts';
import { inputPath } from './format.ts';
import { isPiece, type Piece, readPieces, writePieces } from './pieces.ts';
import type { Packed } from './project.ts';

const STRUCTURE = 'structure.json';
const LAYOUT = 'layout.json';
const BULK = 'bulk.bin';
/** Format 1 wrapped these in tags. */
const PLAIN_TAGS = ['Dictionary', 'Ledger', 'Classifier'];

/** Plain data, typed arrays and files as members. What is shared, such as the arrays of a model and of the blend that it leads, is stored once. */
export async function writeStructure(stored: unknown, job: Job = {}): Promise<Packed['members']> {
  await checkpoint(job);
  const members = new Map<string, Blob>();
  const pieces: Piece[] = [];
  const structure = stringify(stored, {
    Piece: (value) => isPiece(value) && [pieces.push(value) - 1],
    File(value) {
      if (!(value instanceof File)) return;
      members.set(inputPath(value), value);
      return [inputPath(value), value.name, value.lastModified];
    },
  });
  const { layout, bulk } = await writePieces(pieces, job);
  return members
    .set(STRUCTURE, new Blob([structure]))
    .set(LAYOUT, new Blob([JSON.stringify(layout)]))
    .set(BULK, bulk);
}

export async function readStructure(members: Packed['members']): Promise<object> {
  function member(path: string): Blob {
    if (!members.has(path)) throw new RangeError(`${path} is missing.`);
    return members.get(path)!;
  }
  const pieces = await readPieces(JSON.parse(await member(LAYOUT).text()), member(BULK));
  return parse(await member(STRUCTURE).text(), {
    Piece: ([at]) => pieces[at],
    File: ([path, name, lastModified]) => new File([member(path)], name, { lastModified }),
    ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, (value: unknown) => value])),
  });
}
