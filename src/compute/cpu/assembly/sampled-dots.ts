import { dot, real, word } from './simd';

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
    const product = dot(leftVectors + left * bytes, rightVectors + right * bytes, bytes);
    store<f32>(out + (pair << 2), real(leftBiases, left) + real(rightBiases, right) + product);
  }
}
