import { addProduct, fourAt, gatherReals, isBefore, putFour, ratio, real, scaled } from './simd';

/** A task is four numbers. */
export function multiplyAdd(
  first: u32,
  end: u32,
  out: usize,
  x: usize,
  times: usize,
  index: usize,
  length: u32,
  isScaled: bool,
  isDivided: bool,
  isIndexed: bool,
  keep: f32,
  scale: f32,
): void {
  const keeps = f32x4.splat(keep);
  const scales = f32x4.splat(scale);
  for (let at: usize = first << 4, stop: usize = end << 4; at < stop; at += 16) {
    const places = index + at;
    let total = isIndexed
      ? inline.always(
          gatherReals(x, load<u32>(places), load<u32>(places, 4), load<u32>(places, 8), load<u32>(places, 12)),
        )
      : v128.load(x + at);
    total = f32x4.mul(total, scales);
    if (isScaled) total = f32x4.mul(total, v128.load(times + at));
    if (isDivided) total = ratio(total, v128.load(times + at));
    if (keep !== 0) total = addProduct(total, keeps, v128.load(out + at));
    v128.store(out + at, total);
  }
  putFour(out, end - 1, v128.and(fourAt(out, end - 1), isBefore(end - 1, length)));
}

/** A task is one row. */
export function multiplicativeUpdate(
  first: u32,
  end: u32,
  observed: usize,
  estimated: usize,
  usual: usize,
  counts: usize,
  own: usize,
  vectors: u32,
  penalty: f32,
  prior: f32,
): void {
  for (let row = first; row < end; row++) {
    const decay = f32x4.splat(penalty * real(counts, row) + prior);
    for (let v: u32 = 0, at = row * vectors; v < vectors; v++, at++) {
      const w = fourAt(own, at);
      const above = f32x4.add(fourAt(observed, at), scaled(fourAt(usual, v), prior));
      const below = f32x4.add(addProduct(fourAt(estimated, at), decay, w), f32x4.splat(1e-12));
      // A factor that reached zero could never grow again.
      const updated = f32x4.pmax(f32x4.mul(w, f32x4.div(above, below)), f32x4.splat(1e-6));
      putFour(own, at, v128.and(updated, f32x4.gt(w, f32x4.splat(0))));
    }
  }
}
