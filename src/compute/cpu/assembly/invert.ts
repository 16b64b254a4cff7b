// A task is one row.
import { real } from './simd';

/** Rows are taken this many at a time, so that reading down a column uses whole cache lines. */
const BAND: u32 = 16;

export function rescale(
  first: u32,
  end: u32,
  source: usize,
  scales: usize,
  diagonal: usize,
  out: usize,
  size: u32,
  sourceWidth: u32,
  outWidth: u32,
  sign: f32,
  keep: f32,
): void {
  for (let band = first; band < end; band += BAND) {
    const stop = min(end, band + BAND);
    for (let c: u32 = 0; c < stop; c++) {
      const scale = sign * real(scales, c);
      for (let r = max(band, c + 1); r < stop; r++)
        store<f32>(out + ((r * outWidth + c) << 2), scale * real(scales, r) * real(source, c * sourceWidth + r));
    }
    for (let r = band; r < stop; r++) {
      const scale = sign * real(scales, r);
      for (let c = r; c < size; c++)
        store<f32>(out + ((r * outWidth + c) << 2), scale * real(scales, c) * real(source, r * sourceWidth + c));
      store<f32>(out + ((r * outWidth + r) << 2), keep * real(out, r * outWidth + r) + real(diagonal, r));
    }
  }
}

export function takePanel(
  first: u32,
  end: u32,
  whole: usize,
  panel: usize,
  pivot: usize,
  identity: usize,
  firstRow: u32,
  block: u32,
  size: u32,
  width: u32,
): void {
  for (let task = first; task < end; task++) {
    const r = firstRow + task;
    const row = panel + ((task * width) << 2);
    for (let c: u32 = 0; c < r; c++) store<f32>(row + (c << 2), real(whole, c * width + r));
    memory.copy(row + (r << 2), whole + ((r * width + r) << 2), (width - r) << 2);
    if (r >= size) store<f32>(row + (r << 2), 1);
    memory.copy(pivot + ((task * block) << 2), row + (firstRow << 2), block << 2);
    memory.fill(identity + ((task * block) << 2), 0, block << 2);
    store<f32>(identity + ((task * block + task) << 2), 1);
    store<f32>(row + (r << 2), real(row, r) - 1);
  }
}
