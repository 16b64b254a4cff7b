// The rows of `scalars` are the precision, the mean, r · z and p · shrink · p.
import { normals, precisions } from './random';
import { addProduct, fourAt, putFour, ratio, real, scaled, word } from './simd';

/** A task is one row. */
export function priorPull(
  first: u32,
  end: u32,
  scalars: usize,
  teaches: usize,
  explained: usize,
  table: usize,
  vectors: u32,
  rows: u32,
): void {
  for (let row = first; row < end; row++) {
    const share = f32x4.splat(1 - real(teaches, row));
    for (let v: u32 = 0, at = row * vectors; v < vectors; v++, at++) {
      const own = f32x4.add(fourAt(scalars, vectors + v), fourAt(explained, at));
      putFour(table, at, f32x4.mul(fourAt(scalars, v), addProduct(own, share, fourAt(explained, rows * vectors + v))));
    }
  }
}

/** A sum over millions of rows is made in runs of this many, so that it keeps its digits. */
const RUN: u32 = 1024;

/** A task is four columns. */
export function fitMean(
  first: u32,
  end: u32,
  table: usize,
  explained: usize,
  teaches: usize,
  scalars: usize,
  residuals: usize,
  vectors: u32,
  rows: u32,
  draws: bool,
  key: u32,
  salt: u32,
  teachers: f32,
  pinned: f32,
  priorCount: f32,
  priorSquares: f32,
): void {
  const zero = f32x4.splat(0);
  for (let v = first; v < end; v++) {
    let precision = fourAt(scalars, v);
    let mean = fourAt(scalars, vectors + v);
    const learns = f32x4.lt(precision, f32x4.splat(pinned));
    let total = scaled(mean, teachers);
    let squares = f32x4.splat(priorSquares);
    for (let row: u32 = 0, at = v; row < rows;) {
      let runTotal = zero;
      let runSquares = zero;
      for (const stop = min(rows, row + RUN); row < stop; row++, at += vectors) {
        const residual = scaled(
          f32x4.sub(f32x4.sub(fourAt(table, at), fourAt(explained, at)), mean),
          real(teaches, row),
        );
        runTotal = f32x4.add(runTotal, residual);
        runSquares = addProduct(runSquares, residual, residual);
      }
      total = f32x4.add(total, runTotal);
      squares = f32x4.add(squares, runSquares);
    }

    let spread = zero;
    if (draws) {
      const drawn = precisions(f32x4.splat(priorCount + teachers), squares, v, key, ~salt);
      precision = v128.bitselect(drawn, precision, learns);
      spread = f32x4.div(f32x4.splat(1), f32x4.sqrt(precision));
      total = addProduct(total, scaled(spread, sqrt(teachers)), normals(rows * vectors + v, key, salt));
    }
    mean = v128.bitselect(scaled(total, 1 / (teachers + 1)), mean, learns);
    putFour(scalars, v, precision);
    putFour(scalars, vectors + v, mean);
    for (let row: u32 = 0, at = v; row < rows; row++, at += vectors) {
      let residual = f32x4.sub(f32x4.sub(fourAt(table, at), fourAt(explained, at)), mean);
      if (draws) residual = addProduct(residual, spread, inline.always(normals(at, key, salt)));
      putFour(residuals, at, v128.and(scaled(residual, real(teaches, row)), learns));
    }
  }
}

/** A task is four columns. z takes the gradient's place. */
export function cgDirection(
  first: u32,
  end: u32,
  weights: usize,
  ridges: usize,
  groupOf: usize,
  squares: usize,
  scalars: usize,
  gradient: usize,
  origin: usize,
  direction: usize,
  vectors: u32,
  features: u32,
  isFirst: bool,
  draws: bool,
  key: u32,
  salt: u32,
  pinned: f32,
): void {
  const zero = f32x4.splat(0);
  for (let v = first; v < end; v++) {
    const precision = fourAt(scalars, v);
    const variance = v128.and(f32x4.div(f32x4.splat(1), precision), f32x4.lt(precision, f32x4.splat(pinned)));
    for (let feature: u32 = 0, at = v; feature < features && isFirst; feature++, at += vectors) {
      const ridge = fourAt(ridges, word(groupOf, feature) * vectors + v);
      putFour(origin, at, draws ? f32x4.div(inline.always(normals(at, key, salt)), f32x4.sqrt(ridge)) : zero);
    }
    let rho = zero;
    for (let feature: u32 = 0, at = v; feature < features; feature++, at += vectors) {
      const shrink = f32x4.mul(fourAt(ridges, word(groupOf, feature) * vectors + v), variance);
      const r = addProduct(fourAt(gradient, at), shrink, f32x4.sub(fourAt(origin, at), fourAt(weights, at)));
      const z = f32x4.div(r, f32x4.add(shrink, f32x4.splat(real(squares, feature) + 1e-9)));
      putFour(gradient, at, z);
      rho = addProduct(rho, r, z);
    }
    const beta = isFirst ? zero : ratio(rho, fourAt(scalars, 2 * vectors + v));
    let curvature = zero;
    for (let feature: u32 = 0, at = v; feature < features; feature++, at += vectors) {
      const p = addProduct(fourAt(gradient, at), beta, fourAt(direction, at));
      putFour(direction, at, p);
      curvature = addProduct(curvature, fourAt(ridges, word(groupOf, feature) * vectors + v), f32x4.mul(p, p));
    }
    putFour(scalars, 2 * vectors + v, rho);
    putFour(scalars, 3 * vectors + v, f32x4.mul(variance, curvature));
  }
}

/** A task is four columns. */
export function cgStep(
  first: u32,
  end: u32,
  scalars: usize,
  teaches: usize,
  p: usize,
  q: usize,
  weights: usize,
  explained: usize,
  residuals: usize,
  vectors: u32,
  rows: u32,
  features: u32,
): void {
  for (let v = first; v < end; v++) {
    let curvature = f32x4.splat(0);
    for (let row: u32 = 0, at = v; row < rows; row++, at += vectors)
      curvature = addProduct(curvature, fourAt(q, at), scaled(fourAt(q, at), real(teaches, row)));
    const alpha = ratio(fourAt(scalars, 2 * vectors + v), f32x4.add(curvature, fourAt(scalars, 3 * vectors + v)));
    for (let at = v; at < features * vectors; at += vectors)
      putFour(weights, at, addProduct(fourAt(weights, at), alpha, fourAt(p, at)));
    for (let row: u32 = 0, at = v; row < rows; row++, at += vectors) {
      const change = f32x4.mul(alpha, fourAt(q, at));
      putFour(explained, at, f32x4.add(fourAt(explained, at), change));
      putFour(residuals, at, f32x4.sub(fourAt(residuals, at), scaled(change, real(teaches, row))));
    }
  }
}
