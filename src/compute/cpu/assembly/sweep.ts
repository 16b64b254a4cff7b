import { addProduct, fourDots, LINE, real, sumLanes, word } from './simd';

/** p = keep · p + Σ weight · vector, for the four factors at `at`. `weights` has a lane for each vector. */
function stepFour(p: usize, a: usize, b: usize, c: usize, d: usize, at: usize, keep: v128, weights: v128): void {
  const weightA = f32x4.shuffle(weights, weights, 0, 0, 0, 0);
  const weightB = f32x4.shuffle(weights, weights, 1, 1, 1, 1);
  const weightC = f32x4.shuffle(weights, weights, 2, 2, 2, 2);
  const weightD = f32x4.shuffle(weights, weights, 3, 3, 3, 3);
  const ab = addProduct(f32x4.mul(weightA, v128.load(a + at)), weightB, v128.load(b + at));
  const cd = addProduct(f32x4.mul(weightC, v128.load(c + at)), weightD, v128.load(d + at));
  v128.store(p + at, addProduct(f32x4.add(ab, cd), keep, v128.load(p + at)));
}

/** A task is one segment. It works in place: on its row, or on its slot of `partial` if the row is split. */
export function sweep(
  first: u32,
  end: u32,
  segments: usize,
  columns: usize,
  values: usize,
  otherVectors: usize,
  otherBiases: usize,
  ownVectors: usize,
  ownBiases: usize,
  partial: usize,
  vectors: u32,
  largestError: f32,
  rate: f32,
  reach: f32,
  penalty: f32,
  prior: f32,
  biasRate: f32,
  biasReach: f32,
  biasPrior: f32,
): void {
  const bytes: usize = vectors << 4;
  for (let task = first; task < end; task++) {
    const segment = segments + 20 * task;
    const row = word(segment, 0);
    const begin = word(segment, 1);
    const stop = word(segment, 2);
    const rowLength = f32(word(segment, 3));
    const slot = word(segment, 4);
    const step: f32 = 1 / (1 / rate + f32(stop - begin) / reach);
    const biasStep: f32 = 1 / (1 / biasRate + f32(stop - begin) / biasReach);
    const decay = step * (penalty + prior / rowLength);
    const biasDecay = (biasStep * biasPrior) / rowLength;

    let p = ownVectors + row * bytes;
    let biasAddress = ownBiases + (row << 2);
    let bias = load<f32>(biasAddress);
    if (slot !== u32.MAX_VALUE) {
      const copy = partial + slot * (bytes + 16);
      memory.copy(copy, p, bytes);
      p = copy;
      biasAddress = copy + bytes;
    }

    for (let entry = begin; entry < stop; entry += 4) {
      // The last batch repeats its last entry, and masks the repeats' errors to zero.
      const size = min(stop - entry, 4);
      const entryB = min(entry + 1, stop - 1);
      const entryC = min(entry + 2, stop - 1);
      const entryD = min(entry + 3, stop - 1);
      const columnA = word(columns, entry);
      const columnB = word(columns, entryB);
      const columnC = word(columns, entryC);
      const columnD = word(columns, entryD);
      const a = otherVectors + columnA * bytes;
      const b = otherVectors + columnB * bytes;
      const c = otherVectors + columnC * bytes;
      const d = otherVectors + columnD * bytes;
      const targets = f32x4(
        real(values, entry) - real(otherBiases, columnA),
        real(values, entryB) - real(otherBiases, columnB),
        real(values, entryC) - real(otherBiases, columnC),
        real(values, entryD) - real(otherBiases, columnD),
      );
      let errors = f32x4.sub(f32x4.sub(targets, f32x4.splat(bias)), inline.always(fourDots(p, a, b, c, d, bytes)));
      errors = f32x4.pmax(f32x4.pmin(errors, f32x4.splat(largestError)), f32x4.splat(-largestError));
      errors = v128.and(errors, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(size)));

      const keep = f32x4.splat(1 / (1 + decay * f32(size)));
      const weights = f32x4.mul(errors, f32x4.mul(keep, f32x4.splat(step)));
      let at: usize = 0;
      for (; at + LINE <= bytes; at += LINE) {
        inline.always(stepFour(p + at, a + at, b + at, c + at, d + at, 0, keep, weights));
        inline.always(stepFour(p + at, a + at, b + at, c + at, d + at, 16, keep, weights));
        inline.always(stepFour(p + at, a + at, b + at, c + at, d + at, 32, keep, weights));
        inline.always(stepFour(p + at, a + at, b + at, c + at, d + at, 48, keep, weights));
      }
      for (; at < bytes; at += 16) inline.always(stepFour(p, a, b, c, d, at, keep, weights));
      bias = (bias + biasStep * inline.always(sumLanes(errors))) * (1 / (1 + biasDecay * f32(size)));
    }
    store<f32>(biasAddress, bias);
  }
}

/** A task is one split row, which becomes the mean of its slots, or their sum. */
export function mergeSegments(
  first: u32,
  end: u32,
  splits: usize,
  partial: usize,
  out: usize,
  biases: usize,
  vectors: u32,
  averages: bool,
): void {
  const bytes: usize = vectors << 4;
  for (let task = first; task < end; task++) {
    const row = word(splits, 5 * task);
    const firstSlot = word(splits, 5 * task + 1);
    const endSlot = word(splits, 5 * task + 2);
    for (let at: usize = 0; at < bytes + (averages ? 16 : 0); at += 16) {
      let total = f32x4.splat(0);
      for (let slot = firstSlot; slot < endSlot; slot++) {
        total = f32x4.add(total, v128.load(partial + slot * (bytes + 16) + at));
      }
      const mean = f32x4.div(total, f32x4.splat(averages ? f32(endSlot - firstSlot) : 1));
      if (at < bytes) v128.store(out + row * bytes + at, mean);
      else store<f32>(biases + (row << 2), f32x4.extract_lane(mean, 0));
    }
  }
}
