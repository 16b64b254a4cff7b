import { gemm } from './gemm';
import { scratch } from './scratch';
import { dot, real, word } from './simd';

/** Candidates are taken this many bytes at a time, so that they stay in the nearest cache while the queries pass. */
const TILE_BYTES: u32 = 16384;
const LONGEST_TILE: u32 = 256;

/** Whether the sorted words from `low` up to `high` hold `wanted`. */
function holds(sorted: usize, low: u32, high: u32, wanted: u32): bool {
  while (low < high) {
    const middle = (low + high) >> 1;
    const found = word(sorted, middle);
    if (found === wanted) return true;
    if (found < wanted) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Of equal scores, the higher id is the worse. */
function isWorse(score: f32, id: u32, otherScore: f32, otherId: u32): bool {
  return score < otherScore || (score === otherScore && id > otherId);
}

function put(ids: usize, scores: usize, place: u32, id: u32, score: f32): void {
  store<u32>(ids + (place << 2), id);
  store<f32>(scores + (place << 2), score);
}

/** Puts an entry in place of the root of a heap, which is its worst, and lets it sink. */
function replaceWorst(ids: usize, scores: usize, size: u32, id: u32, score: f32): void {
  let place: u32 = 0;
  for (let child: u32 = 1; child < size; child = 2 * place + 1) {
    const next = min(child + 1, size - 1);
    child += u32(isWorse(real(scores, next), word(ids, next), real(scores, child), word(ids, child)));
    if (!isWorse(real(scores, child), word(ids, child), score, id)) break;
    put(ids, scores, place, word(ids, child), real(scores, child));
    place = child;
  }
  put(ids, scores, place, id, score);
}

function sortHeap(ids: usize, scores: usize, length: u32): void {
  for (let size = length - 1; size > 0; size--) {
    const id = word(ids, size);
    const score = real(scores, size);
    put(ids, scores, size, word(ids, 0), real(scores, 0));
    replaceWorst(ids, scores, size, id, score);
  }
}

/** Lays `count` vectors out by factor, in rows of `stride`, as `gemm` wants them. */
function transpose(vectors: usize, count: u32, width: u32, to: usize, stride: u32): void {
  memory.fill(to, 0, (width * stride) << 2);
  for (let id: u32 = 0; id < count; id++) {
    for (let factor: u32 = 0; factor < width; factor++)
      store<f32>(to + ((factor * stride + id) << 2), real(vectors, id * width + factor));
  }
}

/** Lets the candidates from `tile` up to `stop`, whose scores are `offered`, into one list. */
function offer(
  offered: usize,
  tile: u32,
  stop: u32,
  ids: usize,
  scores: usize,
  length: u32,
  skipped: usize,
  range: usize,
): void {
  let bar = real(scores, 0);
  for (let a = tile; a < stop; a += 4) {
    if (!v128.any_true(f32x4.gt(v128.load(offered + ((a - tile) << 2)), f32x4.splat(bar)))) continue;
    for (let id = a; id < min(a + 4, stop); id++) {
      const score = real(offered, id - tile);
      if (score > bar && !holds(skipped, word(range, 0), word(range, 1), id)) {
        replaceWorst(ids, scores, length, id, score);
        bar = real(scores, 0);
      }
    }
  }
}

/** A task is one query. The first range of candidates starts its list as a heap, and the last sorts it. */
export function topK(
  first: u32,
  end: u32,
  queries: usize,
  vectors: usize,
  biases: usize,
  skipStart: usize,
  skipColumns: usize,
  allIds: usize,
  allScores: usize,
  boosts: usize,
  fours: u32,
  firstCandidate: u32,
  endCandidate: u32,
  candidates: u32,
  length: u32,
  firstQuery: u32,
  boostWidth: u32,
  lowestScore: f32,
): void {
  const width = fours << 2;
  queries += (firstQuery * width) << 2;
  skipStart += firstQuery << 2;
  allIds += (firstQuery * length) << 2;
  allScores += (firstQuery * length) << 2;
  for (let place = first * length; place < end * length && firstCandidate === 0; place++)
    put(allIds, allScores, place, u32.MAX_VALUE, lowestScore);
  const bytes: usize = width << 2;
  const tileSize = min(max((TILE_BYTES / u32(bytes)) & ~7, 8), LONGEST_TILE);
  const rowBytes: usize = tileSize << 2;
  const offered = scratch;
  const byFactor = scratch + 4 * rowBytes;
  for (let tile = firstCandidate; tile < endCandidate; tile += tileSize) {
    const stop = min(tile + tileSize, endCandidate);
    let highestBias = -f32.MAX_VALUE;
    let longest: f32 = 0;
    for (let id = tile; id < stop; id++) {
      highestBias = max(highestBias, real(biases, id));
      longest = max(longest, dot(vectors + id * bytes, vectors + id * bytes, bytes));
    }
    let isTransposed = false;
    for (let group = first; group < end; group += 4) {
      const size = min(end - group, 4);
      // p · q ≤ |p| |q|, with a margin for rounding: often nothing in the tile can make a list.
      let isWanted = boosts !== 0;
      for (let query = group; query < group + size && !isWanted; query++) {
        const p = queries + query * bytes;
        isWanted = highestBias + 1.001 * sqrt(dot(p, p, bytes) * longest) > real(allScores, query * length);
      }
      if (!isWanted) continue;
      if (!isTransposed) transpose(vectors + tile * bytes, stop - tile, width, byFactor, tileSize);
      isTransposed = true;
      for (let row: u32 = 0; row < size; row++) {
        // The last loads may run into the arrays' padding. Those lanes are never used.
        for (let id = tile; id < stop; id += 4) {
          let four = v128.load(biases + (id << 2));
          if (boosts) four = f32x4.add(four, v128.load(boosts + (((group + row) * boostWidth + id) << 2)));
          v128.store(offered + row * rowBytes + ((id - tile) << 2), four);
        }
      }
      gemm(0, 1, queries + group * bytes, byFactor, offered, 0, width, width, 1, size, tileSize >> 2, false, 1, 1);
      for (let query = group; query < group + size; query++) {
        const list: usize = (query * length) << 2;
        offer(
          offered + (query - group) * rowBytes,
          tile,
          stop,
          allIds + list,
          allScores + list,
          length,
          skipColumns,
          skipStart + (query << 2),
        );
      }
    }
  }
  for (let query = first; query < end && endCandidate === candidates; query++)
    sortHeap(allIds + ((query * length) << 2), allScores + ((query * length) << 2), length);
}
