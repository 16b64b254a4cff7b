// Searches from many sources. A task is a slot: it searches from one batch of sources in room of its own, which it
// leaves as it found it, and adds to totals of its own.

export function double(array: usize, index: u32): f64 {
  return load<f64>(array + (index << 3));
}

export function putDouble(array: usize, index: u32, value: f64): void {
  store<f64>(array + (index << 3), value);
}

export function putWord(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** Records that a node lies at a distance from `count` sources. */
export function addDistance(totals: usize, node: u32, count: f64, distance: f64): void {
  const own = totals + (node << 5);
  store<f64>(own, load<f64>(own) + count);
  store<f64>(own, load<f64>(own, 8) + count * distance, 8);
  store<f64>(own, load<f64>(own, 16) + count / distance, 16);
  store<f64>(own, max(load<f64>(own, 24), distance), 24);
}
