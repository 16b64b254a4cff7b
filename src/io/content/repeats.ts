import { NONE } from '../../core/columns.ts';
import { toPattern } from '../../core/csr.ts';

/**
 * Calls `merge` for each row that repeats an earlier row's pair, with the first row that has it.
 * Rows where `keep` is 0 are passed over. Linear in time and memory: no set of pairs is built.
 */
export function forEachRepeat(
  left: { indices: Uint32Array; size: number },
  right: { indices: Uint32Array; size: number },
  keep: Uint8Array,
  merge: (first: number, repeat: number) => void,
): void {
  const { start, columns: rows } = toPattern(left.size, left.indices);
  const seenBy = new Uint32Array(right.size).fill(NONE);
  const seenAt = new Uint32Array(right.size);
  for (let owner = 0; owner < left.size; owner++) {
    for (let at = start[owner]!; at < start[owner + 1]!; at++) {
      const row = rows[at]!;
      if (!keep[row]) continue;
      const other = right.indices[row]!;
      if (seenBy[other] === owner) merge(seenAt[other]!, row);
      else {
        seenBy[other] = owner;
        seenAt[other] = row;
      }
    }
  }
}

/** Adds a repeated row's count to the first. A pick dates from the first time that it was made. */
export function addCount(
  value: Float32Array,
  time: Float32Array | Float64Array | undefined,
  first: number,
  repeat: number,
): void {
  value[first]! += value[repeat]!;
  if (time && (Number.isNaN(time[first]) || time[repeat]! < time[first]!)) time[first] = time[repeat]!;
}
