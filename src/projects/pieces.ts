import { checkpoint, type Job } from '../core/job.ts';

const ARRAYS = { Uint8Array, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
/** A longer list of texts or numbers is a piece. It is written in runs, since a string has a greatest length. */
const RUN = 4096;
const BYTES_AT_ONCE = 2 ** 24;

type TypedArray = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>;
type List = (string | number | undefined)[];

/** The bulk of a project, which is kept apart from its structure. */
export type Piece = TypedArray | List;
/** A piece's type, and the bytes of each of its runs. */
export type PieceLayout = [type: string, sizes: number[]][];

const isCell = (cell: unknown) => typeof cell === 'string' || cell === undefined || Number.isFinite(cell);

export const isPiece = (value: unknown): value is Piece =>
  ArrayBuffer.isView(value) || (Array.isArray(value) && value.length > RUN && value.every(isCell));

/** A run of texts is stored as one text and their lengths. Chromium takes 20 s to parse a million short ones apart. */
type Run = (string | number | null)[] | { text: string; lengths: (number | null)[] };

function writeRun(cells: List): string {
  if (cells.some((cell) => typeof cell === 'number')) return JSON.stringify(cells);
  return JSON.stringify({ text: cells.join(''), lengths: cells.map((cell) => (cell as string | undefined)?.length) });
}

function readRun(run: Run): List {
  if (Array.isArray(run)) return run.map((cell) => cell ?? undefined);
  let at = 0;
  return run.lengths.map((length) => (length === null ? undefined : run.text.slice(at, (at += length))));
}

function* runsOf(piece: Piece): Generator<BlobPart> {
  if (Array.isArray(piece)) {
    for (let at = 0; at < piece.length; at += RUN) yield writeRun(piece.slice(at, at + RUN));
    return;
  }
  const bytes = new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
  // The copy is for shared memory, which a Blob does not take.
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) yield bytes.slice(at, at + BYTES_AT_ONCE);
}

/** Typed arrays as their bytes, and lists as JSON. Other work on the thread goes on meanwhile. */
export async function writePieces(pieces: Piece[], job: Job): Promise<{ layout: PieceLayout; bulk: Blob }> {
  const layout: PieceLayout = [];
  const blobs: Blob[] = [];
  const encoder = new TextEncoder();
  let waiting: BlobPart[] = [];
  let waitingBytes = 0;
  for (const piece of pieces) {
    const sizes: number[] = [];
    for (const run of runsOf(piece)) {
      const bytes = typeof run === 'string' ? encoder.encode(run) : (run as Uint8Array<ArrayBuffer>);
      sizes.push(bytes.length);
      waiting.push(bytes);
      await checkpoint(job);
      if ((waitingBytes += bytes.length) < BYTES_AT_ONCE) continue;
      blobs.push(new Blob(waiting));
      waiting = [];
      waitingBytes = 0;
    }
    layout.push([piece.constructor.name, sizes]);
  }
  return { layout, bulk: new Blob([...blobs, ...waiting]) };
}

export async function readPieces(layout: PieceLayout, bulk: Blob): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const decoder = new TextDecoder();
  let at = 0;
  for (const [type, sizes] of layout) {
    const size = sizes.reduce((a, b) => a + b, 0);
    const bytes = await bulk.slice(at, (at += size)).arrayBuffer();
    if (bytes.byteLength !== size) throw new RangeError('A piece is cut off.');
    if (type !== 'Array') {
      pieces.push(new ARRAYS[type as keyof typeof ARRAYS](bytes));
      continue;
    }
    const list: List = [];
    let from = 0;
    for (const length of sizes) {
      list.push(...readRun(JSON.parse(decoder.decode(new Uint8Array(bytes, from, length)))));
      from += length;
    }
    pieces.push(list);
  }
  return pieces;
}
