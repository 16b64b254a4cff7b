import { addProduct, real, word } from './simd';

/** Sums `count` vec4s of the rows of x that some entries name. Inlined with a constant count, it has no branch but the loop's. */
function sumColumns(
  columns: usize,
  values: usize,
  begin: u32,
  end: u32,
  x: usize,
  bytes: usize,
  to: usize,
  count: u32,
): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at: usize = begin << 2, stop: usize = end << 2; at < stop; at += 4) {
    const from = x + load<u32>(columns + at) * bytes;
    const value = v128.load32_splat(values + at);
    a = addProduct(a, value, v128.load(from));
    if (count > 1) b = addProduct(b, value, v128.load(from, 16));
    if (count > 2) c = addProduct(c, value, v128.load(from, 32));
    if (count > 3) d = addProduct(d, value, v128.load(from, 48));
  }
  v128.store(to, a);
  if (count > 1) v128.store(to, b, 16);
  if (count > 2) v128.store(to, c, 32);
  if (count > 3) v128.store(to, d, 48);
}

function addAt(row: usize, column: u32, value: f32): void {
  store<f32>(row + (column << 2), real(row, column) + value);
}

/** A task is one segment. It sums into its row, or into its slot of `partial` if the row is split. */
export function spmm(
  first: u32,
  end: u32,
  segments: usize,
  columns: usize,
  values: usize,
  x: usize,
  out: usize,
  partial: usize,
  vectors: u32,
): void {
  const bytes: usize = vectors << 4;
  for (let task = first; task < end; task++) {
    const segment = segments + 20 * task;
    const stop = word(segment, 2);
    const slot = word(segment, 4);
    const to = slot === u32.MAX_VALUE ? out + word(segment, 0) * bytes : partial + slot * (bytes + 16);
    const begin = word(segment, 1);
    let at: usize = 0;
    for (; at + 64 <= bytes; at += 64)
      inline.always(sumColumns(columns, values, begin, stop, x + at, bytes, to + at, 4));
    if (bytes - at === 48) inline.always(sumColumns(columns, values, begin, stop, x + at, bytes, to + at, 3));
    else if (bytes - at === 32) inline.always(sumColumns(columns, values, begin, stop, x + at, bytes, to + at, 2));
    else if (bytes - at === 16) inline.always(sumColumns(columns, values, begin, stop, x + at, bytes, to + at, 1));
  }
}

/** A task is one row of `out`. */
export function spgemm(
  first: u32,
  end: u32,
  leftStart: usize,
  leftColumns: usize,
  leftValues: usize,
  rightStart: usize,
  rightColumns: usize,
  rightValues: usize,
  out: usize,
  firstRow: u32,
  width: u32,
  round: u32,
  rounds: u32,
  clears: bool,
  scale: f32,
): void {
  for (let row = first; row < end; row++) {
    const to = out + ((row * width) << 2);
    if (clears) memory.fill(to, 0, width << 2);
    const rowEnd = word(leftStart, firstRow + row + 1);
    const run = (rowEnd - word(leftStart, firstRow + row)) / rounds + 1;
    const begin = word(leftStart, firstRow + row) + round * run;
    for (let entry = begin; entry < min(rowEnd, begin + run); entry++) {
      const middle = word(leftColumns, entry);
      const value = scale * real(leftValues, entry);
      const stop = word(rightStart, middle + 1);
      let at = word(rightStart, middle);
      for (; at + 4 <= stop; at += 4) {
        const terms = f32x4.mul(f32x4.splat(value), v128.load(rightValues + (at << 2)));
        const from = rightColumns + (at << 2);
        addAt(to, load<u32>(from), f32x4.extract_lane(terms, 0));
        addAt(to, load<u32>(from, 4), f32x4.extract_lane(terms, 1));
        addAt(to, load<u32>(from, 8), f32x4.extract_lane(terms, 2));
        addAt(to, load<u32>(from, 12), f32x4.extract_lane(terms, 3));
      }
      for (; at < stop; at++) addAt(to, word(rightColumns, at), value * real(rightValues, at));
    }
  }
}
