import { addProduct, gatherReals, sumEach, word } from './simd';

/** A task is one pair. They are taken four at a time, and the last four repeat the last pair. */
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
  vectors: u32,
  biased: bool,
): void {
  const bytes: usize = vectors << 4;
  for (let pair = first; pair < end; pair += 4) {
    const b = min(pair + 1, end - 1);
    const c = min(pair + 2, end - 1);
    const d = min(pair + 3, end - 1);
    const leftA = leftVectors + word(leftRows, pair) * bytes;
    const leftB = leftVectors + word(leftRows, b) * bytes;
    const leftC = leftVectors + word(leftRows, c) * bytes;
    const leftD = leftVectors + word(leftRows, d) * bytes;
    const rightA = rightVectors + word(rightRows, pair) * bytes;
    const rightB = rightVectors + word(rightRows, b) * bytes;
    const rightC = rightVectors + word(rightRows, c) * bytes;
    const rightD = rightVectors + word(rightRows, d) * bytes;
    let sumA = f32x4.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let at: usize = 0; at < bytes; at += 16) {
      sumA = addProduct(sumA, v128.load(leftA + at), v128.load(rightA + at));
      sumB = addProduct(sumB, v128.load(leftB + at), v128.load(rightB + at));
      sumC = addProduct(sumC, v128.load(leftC + at), v128.load(rightC + at));
      sumD = addProduct(sumD, v128.load(leftD + at), v128.load(rightD + at));
    }
    let four = inline.always(sumEach(sumA, sumB, sumC, sumD));
    if (biased) {
      const left = inline.always(
        gatherReals(leftBiases, word(leftRows, pair), word(leftRows, b), word(leftRows, c), word(leftRows, d)),
      );
      const right = inline.always(
        gatherReals(rightBiases, word(rightRows, pair), word(rightRows, b), word(rightRows, c), word(rightRows, d)),
      );
      four = f32x4.add(f32x4.add(left, right), four);
    }
    v128.store_lane<f32>(out + (pair << 2), four, 0);
    v128.store_lane<f32>(out + (b << 2), four, 1);
    v128.store_lane<f32>(out + (c << 2), four, 2);
    v128.store_lane<f32>(out + (d << 2), four, 3);
  }
}
