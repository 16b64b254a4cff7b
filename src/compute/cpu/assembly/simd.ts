export function word(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

export function real(array: usize, index: u32): f32 {
  return load<f32>(array + (index << 2));
}

/** The v-th four numbers of an array. */
export function fourAt(array: usize, v: u32): v128 {
  return v128.load(array + (v << 4));
}

export function putFour(array: usize, v: u32, four: v128): void {
  v128.store(array + (v << 4), four);
}

export function addTo(address: usize, four: v128): void {
  v128.store(address, f32x4.add(v128.load(address), four));
}

export function gatherReals(array: usize, a: u32, b: u32, c: u32, d: u32): v128 {
  const two = v128.load32_lane(array + (b << 2), v128.load32_zero(array + (a << 2)), 1);
  return v128.load32_lane(array + (d << 2), v128.load32_lane(array + (c << 2), two, 2), 3);
}

/** Marks the lanes of the v-th four that come before `length`. */
export function isBefore(v: u32, length: u32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(length - (v << 2)));
}

export function scaled(four: v128, by: f32): v128 {
  return f32x4.mul(four, f32x4.splat(by));
}

/** a / b, or 0 where b is not above 0. */
export function ratio(a: v128, b: v128): v128 {
  return v128.and(f32x4.div(a, b), f32x4.gt(b, f32x4.splat(0)));
}

/** constant + x · rest: one step of Horner's rule. */
export function horner(constant: f32, x: v128, rest: v128): v128 {
  return f32x4.add(f32x4.splat(constant), f32x4.mul(x, rest));
}

/** total + a · b, lane by lane. */
export function addProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

export function sumLanes(lanes: v128): f32 {
  const halves = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** The sum of each vector's lanes, one per lane. */
export function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

export function dot(p: usize, q: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) total = addProduct(total, v128.load(p + at), v128.load(q + at));
  return sumLanes(total);
}

/** Loops take this many bytes at a time where they can, so that fewer steps go on counting and addresses. */
export const LINE: usize = 64;

function addLine(total: v128, own0: v128, own1: v128, own2: v128, own3: v128, q: usize): v128 {
  const half = addProduct(addProduct(total, own0, v128.load(q, 0)), own1, v128.load(q, 16));
  return addProduct(addProduct(half, own2, v128.load(q, 32)), own3, v128.load(q, 48));
}

/** The dot products of `p` with four vectors, one per lane. Four independent sums hide the latency of each. */
export function fourDots(p: usize, a: usize, b: usize, c: usize, d: usize, bytes: usize): v128 {
  let sumA = f32x4.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  let at: usize = 0;
  for (; at + LINE <= bytes; at += LINE) {
    const own0 = v128.load(p + at, 0);
    const own1 = v128.load(p + at, 16);
    const own2 = v128.load(p + at, 32);
    const own3 = v128.load(p + at, 48);
    sumA = inline.always(addLine(sumA, own0, own1, own2, own3, a + at));
    sumB = inline.always(addLine(sumB, own0, own1, own2, own3, b + at));
    sumC = inline.always(addLine(sumC, own0, own1, own2, own3, c + at));
    sumD = inline.always(addLine(sumD, own0, own1, own2, own3, d + at));
  }
  for (; at < bytes; at += 16) {
    const own = v128.load(p + at);
    sumA = addProduct(sumA, own, v128.load(a + at));
    sumB = addProduct(sumB, own, v128.load(b + at));
    sumC = addProduct(sumC, own, v128.load(c + at));
    sumD = addProduct(sumD, own, v128.load(d + at));
  }
  return inline.always(sumEach(sumA, sumB, sumC, sumD));
}
