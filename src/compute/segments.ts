import type { DeviceArray, Kernels, SegmentedMatrix } from './kernels.ts';
import { NONE } from '../data/columns.ts';

/** Shorter segments balance the load better, but averaging more of them converges visibly slower. */
const SEGMENT_LIMIT = 1024;

/**
 * Cuts row r, the entries from `start[r]` up to `end[r]`, into equal segments of at most `SEGMENT_LIMIT`.
 * Segments are listed longest first, so that neighbours take equally long and the slowest start first.
 *   segment: row, begin, end, row length, slot in `partial` (`NONE` if it is the whole row)
 *   split:   row, first slot, end slot
 */
export function segmentRows(
  k: Kernels,
  entries: { columns: DeviceArray; values: DeviceArray },
  start: Uint32Array,
  end: Uint32Array,
  width: number,
): SegmentedMatrix {
  function forEachSegment(visit: (row: number, begin: number, stop: number, parts: number) => void) {
    for (let row = 0; row < end.length; row++) {
      const first = start[row]!;
      const length = end[row]! - first;
      const parts = Math.ceil(length / SEGMENT_LIMIT);
      for (let part = 0; part < parts; part++) {
        visit(
          row,
          first + Math.floor((length * part) / parts),
          first + Math.floor((length * (part + 1)) / parts),
          parts,
        );
      }
    }
  }

  // A counting sort by length: next[length] is the place of the next segment that long.
  const next = new Uint32Array(SEGMENT_LIMIT + 1);
  forEachSegment((_, begin, stop) => next[stop - begin - 1]!++);
  for (let length = SEGMENT_LIMIT; length > 0; length--) next[length - 1]! += next[length]!;
  const segmentCount = next[0]!;

  const segments = new Uint32Array(5 * segmentCount);
  const entriesBefore = new Float64Array(segmentCount + 1);
  const splits: number[] = [];
  let slots = 0;
  forEachSegment((row, begin, stop, parts) => {
    if (parts > 1 && begin === start[row]) splits.push(row, slots, slots + parts);
    const place = next[stop - begin]!++;
    segments.set([row, begin, stop, end[row]! - start[row]!, parts > 1 ? slots++ : NONE], 5 * place);
    entriesBefore[place + 1] = stop - begin;
  });
  for (let place = 0; place < segmentCount; place++) entriesBefore[place + 1]! += entriesBefore[place]!;

  return {
    ...entries,
    segments: k.upload(segments),
    segmentCount,
    splits: k.upload(Uint32Array.from(splits)),
    splitCount: splits.length / 3,
    partial: k.zeros(slots * (width + 4)),
    entriesBefore,
  };
}
