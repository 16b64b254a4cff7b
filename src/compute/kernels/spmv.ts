import source from '../../../shaders/spmv.wgsl?raw';
import type { Adjacency } from '../../core/graph.ts';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { type SegmentedMatrix, segmentRows, segmentWork } from '../segments.ts';
import { sumParts } from './sum-parts.ts';

/** A product does little with each entry, so it gains most from reading the rows nearly in order. */
const WINDOW = 512;
const LANES = 8;

const kernel: Kernel = { name: 'spmv', shaders: [source] };

export function uploadForSpmv(k: Kernels, { start, columns, weights }: Adjacency): SegmentedMatrix {
  const entries = { columns: k.upload(columns), values: weights && k.upload(weights) };
  return segmentRows(k, entries, start, start.subarray(1), 0, { window: WINDOW });
}

/** out = matrix · x, for a sparse matrix and a vector. */
export async function spmv(k: Kernels, matrix: SegmentedMatrix, x: DeviceArray, out: DeviceArray): Promise<void> {
  const { segments, segmentCount, columns, values, partial, splits, splitCount } = matrix;
  const lanes = columns.length >= LANES * segmentCount ? LANES : 1;
  await k.launch(kernel, {
    work: segmentWork(matrix, 4, 16),
    arrays: [segments, columns, values, x, out, partial],
    integers: [+!!values],
    invocations: lanes,
    constants: { LANES: lanes },
  });
  await sumParts(k, splits, splitCount, partial, { array: out, at: 0 });
}
