import { addProduct, dot, fourDots, real } from './simd';

/** In vec4s: 256 numbers stay in the nearest cache while each vector of the basis passes. */
const PART: u32 = 64;

/** A task is one part of the vector. `length` counts vec4s. */
export function dots(
  first: u32,
  end: u32,
  vectors: usize,
  x: usize,
  partial: usize,
  length: u32,
  count: u32,
  parts: u32,
): void {
  const stride: usize = length << 4;
  const gap: usize = parts << 2;
  for (let part = first; part < end; part++) {
    const offset: usize = (part * PART) << 4;
    const bytes: usize = min(PART, length - part * PART) << 4;
    let vector = vectors + offset;
    let out = partial + (part << 2);
    let left = count;
    for (; left >= 4; left -= 4, vector += 4 * stride, out += 4 * gap) {
      const sums = fourDots(x + offset, vector, vector + stride, vector + 2 * stride, vector + 3 * stride, bytes);
      v128.store_lane<f32>(out, sums, 0);
      v128.store_lane<f32>(out + gap, sums, 1);
      v128.store_lane<f32>(out + 2 * gap, sums, 2);
      v128.store_lane<f32>(out + 3 * gap, sums, 3);
    }
    for (; left > 0; left--, vector += stride, out += gap) store<f32>(out, dot(x + offset, vector, bytes));
    store<f32>(out, dot(x + offset, x + offset, bytes));
  }
}

function inverseLength(products: usize, count: u32, smallestSquare: f32): f32 {
  let square = real(products, count);
  for (let j: u32 = 0; j < count; j++) square -= real(products, j) * real(products, j);
  return square > smallestSquare ? <f32>1 / sqrt(square) : 0;
}

/** A task is four numbers. */
export function subtract(
  first: u32,
  end: u32,
  vectors: usize,
  allProducts: usize,
  x: usize,
  length: u32,
  count: u32,
  firstProduct: u32,
  normalize: bool,
  smallestSquare: f32,
): void {
  const products = allProducts + (firstProduct << 2);
  const scale = f32x4.splat(normalize ? inverseLength(products, count, smallestSquare) : 1);
  for (let part = first; part < end; part += PART) {
    const begin: usize = part << 4;
    const stop: usize = min(part + PART, end) << 4;
    for (let j: u32 = 0; j < count; j++) {
      const vector = vectors + j * (length << 4);
      const weight = f32x4.splat(-real(products, j));
      for (let at = begin; at < stop; at += 16) {
        v128.store(x + at, addProduct(v128.load(x + at), weight, v128.load(vector + at)));
      }
    }
    if (normalize) for (let at = begin; at < stop; at += 16) v128.store(x + at, f32x4.mul(v128.load(x + at), scale));
  }
}
