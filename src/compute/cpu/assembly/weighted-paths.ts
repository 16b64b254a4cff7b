// Distances and betweenness by lengths. Its tasks are slots, as in searches.ts.
import { addDistance, double, putDouble, putWord } from './searches';
import { word } from './simd';

/** Two lengths that differ by less than this share are equal. */
const TIE: f64 = 1e-10;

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
