// Searches from many sources. A task is a slot: it searches from one batch of sources in room of its own, which it
// leaves as it found it, and adds to totals of its own.
import { scratch } from './scratch';
import { word } from './simd';

/** Path counts can double at every step. A level's are divided by this when they pass it, and only ratios matter. */
const LARGE_COUNT: f64 = 1e100;
const SMALLEST_COUNT: f64 = 1e-200;
/** Two lengths that differ by less than this share are equal. */
const TIE: f64 = 1e-10;

function double(array: usize, index: u32): f64 {
  return load<f64>(array + (index << 3));
}

function putDouble(array: usize, index: u32, value: f64): void {
  store<f64>(array + (index << 3), value);
}

function putWord(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** Records that a node lies at a distance from `count` sources. */
function addDistance(totals: usize, node: u32, count: f64, distance: f64): void {
  const own = totals + (node << 5);
  store<f64>(own, load<f64>(own) + count);
  store<f64>(own, load<f64>(own, 8) + count * distance, 8);
  store<f64>(own, load<f64>(own, 16) + count / distance, 16);
  store<f64>(own, max(load<f64>(own, 24), distance), 24);
}

/** Breadth-first search from 64 sources at once, with a bit for each (Then et al. 2014). */
export function sumDistances(
  first: u32,
  end: u32,
  start: usize,
  columns: usize,
  sources: usize,
  allTotals: usize,
  room: usize,
  nodes: u32,
  firstSource: u32,
  sourceCount: u32,
): void {
  for (let slot = first; slot < end; slot++) {
    const totals = allTotals + slot * nodes * 32;
    // For each node: the sources that have reached it, and those that did so at this level.
    const marks = room + slot * nodes * 36;
    const frontierBits = marks + nodes * 16;
    const frontier = frontierBits + nodes * 8;
    const found = frontier + nodes * 4;
    const touched = found + nodes * 4;
    const batch = firstSource + 64 * slot;
    let size = min(64, sourceCount - batch);
    let touchedCount = size;
    for (let lane: u32 = 0; lane < size; lane++) {
      const source = word(sources, batch + lane);
      putWord(frontier, lane, source);
      putWord(touched, lane, source);
      store<u64>(frontierBits + (lane << 3), (<u64>1) << lane);
      store<u64>(marks + (source << 4), (<u64>1) << lane);
    }
    for (let level: f64 = 1; size > 0; level++) {
      let foundCount: u32 = 0;
      for (let place: u32 = 0; place < size; place++) {
        const node = word(frontier, place);
        const bits = load<u64>(frontierBits + (place << 3));
        for (let at = word(start, node), stop = word(start, node + 1); at < stop; at++) {
          const other = word(columns, at);
          const mark = marks + (other << 4);
          const seen = load<u64>(mark);
          const fresh = bits & ~seen;
          if (fresh === 0) continue;
          if (seen === 0) putWord(touched, touchedCount++, other);
          if (load<u64>(mark, 8) === 0) putWord(found, foundCount++, other);
          store<u64>(mark, seen | fresh);
          store<u64>(mark, load<u64>(mark, 8) | fresh, 8);
        }
      }
      for (size = 0; size < foundCount; size++) {
        const node = word(found, size);
        const bits = load<u64>(marks + (node << 4), 8);
        store<u64>(marks + (node << 4), 0, 8);
        putWord(frontier, size, node);
        store<u64>(frontierBits + (size << 3), bits);
        addDistance(totals, node, <f64>popcnt(bits), level);
      }
    }
    for (let place: u32 = 0; place < touchedCount; place++) store<u64>(marks + (word(touched, place) << 4), 0);
  }
}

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

/** Puts a node in a binary heap by distance, at `place` or above. Places count from 1, and 0 is outside. */
function siftUp(heap: usize, places: usize, distances: usize, node: u32, place: u32): void {
  for (; place > 1 && double(distances, word(heap, (place >> 1) - 1)) > double(distances, node); place >>= 1) {
    const parent = word(heap, (place >> 1) - 1);
    putWord(heap, place - 1, parent);
    putWord(places, parent, place);
  }
  putWord(heap, place - 1, node);
  putWord(places, node, place);
}

/** Closes the gap at the top of a heap that now holds `size` nodes, with the one past them. */
function refill(heap: usize, places: usize, distances: usize, size: u32): void {
  let place: u32 = 1;
  for (let child: u32 = 2; child <= size; child = 2 * place) {
    child += <u32>(child < size && double(distances, word(heap, child)) < double(distances, word(heap, child - 1)));
    putWord(heap, place - 1, word(heap, child - 1));
    putWord(places, word(heap, child - 1), place);
    place = child;
  }
  siftUp(heap, places, distances, word(heap, size), place);
}

/** Dijkstra's search from each of eight sources in turn, for both the distances and Brandes's dependencies. */
export function sumWeightedPaths(
  first: u32,
  end: u32,
  start: usize,
  columns: usize,
  lengths: usize,
  sources: usize,
  allDistanceTotals: usize,
  allTotals: usize,
  room: usize,
  nodes: u32,
  firstSource: u32,
  sourceCount: u32,
): void {
  for (let slot = first; slot < end; slot++) {
    const distanceTotals = allDistanceTotals + slot * nodes * 32;
    const totals = allTotals + slot * nodes * 8;
    const distances = room + slot * nodes * 36;
    const counts = distances + nodes * 8;
    const onward = counts + nodes * 8;
    const heap = onward + nodes * 8;
    const places = heap + nodes * 4;
    const order = places + nodes * 4;
    for (let next = firstSource + 8 * slot, last = min(next + 8, sourceCount); next < last; next++) {
      const source = word(sources, next);
      putDouble(distances, source, 0);
      putDouble(counts, source, 1);
      siftUp(heap, places, distances, source, 1);
      let settled: u32 = 0;
      for (let size: u32 = 1; size > 0;) {
        const node = word(heap, 0);
        if (--size > 0) refill(heap, places, distances, size);
        putWord(places, node, 0);
        putWord(order, settled++, node);
        const count = double(counts, node);
        for (let at = word(start, node), stop = word(start, node + 1); at < stop; at++) {
          const other = word(columns, at);
          const offered = double(distances, node) + double(lengths, at);
          const isNew = double(counts, other) === 0;
          if (!isNew && offered > double(distances, other) * (1 + TIE)) continue;
          if (isNew || offered < double(distances, other) * (1 - TIE)) {
            putDouble(distances, other, offered);
            putDouble(counts, other, count);
            siftUp(heap, places, distances, other, isNew ? ++size : word(places, other));
          } else if (word(places, other) > 0) {
            putDouble(counts, other, min(double(counts, other) + count, f64.MAX_VALUE / 2));
          }
        }
      }
      for (let place = settled - 1; place > 0; place--) {
        const node = word(order, place);
        let beyond: f64 = 0;
        for (let at = word(start, node), stop = word(start, node + 1); at < stop; at++) {
          const other = word(columns, at);
          if (double(distances, node) + double(lengths, at) <= double(distances, other) * (1 + TIE))
            beyond += double(onward, other);
        }
        putDouble(totals, node, double(totals, node) + double(counts, node) * beyond);
        putDouble(onward, node, 1 / double(counts, node) + beyond);
        addDistance(distanceTotals, node, 1, double(distances, node));
      }
      for (let place: u32 = 0; place < settled; place++) {
        putDouble(counts, word(order, place), 0);
        putDouble(onward, word(order, place), 0);
      }
    }
  }
}
