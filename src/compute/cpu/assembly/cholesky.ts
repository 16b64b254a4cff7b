import { addOuterProducts, BLOCK, blockAt, systemBytes } from './blocks';
import { normals } from './random';
import { addProduct, addTo, fourAt, isBefore, putFour, real, scaled, sumEach, word } from './simd';

function inverseRoot(pivot: f32): f32 {
  return 1 / sqrt(pivot > 1e-12 ? pivot : <f32>1e-12);
}

/** Σ weights[r] · (row r of the block), where `weights` is an address. */
function mixRows(block: usize, weights: usize): v128 {
  const ab = addProduct(scaled(fourAt(block, 0), real(weights, 0)), fourAt(block, 1), v128.load32_splat(weights, 4));
  const cd = addProduct(scaled(fourAt(block, 2), real(weights, 2)), fourAt(block, 3), v128.load32_splat(weights, 12));
  return f32x4.add(ab, cd);
}

/** Each row of the block times x. */
function rowsTimes(block: usize, x: v128): v128 {
  const a = f32x4.mul(fourAt(block, 0), x);
  const b = f32x4.mul(fourAt(block, 1), x);
  return inline.always(sumEach(a, b, f32x4.mul(fourAt(block, 2), x), f32x4.mul(fourAt(block, 3), x)));
}

/** Replaces a diagonal block, with `extra` added to its diagonal, by the rows of U⁻ᵀ. */
function invertFactor(block: usize, extra: v128): void {
  const d0 = inverseRoot(real(block, 0) + f32x4.extract_lane(extra, 0));
  const u01 = d0 * real(block, 1);
  const u02 = d0 * real(block, 2);
  const u03 = d0 * real(block, 3);
  const d1 = inverseRoot(real(block, 5) + f32x4.extract_lane(extra, 1) - u01 * u01);
  const u12 = d1 * (real(block, 6) - u01 * u02);
  const u13 = d1 * (real(block, 7) - u01 * u03);
  const d2 = inverseRoot(real(block, 10) + f32x4.extract_lane(extra, 2) - u02 * u02 - u12 * u12);
  const u23 = d2 * (real(block, 11) - u02 * u03 - u12 * u13);
  const d3 = inverseRoot(real(block, 15) + f32x4.extract_lane(extra, 3) - u03 * u03 - u13 * u13 - u23 * u23);
  const v0 = scaled(f32x4(1, 0, 0, 0), d0);
  const v1 = scaled(f32x4.sub(f32x4(0, 1, 0, 0), scaled(v0, u01)), d1);
  const v2 = scaled(f32x4.sub(f32x4.sub(f32x4(0, 0, 1, 0), scaled(v0, u02)), scaled(v1, u12)), d2);
  const v3 = f32x4.sub(f32x4.sub(f32x4.sub(f32x4(0, 0, 0, 1), scaled(v0, u03)), scaled(v1, u13)), scaled(v2, u23));
  putFour(block, 0, v0);
  putFour(block, 1, v1);
  putFour(block, 2, v2);
  putFour(block, 3, scaled(v3, d3));
}

/** block ← inverse · block, where `inverse` is lower triangular. */
function applyInverse(inverse: usize, block: usize): void {
  const a = fourAt(block, 0);
  const b = fourAt(block, 1);
  const c = fourAt(block, 2);
  putFour(block, 3, inline.always(mixRows(block, inverse + 48)));
  putFour(
    block,
    2,
    f32x4.add(f32x4.add(scaled(a, real(inverse, 8)), scaled(b, real(inverse, 9))), scaled(c, real(inverse, 10))),
  );
  putFour(block, 1, f32x4.add(scaled(a, real(inverse, 4)), scaled(b, real(inverse, 5))));
  putFour(block, 0, scaled(a, real(inverse, 0)));
}

/** Row i of blocks becomes that of U, given the rows above it. The diagonal block is left inverted. */
function factorizeRow(system: usize, i: u32, vectors: u32, extra: v128): void {
  const down = blockAt(system, 0, i);
  const above = i * BLOCK;
  const minus = f32x4.splat(-1);
  let j = i;
  for (; j + 1 < vectors && i > 0; j += 2) {
    const one = blockAt(system, 0, j);
    const two = blockAt(system, 0, j + 1);
    inline.always(addOuterProducts(down, one, one + above, above, minus, true, two, two + above));
  }
  if (j < vectors && i > 0) {
    const last = blockAt(system, 0, j);
    inline.always(addOuterProducts(down, last, last + above, above, minus, false, 0, 0));
  }
  inline.always(invertFactor(down + above, extra));
  for (j = i + 1; j < vectors; j++) inline.always(applyInverse(down + above, blockAt(system, i, j)));
}

function addCommon(system: usize, common: usize, vectors: u32): void {
  for (let j: u32 = 0, to = system; j < vectors; j++) {
    for (let r: u32 = 0; r < 4 * (j + 1); r++, to += 16) addTo(to, fourAt(common, r * vectors + j));
  }
}

/** A task is one record: a segment, which is left if it is part of a split row, or with `merges` a split. */
export function cholesky(
  first: u32,
  end: u32,
  allRecords: usize,
  systems: usize,
  diagonal: usize,
  common: usize,
  own: usize,
  vectors: u32,
  firstRecord: u32,
  slots: u32,
  merges: bool,
  hasDiagonal: bool,
  hasCommon: bool,
  penalized: u32,
  key: u32,
  salt: u32,
  penalty: f32,
  deviation: f32,
): void {
  const size = systemBytes(vectors);
  const records = allRecords + 20 * firstRecord;
  for (let task = first; task < end; task++) {
    const record = records + 20 * task;
    if (word(record, 4) !== u32.MAX_VALUE) continue;
    const system = systems + (merges ? word(record, 1) : slots + task) * size;
    for (let slot = word(record, 1) + 1; slot < word(record, 2) && merges; slot++) {
      for (let at: usize = 0; at < size; at += 16) addTo(system + at, v128.load(systems + slot * size + at));
    }
    if (hasCommon) addCommon(system, common, vectors);

    const side = system + size - (vectors << 4);
    const row = word(record, 0) * vectors;
    const penalties = f32x4.splat(f32(word(record, 3)) * penalty);
    for (let i: u32 = 0; i < vectors; i++) {
      let extra = v128.and(penalties, isBefore(i, penalized));
      if (hasDiagonal) extra = f32x4.add(extra, fourAt(diagonal, i));
      factorizeRow(system, i, vectors, extra);
      let rest = f32x4.add(fourAt(side, i), fourAt(own, row + i));
      for (let k: u32 = 0; k < i; k++)
        rest = f32x4.sub(rest, inline.always(mixRows(blockAt(system, k, i), side + (k << 4))));
      putFour(side, i, inline.always(rowsTimes(blockAt(system, i, i), rest)));
    }
    for (let i: u32 = 0; i < vectors && deviation !== 0; i++)
      addTo(side + (i << 4), scaled(inline.always(normals(row + i, key, salt)), deviation));
    for (let j = vectors; j-- > 0;) {
      const x = inline.always(mixRows(blockAt(system, j, j), side + (j << 4)));
      putFour(own, row + j, x);
      for (let i: u32 = 0; i < j; i++)
        putFour(side, i, f32x4.sub(fourAt(side, i), inline.always(rowsTimes(blockAt(system, i, j), x))));
    }
  }
}
