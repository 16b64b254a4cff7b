// Distances in links. Its tasks are slots, as in searches.ts.
import { addDistance, putWord } from './searches';
import { word } from './simd';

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
