import mergeSource from '../../../shaders/merge_segments.wgsl?raw';
import sweepSource from '../../../shaders/sweep.wgsl?raw';
import { type Kernels, LARGEST_ERROR, listSettings } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import type { Queue } from './queue.ts';

export function sweep(queue: Queue): Kernels['sweep'] {
  return async (matrix, own, other, settings) => {
    const { segments, columns, values, partial, entriesBefore } = matrix;
    const vectors = own.width / 4;
    // Lanes must share a row evenly, and v & −v is the largest power of two that divides v.
    const lanes = Math.min(queue.device.mostLanes, vectors & -vectors);
    await queue.launch({
      shader: { source: sweepSource, vectors, lanes },
      work: { count: matrix.segmentCount, costBefore: (tasks) => entriesBefore[tasks]! * own.width },
      arrays: [segments, columns, values, other.vectors, other.biases, own.vectors, own.biases, partial],
      reals: [LARGEST_ERROR, ...listSettings(settings)],
    });
    await queue.launch({
      shader: { source: mergeSource, vectors },
      work: evenWork(matrix.splitCount * (vectors + 1), 4),
      arrays: [matrix.splits, partial, own.vectors, own.biases],
    });
  };
}
