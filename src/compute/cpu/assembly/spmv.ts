import { real, word } from './simd';

const NONE: u32 = 0xffffffff;

function sumOfEntries(columns: usize, x: usize, begin: u32, end: u32): f64 {
  let total: f64 = 0;
  let at = columns + (begin << 2);
  const stop = columns + (end << 2);
  for (; at + 16 <= stop; at += 16) {
    const first = real(x, load<u32>(at)) + real(x, load<u32>(at, 4));
    total += first + (real(x, load<u32>(at, 8)) + real(x, load<u32>(at, 12)));
  }
  for (; at < stop; at += 4) total += real(x, load<u32>(at));
  return total;
}

function sumOfProducts(columns: usize, values: usize, x: usize, begin: u32, end: u32): f64 {
  let total: f64 = 0;
  for (let at = begin; at < end; at++) total += real(values, at) * real(x, word(columns, at));
  return total;
}

/** A task is one segment. */
export function spmv(
  first: u32,
  end: u32,
  segments: usize,
  columns: usize,
  values: usize,
  x: usize,
  out: usize,
  partial: usize,
  weighted: bool,
): void {
  for (let task = first; task < end; task++) {
    const segment = segments + task * 20;
    const begin = word(segment, 1);
    const stop = word(segment, 2);
    const slot = word(segment, 4);
    const total = weighted ? sumOfProducts(columns, values, x, begin, stop) : sumOfEntries(columns, x, begin, stop);
    store<f32>(slot === NONE ? out + (word(segment, 0) << 2) : partial + (slot << 2), <f32>total);
  }
}

/** A task is one split: a sum that was made in several parts. */
export function sumParts(first: u32, end: u32, splits: usize, partial: usize, out: usize, at: u32): void {
  for (let task = first; task < end; task++) {
    const split = splits + task * 20;
    let total: f64 = 0;
    for (let slot = word(split, 1), stop = word(split, 2); slot < stop; slot++) total += real(partial, slot);
    store<f32>(out + ((at + word(split, 0)) << 2), <f32>total);
  }
}
