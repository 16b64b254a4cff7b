import { uniforms } from './random';
import { addProduct, scaled, word } from './simd';

/** A task is four numbers. */
export function relu(first: u32, end: u32, gate: usize, x: usize, gated: bool): void {
  const by = gated ? gate : x;
  for (let at: usize = first << 4; at < end << 4; at += 16) {
    v128.store(x + at, v128.and(v128.load(x + at), f32x4.gt(v128.load(by + at), f32x4.splat(0))));
  }
}

/** A task is four numbers. */
export function adam(
  first: u32,
  end: u32,
  weights: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  rate: f32,
  keep: f32,
): void {
  // Moments that decay for long would become denormal, which is a hundred times slower.
  const tiny = f32x4.splat(1e-16);
  for (let at: usize = first << 4; at < end << 4; at += 16) {
    const gradient = f32x4.add(v128.load(gradients + at), tiny);
    const mean = addProduct(f32x4.mul(f32x4.splat(0.9), v128.load(means + at)), f32x4.splat(0.1), gradient);
    const faded = f32x4.mul(f32x4.splat(0.99), v128.load(squares + at));
    const square = addProduct(faded, f32x4.splat(0.01), f32x4.mul(gradient, gradient));
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-8)));
    v128.store(weights + at, addProduct(scaled(v128.load(weights + at), keep), f32x4.splat(-rate), step));
  }
}

/** A task is one row of `out`. */
export function gatherBatch(
  first: u32,
  end: u32,
  examples: usize,
  order: usize,
  out: usize,
  vectors: u32,
  at: u32,
  key: u32,
  salt: u32,
  dropout: f32,
): void {
  for (let row = first; row < end; row++) {
    const from = examples + ((word(order, at + row) * vectors) << 4);
    for (let v: u32 = 0, to = row * vectors; v < vectors; v++, to++) {
      let four = v128.load(from + (v << 4));
      if (dropout > 0 && v128.any_true(four)) {
        const isKept = f32x4.gt(uniforms(to, key, salt), f32x4.splat(dropout));
        four = v128.and(f32x4.div(four, f32x4.splat(1 - dropout)), isKept);
      }
      v128.store(out + (to << 4), four);
    }
  }
}
