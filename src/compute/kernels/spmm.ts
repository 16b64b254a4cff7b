import source from '../../../shaders/spmm.wgsl?raw';
import type { Adjacency } from '../../core/graph.ts';
import type { DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { type SegmentedMatrix, segmentRows, segmentWork } from '../segments.ts';
import { mergeSegments } from './merge-segments.ts';

/** An invocation walks a whole segment, and a small matrix takes as long as its longest. */
export const SPMM_CUTTING = { limit: 256 };

const kernel: Kernel = { name: 'spmm', shaders: [source] };

/** A matrix for `spmm` over rows that are `width` wide. */
export function uploadForSpmm(k: Kernels, { start, columns, weights }: Adjacency, width: number): SegmentedMatrix {
  const entries = { columns: k.upload(columns), values: k.upload(weights ?? new Float32Array(columns.length).fill(1)) };
  return segmentRows(k, entries, start, start.subarray(1), width, SPMM_CUTTING);
}

/** out = matrix · x, for a sparse matrix with values that was cut for the width of x. */
export async function spmm(k: Kernels, matrix: SegmentedMatrix, x: DeviceMatrix, out: DeviceMatrix): Promise<void> {
  await k.launch(kernel, {
    work: segmentWork(matrix, x.width / 4 + 2, x.width + 16),
    arrays: [matrix.segments, matrix.columns, matrix.values, x.vectors, out.vectors, matrix.partial],
    integers: [x.width / 4],
    invocations: x.width / 4,
  });
  await mergeSegments(k, matrix, out);
}
