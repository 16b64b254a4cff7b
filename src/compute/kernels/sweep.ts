import source from '../../../shaders/sweep.wgsl?raw';
import type { DeviceFactors, Kernel, Kernels } from '../kernels.ts';
import { type SegmentedMatrix, segmentWork } from '../segments.ts';
import { mergeSegments } from './merge-segments.ts';

/**
 * Step sizes and penalties of one sweep. In a segment of m entries from a row of n:
 *   step = 1 / (1 / rate + m / reach)    busy rows take smaller steps, which add up to at most `reach`
 *   decay = penalty + prior / n          so the whole row is penalised by (penalty · n + prior) · |p|²
 * The bias has its own rate, reach and prior, and no `penalty`.
 */
export interface SweepSettings {
  rate: number;
  reach: number;
  penalty: number;
  prior: number;
  biasRate: number;
  biasReach: number;
  biasPrior: number;
}

/** Errors beyond this many standard deviations are cut to it, so that one wild value cannot blow up a row. */
const LARGEST_ERROR = 8;
/** An invocation that holds more vec4s of a row than this runs out of registers. */
const MOST_HELD = 8;

const kernel: Kernel = { name: 'sweep', shaders: [source] };

const powerOfTwoFor = (least: number) => 2 ** Math.max(0, Math.ceil(Math.log2(least)));

/**
 * One pass of SGD that updates the rows of `own` and only reads `other`. Each segment walks its entries in batches
 * of four (k at the end), with e_j = value_j − b − other.bias_j − p · other.vector_j:
 *   p ← (p + step · Σ e_j · other.vector_j) / (1 + step · decay · k), and b likewise with 1 for the vector.
 * A row of several segments becomes the mean of their results.
 */
export async function sweep(
  k: Kernels,
  matrix: SegmentedMatrix,
  own: DeviceFactors,
  other: DeviceFactors,
  { rate, reach, penalty, prior, biasRate, biasReach, biasPrior }: SweepSettings,
): Promise<void> {
  const { segments, columns, values, partial } = matrix;
  const vectors = own.width / 4;
  const lanes = powerOfTwoFor(Math.max(Math.min(k.traits.lanes, vectors), vectors / MOST_HELD));
  await k.launch(kernel, {
    work: segmentWork(matrix, own.width + 16, own.width),
    arrays: [segments, columns, values, other.vectors, other.biases, own.vectors, own.biases, partial],
    integers: [vectors],
    reals: [LARGEST_ERROR, rate, reach, penalty, prior, biasRate, biasReach, biasPrior],
    invocations: lanes,
    constants: { VECTORS: vectors, LANES: lanes },
  });
  await mergeSegments(k, matrix, own, own.biases);
}
