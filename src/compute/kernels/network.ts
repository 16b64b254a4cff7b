import adamSource from '../../../shaders/adam.wgsl?raw';
import batchSource from '../../../shaders/gather_batch.wgsl?raw';
import reluSource from '../../../shaders/relu.wgsl?raw';
import type { Random } from '../../core/random.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork, inFours } from '../slices.ts';
import { nextKey, randomShader } from './random.ts';
import type { Place } from './sum-parts.ts';

/** A neural network's weights, and what Adam keeps of each. */
export type Parameters = Record<'weights' | 'gradients' | 'means' | 'squares', DeviceArray>;

/** Each number becomes 0 with this chance, and the rest grow to keep the mean. */
export interface Dropout {
  share: number;
  random: Random;
}

const reluKernel: Kernel = { name: 'relu', shaders: [reluSource] };
const adamKernel: Kernel = { name: 'adam', shaders: [adamSource] };
const batchKernel: Kernel = { name: 'gatherBatch', shaders: [randomShader, batchSource] };

/** x[n] ← 0 wherever gate[n], or with no `gate` x[n] itself, is not above 0. */
export function relu(k: Kernels, x: DeviceArray, gate?: DeviceArray): Promise<void> {
  return k.launch(reluKernel, { work: inFours(x.length, 4), arrays: [gate, x], integers: [+!!gate] });
}

/**
 * Adam (Kingma and Ba 2015), with decoupled weight decay:
 *   mean ← 0.9 · mean + 0.1 · gradient, square ← 0.99 · square + 0.01 · gradient²
 *   weight ← keep · weight − rate · mean / (√square + 10⁻⁸)
 */
export function adam(k: Kernels, { weights, gradients, means, squares }: Parameters, rate: number, keep: number) {
  return k.launch(adamKernel, {
    work: inFours(weights.length, 16),
    arrays: [weights, gradients, means, squares],
    reals: [rate, keep],
  });
}

/** Row r of `out` becomes the row of `examples` that `order` names at its r-th place. */
export function gatherBatch(k: Kernels, examples: DeviceMatrix, order: Place, out: DeviceMatrix, dropout?: Dropout) {
  return k.launch(batchKernel, {
    work: evenWork(out.rows, 2 * out.width),
    arrays: [examples.vectors, order.array, out.vectors],
    integers: [out.width / 4, order.at, ...nextKey(dropout?.random)],
    reals: [dropout?.share ?? 0],
    invocations: out.width / 4,
  });
}
