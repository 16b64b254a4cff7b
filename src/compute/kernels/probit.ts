import cutsSource from '../../../shaders/move_cuts.wgsl?raw';
import source from '../../../shaders/probit.wgsl?raw';
import type { Random } from '../../core/random.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import { nextKey, randomShader } from './random.ts';

export const MOST_LEVELS = 12;
/** The ratings of one task. */
export const PROBIT_PART = 64;

const probit: Kernel = { name: 'drawLatent', shaders: [randomShader, source] };
const cuts: Kernel = { name: 'moveCuts', shaders: [cutsSource] };

/**
 * Albert and Chib (1993): latent[n] is drawn from the normal with mean predicted[n] and precision weights[n], cut to the
 * range from cuts[level] to cuts[level + 1]. Each part of the ratings also fills a row of `scores`, with four sums for
 * each level: those of d, d², u and u², where −d and u are the log likelihood's slopes by the lower and the upper cut.
 */
export function drawLatent(
  k: Kernels,
  given: Record<'levels' | 'cuts' | 'predicted' | 'weights', DeviceArray>,
  latent: DeviceArray,
  scores: DeviceMatrix,
  random: Random,
): Promise<void> {
  return k.launch(probit, {
    work: evenWork(scores.rows, 32 * PROBIT_PART),
    arrays: [given.levels, given.cuts, given.predicted, given.weights, latent, scores.vectors],
    integers: [latent.length, scores.rows, PROBIT_PART, scores.width / 4, ...nextKey(random)],
    constants: { MOST_LEVELS },
  });
}

/** One damped step of Fisher scoring from the sum of those rows. No cut goes half-way to a neighbour, so they stay in order. */
export function moveCuts(k: Kernels, scores: DeviceMatrix, all: DeviceArray): Promise<void> {
  return k.launch(cuts, { work: evenWork(1, 64), arrays: [scores.vectors, all], integers: [scores.width / 4] });
}
