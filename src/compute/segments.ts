import { NONE } from '../core/columns.ts';
import type { DeviceArray, Kernels } from './kernels.ts';
import type { Work } from './slices.ts';

/** Shorter segments balance the load better, but SGD converges visibly slower when it averages more of them. */
export const SEGMENT_LIMIT = 1024;
/** The words of a segment: row, begin, end, the row's length, and its slot (`NONE` if it is the whole row). */
const RECORD = 5;

/** Rows cut into segments, so that no task is long. An empty row has one empty segment. */
export interface Segments {
  segments: DeviceArray;
  segmentCount: number;
  /** The rows of several segments, as records like a segment's whose begin and end count slots. */
  splits: DeviceArray;
  splitCount: number;
  /** Each segment of a split row leaves its result in a slot of its own. */
  slotCount: number;
  /** `entriesBefore[s]` is the number of entries in the segments before s. */
  entriesBefore: Float64Array;
}

/** With no `values`, each entry is 1. */
export interface SegmentedMatrix extends Segments {
  columns: DeviceArray;
  values?: DeviceArray;
  /** The slots. Each holds a vector, then four numbers of which the first is the bias. */
  partial: DeviceArray;
}

export interface Cutting {
  /** The most entries in a segment. */
  limit?: number;
  /** Each run of this many rows has its segments listed longest first, so that neighbours take equally long. */
  window?: number;
}

/** Cuts row r, the entries from `start[r]` up to `end[r]`, into equal segments. */
export function cutRows(
  k: Kernels,
  start: Uint32Array,
  end: Uint32Array,
  { limit = SEGMENT_LIMIT, window = end.length }: Cutting = {},
): Segments {
  const partsOf = (length: number) => (length > limit ? Math.ceil(length / limit) : 1);
  let segmentCount = 0;
  for (let row = 0; row < end.length; row++) segmentCount += partsOf(end[row]! - start[row]!);
  const segments = new Uint32Array(RECORD * segmentCount);
  const entriesBefore = new Float64Array(segmentCount + 1);
  const splits: number[] = [];
  let slotCount = 0;

  // A counting sort, which counts and then writes: next[length + 1] is the place of the next segment that long.
  const next = new Uint32Array(limit + 2);
  function pass(firstRow: number, writes: boolean): void {
    for (let row = firstRow, endRow = Math.min(end.length, firstRow + window); row < endRow; row++) {
      const length = end[row]! - start[row]!;
      const parts = partsOf(length);
      if (writes && parts > 1) splits.push(row, slotCount, slotCount + parts, length, NONE);
      for (let part = 1, begin = start[row]!, stop; part <= parts; part++, begin = stop) {
        stop = part < parts ? start[row]! + Math.floor((length * part) / parts) : end[row]!;
        const place = next[stop - begin + +writes]!++;
        if (!writes) continue;
        segments[RECORD * place] = row;
        segments[RECORD * place + 1] = begin;
        segments[RECORD * place + 2] = stop;
        segments[RECORD * place + 3] = length;
        segments[RECORD * place + 4] = parts > 1 ? slotCount++ : NONE;
        entriesBefore[place + 1] = stop - begin;
      }
    }
  }
  for (let firstRow = 0; firstRow < end.length; firstRow += window) {
    const written = next[0]!;
    next.fill(0)[limit + 1] = written;
    pass(firstRow, false);
    for (let length = limit; length >= 0; length--) next[length]! += next[length + 1]!;
    pass(firstRow, true);
  }
  for (let place = 0; place < segmentCount; place++) entriesBefore[place + 1]! += entriesBefore[place]!;

  return {
    segments: k.upload(segments),
    segmentCount,
    splits: k.upload(Uint32Array.from(splits)),
    splitCount: splits.length / RECORD,
    slotCount,
    entriesBefore,
  };
}

/** The same rows as a matrix, for kernels whose results are `width` wide. */
export function segmentRows(
  k: Kernels,
  entries: Pick<SegmentedMatrix, 'columns' | 'values'>,
  start: Uint32Array,
  end: Uint32Array,
  width: number,
  cutting?: Cutting,
): SegmentedMatrix {
  const rows = cutRows(k, start, end, cutting);
  return { ...entries, ...rows, partial: k.zeros(rows.slotCount * (width + 4)) };
}

/** A task for each segment. */
export function segmentWork({ segmentCount, entriesBefore }: Segments, perEntry: number, perSegment: number): Work {
  return { count: segmentCount, costBefore: (tasks) => perEntry * entriesBefore[tasks]! + perSegment * tasks };
}

/** Splits for `sums` sums, each made in `parts` parts. */
export function evenSplits(k: Kernels, sums: number, parts: number): DeviceArray {
  const records = Array.from({ length: sums }, (_, row) => [row, row * parts, (row + 1) * parts, 0, NONE]);
  return k.upload(Uint32Array.from(records.flat()));
}
