export type Column = Uint32Array | Int32Array | Float32Array | Float64Array;

/** Marks "no such index" in a column of indices. */
export const NONE = 0xffffffff;

/** The same indices with `NONE` as −1, so that one more than an index is always a place, and a loop needs no branch. */
export const signed = (indices: Uint32Array) => new Int32Array(indices.buffer, indices.byteOffset, indices.length);

function create<T extends Column>(like: T, length: number): T {
  return new (like.constructor as new (length: number) => T)(length);
}

/** The positions at which a mask equals `wanted`. */
export function where(mask: Uint8Array, wanted: 0 | 1): Uint32Array {
  // One spare place lets every position be written, and the count move on without a branch. Unused memory is free.
  const positions = new Uint32Array(mask.length + 1);
  let count = 0;
  for (let at = 0; at < mask.length; at++) {
    positions[count] = at;
    count += mask[at]! ^ wanted ^ 1;
  }
  return positions.subarray(0, count);
}

/** The positions below `length` that pass. On millions it is several times faster than a typed array's `filter`. */
export function passing(length: number, passes: (at: number) => boolean): Uint32Array {
  const mask = new Uint8Array(length);
  for (let at = 0; at < length; at++) mask[at] = +passes(at);
  return where(mask, 1);
}

/** The rows at `indices` of a row-major table that is `width` wide. */
export function gather<T extends Column>(column: T, indices: ArrayLike<number>, width = 1): T {
  const gathered = create(column, indices.length * width);
  if (width === 1) {
    for (let row = 0; row < indices.length; row++) gathered[row] = column[indices[row]!]!;
    return gathered;
  }
  for (let row = 0, to = 0; row < indices.length; row++) {
    for (let from = indices[row]! * width, end = from + width; from < end; from++) gathered[to++] = column[from]!;
  }
  return gathered;
}

export function concatenate<T extends Column>(first: T, second: T): T {
  const whole = create(first, first.length + second.length);
  whole.set(first);
  whole.set(second, first.length);
  return whole;
}

/** `column` with `part` after it. It grows in place where its buffer has room, so only the result may be used. */
export function append<T extends Column>(column: T | undefined, part: T, expectedLength: number): T {
  const start = column?.length ?? 0;
  const length = (column?.length ?? 0) + part.length;
  let buffer = column?.buffer;
  if (!buffer || buffer.byteLength < length * part.BYTES_PER_ELEMENT) {
    // Memory that is never written costs nothing, so the guess can be generous.
    const grown = create(part, Math.ceil(1.25 * Math.max(expectedLength, length)));
    if (column) grown.set(column);
    buffer = grown.buffer;
  }
  const whole = new (part.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T)(
    buffer,
    0,
    length,
  );
  whole.set(part, start);
  return whole;
}

/** 0, 1, …, `length` − 1. */
export function sequence(length: number): Uint32Array {
  const indices = new Uint32Array(length);
  for (let at = 0; at < length; at++) indices[at] = at;
  return indices;
}

/** How often each index from 0 to `size` − 1 occurs. */
export function tally(indices: Uint32Array, size: number): Uint32Array {
  const counts = new Uint32Array(size);
  for (let at = 0; at < indices.length; at++) counts[indices[at]!]!++;
  return counts;
}

/** Indices in order of falling value; ties keep their order. */
export function orderDescending(values: ArrayLike<number>): Uint32Array {
  return sequence(values.length).sort((a, b) => values[b]! - values[a]! || a - b);
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at]!;
  return total;
}

export interface Summary {
  min: number;
  max: number;
  mean: number;
  deviation: number;
}

export function summarize(values: Float32Array): Summary {
  // Sums are taken about the first value, so that a large mean costs the variance no digits
  // (Chan, Golub and LeVeque 1983).
  const origin = values[0]!;
  let min = Infinity;
  let max = -Infinity;
  let total = 0;
  let squares = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (value < min) min = value;
    if (value > max) max = value;
    total += value - origin;
    squares += (value - origin) * (value - origin);
  }
  const shift = total / values.length;
  return { min, max, mean: origin + shift, deviation: Math.sqrt(Math.max(0, squares / values.length - shift ** 2)) };
}

/** A 32-bit float as the short decimal that it stands for: 3.7, not 3.700000047683716. */
export function shortest(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(7));
}

/** The first place of the largest value. */
export function largestAt(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at]! > values[best]!) best = at;
  return best;
}

export function largest(values: ArrayLike<number>): number {
  return values[largestAt(values)] ?? 0;
}

/** The `count` of `candidates` with the largest values, largest first. Ties keep their order. */
export function topOf(
  values: ArrayLike<number>,
  count: number,
  candidates: Uint32Array = sequence(values.length),
): number[] {
  const trim = (kept: number[]) => kept.sort((a, b) => values[b]! - values[a]!).slice(0, count);
  let kept: number[] = [];
  let bar = -Infinity;
  for (let at = 0; at < candidates.length; at++) {
    if (!(values[candidates[at]!]! > bar) || kept.push(candidates[at]!) < 2 * count) continue;
    kept = trim(kept);
    bar = values[kept.at(-1)!]!;
  }
  return trim(kept);
}
