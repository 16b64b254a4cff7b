import { quantiles, uniforms } from './random';
import { scratch } from './scratch';
import { addProduct, addTo, fourAt, gatherReals, horner, isBefore, putFour, real, scaled, word } from './simd';
import { exp } from './transcendental';

function density(x: v128): v128 {
  return scaled(inline.always(exp(scaled(f32x4.pmin(f32x4.mul(x, x), f32x4.splat(80)), -0.5))), 0.39894228);
}

/** The share of the distribution below x, from its density there (Abramowitz and Stegun, 26.2.17). */
function below(x: v128, height: v128): v128 {
  const t = f32x4.div(f32x4.splat(1), horner(1, f32x4.abs(x), f32x4.splat(0.2316419)));
  const high = horner(1.781477937, t, horner(-1.821255978, t, f32x4.splat(1.330274429)));
  const tail = f32x4.mul(f32x4.mul(height, t), horner(0.31938153, t, horner(-0.356563782, t, high)));
  return v128.bitselect(f32x4.sub(f32x4.splat(1), tail), tail, f32x4.gt(x, f32x4.splat(0)));
}

/** 32 bits resolve only the lower tail, so a range in the upper one is mirrored. This is the sign bit that does it. */
function mirrorOf(low: v128, high: v128): v128 {
  return v128.and(f32x4.gt(f32x4.add(low, high), f32x4.splat(0)), i32x4.splat(0x80000000));
}

/**
 * A task is one part of the ratings. Each step is a loop of its own over the part: one long loop would be a single chain
 * of dependent operations, too long for the processor to overlap with the next.
 */
export function drawLatent(
  first: u32,
  end: u32,
  levelOf: usize,
  cuts: usize,
  predicted: usize,
  weights: usize,
  latent: usize,
  scores: usize,
  ratings: u32,
  _parts: u32,
  partLength: u32,
  levels: u32,
  key: u32,
  salt: u32,
): void {
  // Each pair of vectors is for the lower cut and the upper one.
  const bounds = scratch;
  const heights = bounds + (partLength << 3);
  const shares = heights + (partLength << 3);
  const sharpnesses = shares + (partLength << 3);
  const draws = sharpnesses + (partLength << 2);
  for (let part = first; part < end; part++) {
    const begin = (part * partLength) >> 2;
    const count = min(partLength >> 2, ((ratings + 3) >> 2) - begin);
    for (let n: u32 = 0, v = begin; n < count; n++, v++) {
      const sharpness = f32x4.sqrt(v128.bitselect(fourAt(weights, v), f32x4.splat(1), isBefore(v, ratings)));
      const a = word(levelOf, 4 * v);
      const b = word(levelOf, 4 * v + 1);
      const c = word(levelOf, 4 * v + 2);
      const d = word(levelOf, 4 * v + 3);
      const mean = fourAt(predicted, v);
      putFour(bounds, 2 * n, f32x4.mul(sharpness, f32x4.sub(inline.always(gatherReals(cuts, a, b, c, d)), mean)));
      putFour(
        bounds,
        2 * n + 1,
        f32x4.mul(sharpness, f32x4.sub(inline.always(gatherReals(cuts + 4, a, b, c, d)), mean)),
      );
      putFour(sharpnesses, n, sharpness);
      putFour(draws, n, inline.always(uniforms(v, key, salt)));
    }
    for (let n: u32 = 0; n < 2 * count; n++) putFour(heights, n, inline.always(density(fourAt(bounds, n))));
    for (let n: u32 = 0; n < 2 * count; n++) {
      const mirrored = v128.xor(fourAt(bounds, n), inline.always(mirrorOf(fourAt(bounds, n), fourAt(bounds, n ^ 1))));
      putFour(shares, n, inline.always(below(mirrored, fourAt(heights, n))));
    }
    for (let n: u32 = 0; n < count; n++) {
      const span = f32x4.sub(fourAt(shares, 2 * n + 1), fourAt(shares, 2 * n));
      putFour(draws, n, inline.always(quantiles(addProduct(fourAt(shares, 2 * n), span, fourAt(draws, n)))));
    }

    const sums = scores + ((part * levels) << 4);
    for (let level: u32 = 0; level < levels; level++) putFour(sums, level, f32x4.splat(0));
    for (let n: u32 = 0, v = begin; n < count; n++, v++) {
      const isRating = isBefore(v, ratings);
      const low = fourAt(bounds, 2 * n);
      const high = fourAt(bounds, 2 * n + 1);
      const sharpness = fourAt(sharpnesses, n);
      const drawn = f32x4.pmin(f32x4.pmax(v128.xor(fourAt(draws, n), inline.always(mirrorOf(low, high))), low), high);
      putFour(latent, v, v128.and(f32x4.add(fourAt(predicted, v), f32x4.div(drawn, sharpness)), isRating));

      const chance = f32x4.abs(f32x4.sub(fourAt(shares, 2 * n + 1), fourAt(shares, 2 * n)));
      const scale = v128.and(f32x4.div(sharpness, f32x4.add(chance, f32x4.splat(1e-12))), isRating);
      const down = f32x4.mul(scale, fourAt(heights, 2 * n));
      const up = f32x4.mul(scale, fourAt(heights, 2 * n + 1));
      const ab = f32x4.shuffle(down, up, 0, 4, 1, 5);
      const cd = f32x4.shuffle(down, up, 2, 6, 3, 7);
      const abSquared = f32x4.mul(ab, ab);
      const cdSquared = f32x4.mul(cd, cd);
      addTo(sums + (word(levelOf, 4 * v) << 4), f32x4.shuffle(ab, abSquared, 0, 4, 1, 5));
      addTo(sums + (word(levelOf, 4 * v + 1) << 4), f32x4.shuffle(ab, abSquared, 2, 6, 3, 7));
      addTo(sums + (word(levelOf, 4 * v + 2) << 4), f32x4.shuffle(cd, cdSquared, 0, 4, 1, 5));
      addTo(sums + (word(levelOf, 4 * v + 3) << 4), f32x4.shuffle(cd, cdSquared, 2, 6, 3, 7));
    }
  }
}

/** There is one task. */
export function moveCuts(_first: u32, _end: u32, scores: usize, cuts: usize, levels: u32): void {
  let before = real(cuts, 0);
  for (let at: u32 = 1; at < levels; at++) {
    const cut = real(cuts, at);
    const slope = real(scores, 4 * at - 2) - real(scores, 4 * at);
    const step: f32 = (0.9 * slope) / (real(scores, 4 * at - 1) + real(scores, 4 * at + 1) + 1);
    const least = max<f32>(-0.2, 0.4 * (before - cut));
    const most = min<f32>(0.2, 0.4 * (real(cuts, at + 1) - cut));
    store<f32>(cuts + (at << 2), cut + min(most, max(least, step)));
    before = cut;
  }
}
