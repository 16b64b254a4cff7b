import { addProduct } from './simd';

function finish(address: usize, total: v128, scale: v128, keep: v128): void {
  v128.store(address, addProduct(f32x4.mul(keep, v128.load(address)), scale, total));
}

/** A task is four rows of `out`, taken eight columns at a time, so that each load serves several sums. */
export function gemm(
  first: u32,
  end: u32,
  a: usize,
  b: usize,
  out: usize,
  firstStep: u32,
  steps: u32,
  rowStride: u32,
  stepStride: u32,
  rows: u32,
  vectors: u32,
  upper: bool,
  scaleBy: f32,
  keepBy: f32,
): void {
  const bytes: usize = vectors << 4;
  a += (firstStep * stepStride) << 2;
  b += firstStep * bytes;
  const scale = f32x4.splat(scaleBy);
  const keep = f32x4.splat(keepBy);
  for (let row: u32 = 4 * first; row < 4 * end; row += 4) {
    // Rows and columns past the last are computed from what lies there or from the last row, and never stored.
    const gap1: usize = (min(1, rows - 1 - row) * rowStride) << 2;
    const gap2: usize = (min(2, rows - 1 - row) * rowStride) << 2;
    const gap3: usize = (min(3, rows - 1 - row) * rowStride) << 2;
    for (let at: usize = upper ? row << 2 : 0; at < bytes; at += 32) {
      let left0 = f32x4.splat(0);
      let left1 = left0;
      let left2 = left0;
      let left3 = left0;
      let right0 = left0;
      let right1 = left0;
      let right2 = left0;
      let right3 = left0;
      let from = a + ((row * rowStride) << 2);
      for (let by = b + at, stop = by + steps * bytes; by < stop; by += bytes, from += stepStride << 2) {
        const left = v128.load(by);
        const right = v128.load(by, 16);
        let factor = v128.load32_splat(from);
        left0 = addProduct(left0, factor, left);
        right0 = addProduct(right0, factor, right);
        factor = v128.load32_splat(from + gap1);
        left1 = addProduct(left1, factor, left);
        right1 = addProduct(right1, factor, right);
        factor = v128.load32_splat(from + gap2);
        left2 = addProduct(left2, factor, left);
        right2 = addProduct(right2, factor, right);
        factor = v128.load32_splat(from + gap3);
        left3 = addProduct(left3, factor, left);
        right3 = addProduct(right3, factor, right);
      }
      const to = out + row * bytes + at;
      finish(to, left0, scale, keep);
      if (row + 1 < rows) finish(to + bytes, left1, scale, keep);
      if (row + 2 < rows) finish(to + 2 * bytes, left2, scale, keep);
      if (row + 3 < rows) finish(to + 3 * bytes, left3, scale, keep);
      if (at + 16 === bytes) break;
      finish(to + 16, right0, scale, keep);
      if (row + 1 < rows) finish(to + bytes + 16, right1, scale, keep);
      if (row + 2 < rows) finish(to + 2 * bytes + 16, right2, scale, keep);
      if (row + 3 < rows) finish(to + 3 * bytes + 16, right3, scale, keep);
    }
  }
}
