import source from '../../../shaders/sampled_dots.wgsl?raw';
import type { Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import type { Queue } from './queue.ts';

export function sampledDots(queue: Queue): Kernels['sampledDots'] {
  return (pairs, left, right, out) =>
    queue.launch({
      shader: { source, vectors: left.width / 4 },
      work: evenWork(out.length, 2 * left.width),
      arrays: [pairs.left, pairs.right, left.vectors, left.biases, right.vectors, right.biases, out],
    });
}
