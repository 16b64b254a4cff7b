import { addOuterProducts, blockAt, systemBytes } from './blocks';
import { scratch } from './scratch';
import { addProduct, addTo, real, word } from './simd';

/** Entries are taken this many at a time, so that their vectors stay in the nearest cache. */
const RUN: u32 = 96;
/** A run's copy of four columns. One spare line keeps the columns off the same cache sets. */
const COLUMN: usize = 16 * RUN + 64;

/** A task is one segment. Each run of its vectors is copied, times the root of its weight, four columns at a time. */
export function gram(
  first: u32,
  end: u32,
  segments: usize,
  columns: usize,
  values: usize,
  weights: usize,
  other: usize,
  systems: usize,
  vectors: u32,
  firstSegment: u32,
  slots: u32,
  hasValues: bool,
  hasWeights: bool,
  value: f32,
  weight: f32,
): void {
  const bytes: usize = vectors << 4;
  const size = systemBytes(vectors);
  const roots = scratch;
  const copy = roots + COLUMN;
  const sign = f32x4.splat(weight);
  for (let task = first; task < end; task++) {
    const segment = segments + 20 * (firstSegment + task);
    const slot = word(segment, 4);
    const system = systems + (slot === u32.MAX_VALUE ? slots + task : slot) * size;
    const side = system + size - bytes;
    for (let at = system; at < system + size; at += 16) v128.store(at, f32x4.splat(0));
    for (let from = word(segment, 1), stop = word(segment, 2); from < stop; from += RUN) {
      const count = min(RUN, stop - from);
      for (let n: u32 = 0; n < count && hasWeights; n += 4)
        v128.store(roots + (n << 2), f32x4.sqrt(v128.load(weights + ((from + n) << 2))));
      for (let v: u32 = 0; v < vectors; v++) {
        const source = other + (v << 4);
        let total = f32x4.splat(0);
        for (let n: u32 = 0, to = copy + v * COLUMN; n < count; n++, to += 16) {
          const four = v128.load(source + word(columns, from + n) * bytes);
          total = hasValues ? addProduct(total, four, f32x4.splat(real(values, from + n))) : f32x4.add(total, four);
          v128.store(to, hasWeights ? f32x4.mul(four, v128.load32_splat(roots + (n << 2))) : four);
        }
        addTo(side + (v << 4), f32x4.mul(total, f32x4.splat(value)));
      }
      for (let i: u32 = 0; i < vectors; i++) {
        const down = copy + i * COLUMN;
        let j = i;
        for (; j + 1 < vectors; j += 2) {
          const across = copy + j * COLUMN;
          inline.always(
            addOuterProducts(
              down,
              across,
              blockAt(system, i, j),
              count << 4,
              sign,
              true,
              across + COLUMN,
              blockAt(system, i, j + 1),
            ),
          );
        }
        if (j < vectors)
          inline.always(
            addOuterProducts(down, copy + j * COLUMN, blockAt(system, i, j), count << 4, sign, false, 0, 0),
          );
      }
    }
  }
}
