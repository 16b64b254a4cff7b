import source from '../../../shaders/merge_segments.wgsl?raw';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import type { SegmentedMatrix } from '../segments.ts';
import { evenWork } from '../slices.ts';

const kernel: Kernel = { name: 'mergeSegments', shaders: [source] };

/** Finishes the split rows: with `biases` as the mean of their segments' results, and otherwise as the sum. */
export function mergeSegments(k: Kernels, matrix: SegmentedMatrix, out: DeviceMatrix, biases?: DeviceArray) {
  const { splits, splitCount, slotCount, partial } = matrix;
  return k.launch(kernel, {
    work: evenWork(splitCount, (out.width * slotCount) / splitCount),
    arrays: [splits, partial, out.vectors, biases],
    integers: [out.width / 4, +!!biases],
    invocations: out.width / 4 + 1,
  });
}
