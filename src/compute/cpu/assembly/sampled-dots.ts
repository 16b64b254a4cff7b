import { addProduct, real, sumLanes, word } from './simd';

/** A task is one pair. */
export function sampledDots(
  first: u32,
  end: u32,
  leftRows: usize,
  rightRows: usize,
  leftVectors: usize,
  leftBiases: usize,
  rightVectors: usize,
  rightBiases: usize,
  out: usize,
  width: u32,
): void {
  const bytes: usize = width << 2;
  for (let pair = first; pair < end; pair++) {
    const left = word(leftRows, pair);
    const right = word(rightRows, pair);
    const p = leftVectors + left * bytes;
    const q = rightVectors + right * bytes;
    let total = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += 16) total = addProduct(total, v128.load(p + at), v128.load(q + at));
    store<f32>(out + (pair << 2), real(leftBiases, left) + real(rightBiases, right) + sumLanes(total));
  }
}
