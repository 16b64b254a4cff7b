import source from '../../../shaders/sampled_dots.wgsl?raw';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';

export interface DevicePairs {
  left: DeviceArray;
  right: DeviceArray;
}

type Side = DeviceMatrix & { biases?: DeviceArray };

const kernel: Kernel = { name: 'sampledDots', shaders: [source] };

/** out[n] = left.vector_a · right.vector_b for the n-th pair (a, b), plus the two biases if both sides have them. */
export function sampledDots(k: Kernels, pairs: DevicePairs, left: Side, right: Side, out: DeviceArray): Promise<void> {
  return k.launch(kernel, {
    work: evenWork(out.length, left.width + 4),
    arrays: [pairs.left, pairs.right, left.vectors, left.biases, right.vectors, right.biases, out],
    integers: [left.width / 4, +!!(left.biases && right.biases)],
  });
}
