import source from '../../../shaders/multiply_add.wgsl?raw';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { inFours } from '../slices.ts';

interface Options {
  keep?: number;
  scale?: number;
  times?: DeviceArray;
  /** In place of `times`. Where it is not above 0, nothing is added. */
  over?: DeviceArray;
  index?: DeviceArray;
}

const kernel: Kernel = { name: 'multiplyAdd', shaders: [source] };

/** out[n] ← keep · out[n] + scale · times[n] · x[index[n]]. By default `times` is 1 and `index` is n. `out` is no input. */
export function multiplyAdd(k: Kernels, out: DeviceArray, x: DeviceArray, options: Options = {}): Promise<void> {
  const { keep = 0, scale = 1, times, over, index } = options;
  return k.launch(kernel, {
    work: inFours(out.length, index ? 8 : 4),
    arrays: [out, x, times ?? over, index],
    integers: [out.length, +!!times, +!!over, +!!index],
    reals: [keep, scale],
  });
}
