import precisionsSource from '../../../shaders/draw_precisions.wgsl?raw';
import biasesSource from '../../../shaders/update_biases.wgsl?raw';
import type { Random } from '../../core/random.ts';
import type { DeviceArray, Kernel, Kernels } from '../kernels.ts';
import { inFours } from '../slices.ts';
import { nextKey, randomShader } from './random.ts';

/** What is believed of a precision before any data: as if `count` values had been seen, whose squares add up to `squares`. */
export interface GammaPrior {
  count: number;
  squares: number;
  /** This share of a sum on the device is added to `squares`. */
  pooled?: { sum: DeviceArray; share: number };
}

export const VAGUE: GammaPrior = { count: 1, squares: 0.1 };

const precisionsKernel: Kernel = { name: 'drawPrecisions', shaders: [randomShader, precisionsSource] };
const biasesKernel: Kernel = { name: 'updateBiases', shaders: [randomShader, biasesSource] };

/** out[n] is drawn from Gamma(counts[n] / 2, rate squares[n] / 2), with the prior's added to both. */
export function drawPrecisions(
  k: Kernels,
  { counts, squares }: Record<'counts' | 'squares', DeviceArray>,
  out: DeviceArray,
  random: Random,
  prior = VAGUE,
): Promise<void> {
  return k.launch(precisionsKernel, {
    work: inFours(out.length, 200),
    arrays: [counts, squares, prior.pooled?.sum, out],
    integers: nextKey(random),
    reals: [prior.count, prior.squares, prior.pooled?.share ?? 0],
  });
}

/**
 * Each bias b becomes the mean, or with `random` a draw, of its normal posterior, whose precision is c:
 *   c = precision[0] + weight, b ← (residual + weight · b) / c + noise / √c
 * `residuals` and `weights` are sums over its ratings. With no weight it is 0. `residuals` then holds the changes.
 */
export function updateBiases(
  k: Kernels,
  { residuals, weights, precision }: Record<'residuals' | 'weights' | 'precision', DeviceArray>,
  biases: DeviceArray,
  random?: Random,
): Promise<void> {
  return k.launch(biasesKernel, {
    work: inFours(biases.length, 60),
    arrays: [weights, precision, residuals, biases],
    integers: [+!!random, ...nextKey(random)],
  });
}
