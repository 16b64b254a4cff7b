import source from '../../../shaders/sum_parts.wgsl?raw';
import workgroupSum from '../../../shaders/workgroup_sum.wgsl?raw';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';

/** The numbers of `array` from `at` on. */
export interface Place {
  array: DeviceArray;
  at: number;
}

const workgroupSize = 64;
const kernel: Kernel = { name: 'sumParts', shaders: [workgroupSum, source], workgroupSize };

/** Finishes the first `count` of the sums that `splits` lists. */
export function sumParts(k: Kernels, splits: DeviceArray, count: number, partial: DeviceArray, out: Place) {
  return k.launch(kernel, {
    work: evenWork(count, 16),
    arrays: [splits, partial, out.array],
    integers: [out.at],
    invocations: workgroupSize,
  });
}
