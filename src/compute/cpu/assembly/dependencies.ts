// Betweenness in links. Its tasks are slots, as in searches.ts.
import { scratch } from './scratch';
import { double, putDouble, putWord } from './searches';
import { word } from './simd';

/** Path counts can double at every step. A level's are divided by this when they pass it, and only ratios matter. */
const LARGE_COUNT: f64 = 1e100;
const SMALLEST_COUNT: f64 = 1e-200;

/** Sums into `scratch` the eight numbers that `table` has for each of a node's neighbours. */
function sumNeighbours(start: usize, columns: usize, node: u32, table: usize): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const stop = columns + (word(start, node + 1) << 2);
  for (let at = columns + (word(start, node) << 2); at < stop; at += 4) {
    const row = table + (load<u32>(at) << 6);
    a = f64x2.add(a, v128.load(row));
    b = f64x2.add(b, v128.load(row, 16));
    c = f64x2.add(c, v128.load(row, 32));
    d = f64x2.add(d, v128.load(row, 48));
  }
  v128.store(scratch, a);
  v128.store(scratch, b, 16);
  v128.store(scratch, c, 32);
  v128.store(scratch, d, 48);
}

function clearRow(row: usize): void {
  for (let at: usize = 0; at < 64; at += 16) v128.store(row + at, f64x2.splat(0));
}

/** Marks which of two lanes, so many bytes into a row, belong to a visit. */
function lanesAt(visit: u32, at: u32): v128 {
  const bits = i32x4(1, 1, 2, 2);
  return i32x4.eq(v128.and(i32x4.splat(visit >> (at >> 3)), bits), bits);
}

/** Copies a visit's lanes from one table to another. */
function copyLanes(from: usize, to: usize, visit: u32): void {
  const row = (visit >> 8) << 6;
  for (let at: u32 = 0; at < 64; at += 16) {
    const kept = v128.load(to + row + at);
    v128.store(to + row + at, v128.bitselect(v128.load(from + row + at), kept, inline.always(lanesAt(visit, at))));
  }
}

/** Divides those of a visit's lanes that are `large`. */
function shrink(table: usize, visit: u32, large: u32, least: f64): void {
  for (let bits = visit & large; bits !== 0; bits &= bits - 1) {
    const at = 8 * (visit >> 8) + ctz(bits);
    putDouble(table, at, max(double(table, at) / LARGE_COUNT, least));
  }
}

/** Writes to `found` the number of shortest paths to a visit's node, and gives the lanes in which it is large. */
function countPaths(inStart: usize, inColumns: usize, visit: u32, counts: usize, found: usize): u32 {
  sumNeighbours(inStart, inColumns, visit >> 8, counts);
  let large: u32 = 0;
  for (let at: u32 = 0; at < 64; at += 16) {
    const count = v128.and(v128.load(scratch + at), inline.always(lanesAt(visit, at)));
    v128.store(found + ((visit >> 8) << 6) + at, count);
    large |= i64x2.bitmask(f64x2.gt(count, f64x2.splat(LARGE_COUNT))) << (at >> 3);
  }
  return large;
}

/** Adds a visit's dependency δ to its node's total, and replaces its count σ by (1 + δ) / σ. */
function passBack(start: usize, columns: usize, visit: u32, counts: usize, onward: usize, totals: usize): void {
  const node = visit >> 8;
  sumNeighbours(start, columns, node, onward);
  let total = f64x2.splat(0);
  for (let at: u32 = 0; at < 64; at += 16) {
    const lanes = inline.always(lanesAt(visit, at));
    const count = v128.load(counts + (node << 6) + at);
    const beyond = v128.load(scratch + at);
    total = f64x2.add(total, v128.and(f64x2.mul(count, beyond), lanes));
    v128.store(
      counts + (node << 6) + at,
      v128.bitselect(f64x2.add(f64x2.div(f64x2.splat(1), count), beyond), count, lanes),
    );
  }
  putDouble(totals, node, double(totals, node) + f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1));
}

/**
 * Lists after `end` the nodes that the visits from `begin` reach for the first time, and gives the new end. A visit is a
 * node with a bit for each source. A node's mark has the sources that have reached it, and above them the new ones.
 */
function advance(start: usize, columns: usize, marks: usize, visits: usize, begin: u32, end: u32, nodes: u32): u32 {
  let tail = end;
  for (let place = begin; place < end; place++) {
    const visit = word(visits, place);
    const stop = columns + (word(start, (visit >> 8) + 1) << 2);
    for (let at = columns + (word(start, visit >> 8) << 2); at < stop; at += 4) {
      const other = load<u32>(at);
      const mark = <u32>load<u16>(marks + (other << 1));
      const fresh = visit & 255 & ~mark;
      if (fresh === 0) continue;
      if (mark < 256) putWord(visits, tail++, other);
      store<u16>(marks + (other << 1), mark | fresh | (fresh << 8));
    }
  }
  // A wide level is walked in node order, which reads the links from front to back and is several times faster.
  for (let node: u32 = 0, place = tail - end > nodes >> 4 ? end : tail; place < tail; node++) {
    putWord(visits, place, node);
    place += <u32>(load<u16>(marks + (node << 1)) > 255);
  }
  for (let place = end; place < tail; place++) {
    const mark = marks + (word(visits, place) << 1);
    putWord(visits, place, (word(visits, place) << 8) | load<u8>(mark, 1));
    store<u8>(mark, 0, 1);
  }
  return tail;
}

/**
 * Brandes's two passes for eight sources at once. A level's numbers are written only once all of them are known. So for
 * each source that reaches a node at this level, the only neighbours that hold a number are those of the level before,
 * and one sum over all the neighbours serves every source, with no test of levels.
 */
export function sumDependencies(
  first: u32,
  end: u32,
  start: usize,
  columns: usize,
  inStart: usize,
  inColumns: usize,
  sources: usize,
  allTotals: usize,
  allCounts: usize,
  allOnward: usize,
  room: usize,
  nodes: u32,
  firstSource: u32,
  sourceCount: u32,
): void {
  for (let slot = first; slot < end; slot++) {
    const totals = allTotals + slot * nodes * 8;
    const counts = allCounts + slot * nodes * 64;
    const onward = allOnward + slot * nodes * 64;
    const visits = room + slot * nodes * 40;
    const levelEnds = visits + nodes * 32;
    const marks = levelEnds + nodes * 4;
    const shrunk = marks + nodes * 2;
    const batch = firstSource + 8 * slot;
    const lanes = min(8, sourceCount - batch);
    for (let lane: u32 = 0; lane < lanes; lane++) {
      const source = word(sources, batch + lane);
      putWord(visits, lane, (source << 8) | (1 << lane));
      store<u16>(marks + (source << 1), (<u32>1) << lane);
      putDouble(counts, 8 * source + lane, 1);
    }

    let level: u32 = 0;
    putWord(levelEnds, 0, lanes);
    for (let before: u32 = 0, begin = lanes; ;) {
      const stop = advance(start, columns, marks, visits, before, begin, nodes);
      if (stop === begin) break;
      let large: u32 = 0;
      for (let place = begin; place < stop; place++)
        large |= countPaths(inStart, inColumns, word(visits, place), counts, onward);
      if (large !== 0)
        for (let place = begin; place < stop; place++) shrink(onward, word(visits, place), large, SMALLEST_COUNT);
      for (let place = begin; place < stop; place++) {
        copyLanes(onward, counts, word(visits, place));
        clearRow(onward + ((word(visits, place) >> 8) << 6));
      }
      putWord(levelEnds, ++level, stop);
      store<u8>(shrunk + level, large);
      before = begin;
      begin = stop;
    }

    const visitCount = word(levelEnds, level);
    for (; level > 0; level--) {
      const begin = word(levelEnds, level - 1);
      const stop = word(levelEnds, level);
      const large = <u32>load<u8>(shrunk + level);
      for (let place = begin; place < stop; place++)
        passBack(start, columns, word(visits, place), counts, onward, totals);
      if (large !== 0) for (let place = begin; place < stop; place++) shrink(counts, word(visits, place), large, 0);
      for (let place = begin; place < stop; place++) copyLanes(counts, onward, word(visits, place));
    }

    for (let place: u32 = 0; place < visitCount; place++) {
      const node = word(visits, place) >> 8;
      if (load<u16>(marks + (node << 1)) === 0) continue;
      store<u16>(marks + (node << 1), 0);
      clearRow(counts + (node << 6));
      clearRow(onward + (node << 6));
    }
  }
}
