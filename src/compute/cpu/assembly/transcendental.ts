import { addProduct, horner, scaled } from './simd';

const LN2: f32 = 0.69314718;

/** For x from −87 to 87: 2ⁿ · eʳ, with |r| ≤ ln 2 / 2 and Taylor's series. */
export function exp(x: v128): v128 {
  const n = f32x4.nearest(scaled(x, 1 / LN2));
  const r = addProduct(x, n, f32x4.splat(-LN2));
  const high = horner(1.0 / 24, r, horner(1.0 / 120, r, f32x4.splat(1.0 / 720)));
  const series = horner(1, r, horner(1, r, horner(0.5, r, horner(1.0 / 6, r, high))));
  // Adding 1.5 · 2²³ leaves n in the lowest bits.
  return i32x4.add(series, i32x4.shl(f32x4.add(n, f32x4.splat(12582912)), 23));
}

/** For x above 0: n · ln 2 + 2 · artanh((m − 1) / (m + 1)), where x = 2ⁿ · m and m lies between √½ and √2. */
export function log(x: v128): v128 {
  const n = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const m = i32x4.sub(x, i32x4.shl(n, 23));
  const s = f32x4.div(f32x4.sub(m, f32x4.splat(1)), f32x4.add(m, f32x4.splat(1)));
  const square = f32x4.mul(s, s);
  const series = horner(2, square, horner(2.0 / 3, square, horner(2.0 / 5, square, f32x4.splat(2.0 / 7))));
  return addProduct(scaled(f32x4.convert_i32x4_s(n), LN2), s, series);
}
