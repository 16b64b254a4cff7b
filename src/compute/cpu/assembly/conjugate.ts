// A task is four numbers.
import { normals, precisions } from './random';
import { addProduct, fourAt, putFour } from './simd';

export function drawPrecisions(
  first: u32,
  end: u32,
  counts: usize,
  sums: usize,
  pooled: usize,
  out: usize,
  key: u32,
  salt: u32,
  count: f32,
  squares: f32,
  share: f32,
): void {
  const given = f32x4.splat(squares + (pooled ? share * load<f32>(pooled) : 0));
  for (let v = first; v < end; v++) {
    const all = f32x4.add(f32x4.splat(count), fourAt(counts, v));
    putFour(out, v, precisions(all, f32x4.add(given, fourAt(sums, v)), v, key, salt));
  }
}

export function updateBiases(
  first: u32,
  end: u32,
  weights: usize,
  prior: usize,
  residuals: usize,
  biases: usize,
  draws: bool,
  key: u32,
  salt: u32,
): void {
  for (let v = first; v < end; v++) {
    const weight = fourAt(weights, v);
    const before = fourAt(biases, v);
    const certainty = f32x4.add(v128.load32_splat(prior), weight);
    let total = addProduct(fourAt(residuals, v), weight, before);
    if (draws) total = addProduct(total, inline.always(normals(v, key, salt)), f32x4.sqrt(certainty));
    const bias = v128.and(f32x4.div(total, certainty), f32x4.gt(weight, f32x4.splat(0)));
    putFour(residuals, v, f32x4.sub(bias, before));
    putFour(biases, v, bias);
  }
}
