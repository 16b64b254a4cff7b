// Counter-based random numbers, the same as those of `shaders/random.wgsl`, which names the sources.
import { addProduct, horner, scaled } from './simd';
import { log } from './transcendental';

function scramble(given: v128): v128 {
  let x = i32x4.mul(v128.xor(given, i32x4.shr_u(given, 16)), i32x4.splat(0x85ebca6b));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(x, i32x4.shr_u(x, 16));
}

export function uniforms(v: u32, key: u32, salt: u32): v128 {
  const once = inline.always(scramble(i32x4.add(i32x4.splat(4 * v + key), i32x4(0, 1, 2, 3))));
  const bits = inline.always(scramble(v128.xor(once, i32x4.splat(salt))));
  return scaled(f32x4.add(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 9)), f32x4.splat(0.5)), 1.0 / 8388608);
}

function inTail(w: v128): v128 {
  const t = f32x4.sub(f32x4.sqrt(w), f32x4.splat(3));
  let tail = horner(0.000100950558, t, f32x4.splat(-0.000200214257));
  tail = horner(0.00573950773, t, horner(-0.00367342844, t, horner(0.00134934322, t, tail)));
  return horner(2.83297682, t, horner(1.00167406, t, horner(0.00943887047, t, horner(-0.0076224613, t, tail))));
}

export function quantiles(share: v128): v128 {
  const product = f32x4.mul(scaled(share, 4), f32x4.sub(f32x4.splat(1), share));
  const w = f32x4.neg(inline.always(log(f32x4.pmax(product, f32x4.splat(2e-7)))));
  const c = f32x4.sub(w, f32x4.splat(2.5));
  let factor = horner(3.43273939e-7, c, f32x4.splat(2.81022636e-8));
  factor = horner(0.00021858087, c, horner(-4.39150654e-6, c, horner(-3.5233877e-6, c, factor)));
  factor = horner(1.50140941, c, horner(0.246640727, c, horner(-0.00417768164, c, horner(-0.00125372503, c, factor))));
  const isFar = f32x4.ge(w, f32x4.splat(5));
  if (v128.any_true(isFar)) factor = v128.bitselect(inline.always(inTail(w)), factor, isFar);
  return f32x4.mul(scaled(f32x4.sub(scaled(share, 2), f32x4.splat(1)), 1.41421356), factor);
}

export function normals(v: u32, key: u32, salt: u32): v128 {
  return inline.always(quantiles(inline.always(uniforms(v, key, salt))));
}

export function precisions(count: v128, squares: v128, v: u32, key: u32, salt: u32): v128 {
  const one = f32x4.splat(1);
  const d = f32x4.sub(f32x4.pmax(one, scaled(count, 0.5)), f32x4.splat(1.0 / 3));
  let found = one;
  let isOpen = i32x4.splat(-1);
  for (let tries: u32 = 0; tries < 8 && v128.any_true(isOpen); tries++) {
    const x = normals(v, key, salt + 2 * tries);
    const y = f32x4.div(x, f32x4.sqrt(scaled(d, 9)));
    const root = f32x4.pmax(f32x4.add(one, y), f32x4.splat(1e-9));
    const cube = f32x4.mul(root, f32x4.mul(root, root));
    const xy = f32x4.mul(x, y);
    const series = f32x4.mul(f32x4.mul(xy, xy), horner(-1.0 / 12, y, horner(1.0 / 15, y, f32x4.splat(-1.0 / 18))));
    const whole = addProduct(scaled(f32x4.mul(x, x), 0.5), d, f32x4.add(f32x4.sub(one, cube), scaled(log(root), 3)));
    const bound = v128.bitselect(series, whole, f32x4.lt(f32x4.abs(y), f32x4.splat(0.1)));
    const passes = v128.and(isOpen, f32x4.lt(log(uniforms(v, key, salt + 2 * tries + 1)), bound));
    found = v128.bitselect(cube, found, passes);
    isOpen = v128.andnot(isOpen, passes);
  }
  return f32x4.div(f32x4.mul(scaled(d, 2), found), squares);
}
