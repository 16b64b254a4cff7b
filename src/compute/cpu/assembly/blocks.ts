// A system is the upper triangle of a matrix in blocks of 4 × 4, column by column, and then its right-hand side.
import { addProduct } from './simd';

export const BLOCK: usize = 64;

export function blockAt(system: usize, i: u32, j: u32): usize {
  return system + (((j * (j + 1)) >> 1) + i) * BLOCK;
}

export function systemBytes(vectors: u32): usize {
  return (vectors * (2 * vectors + 3)) << 4;
}

function addToBlock(block: usize, sign: v128, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(block, addProduct(v128.load(block), sign, a));
  v128.store(block, addProduct(v128.load(block, 16), sign, b), 16);
  v128.store(block, addProduct(v128.load(block, 32), sign, c), 32);
  v128.store(block, addProduct(v128.load(block, 48), sign, d), 48);
}

/**
 * Adds sign · Σ down · acrossᵀ to a block, over two runs of vectors that are `bytes` long. With `twice`, it does the
 * same for a second block with a second run, which reuses each load of `down`.
 */
export function addOuterProducts(
  down: usize,
  across: usize,
  block: usize,
  bytes: usize,
  sign: v128,
  twice: bool,
  secondAcross: usize,
  secondBlock: usize,
): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  for (let at: usize = 0; at < bytes; at += 16) {
    const one = v128.load(across + at);
    const two = twice ? v128.load(secondAcross + at) : one;
    const from = down + at;
    let factor = v128.load32_splat(from);
    a = addProduct(a, factor, one);
    if (twice) e = addProduct(e, factor, two);
    factor = v128.load32_splat(from, 4);
    b = addProduct(b, factor, one);
    if (twice) f = addProduct(f, factor, two);
    factor = v128.load32_splat(from, 8);
    c = addProduct(c, factor, one);
    if (twice) g = addProduct(g, factor, two);
    factor = v128.load32_splat(from, 12);
    d = addProduct(d, factor, one);
    if (twice) h = addProduct(h, factor, two);
  }
  inline.always(addToBlock(block, sign, a, b, c, d));
  if (twice) inline.always(addToBlock(secondBlock, sign, e, f, g, h));
}
