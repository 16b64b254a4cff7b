import source from '../../../shaders/multiplicative_update.wgsl?raw';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';

const kernel: Kernel = { name: 'multiplicativeUpdate', shaders: [source] };

/**
 * Lee and Seung's update (2001), with each row w drawn towards the row `usual`. A zero stays, and nothing else reaches it.
 *   w ← w · (observed + prior · usual) / (estimated + (penalty · count + prior) · w)
 */
export function multiplicativeUpdate(
  k: Kernels,
  { rows, width, vectors }: DeviceMatrix,
  { observed, estimated, usual, counts }: Record<'observed' | 'estimated' | 'usual' | 'counts', DeviceArray>,
  penalty: number,
  prior: number,
): Promise<void> {
  return k.launch(kernel, {
    work: evenWork(rows, 4 * width),
    arrays: [observed, estimated, usual, counts, vectors],
    integers: [width / 4],
    reals: [penalty, prior],
    invocations: width / 4,
  });
}
