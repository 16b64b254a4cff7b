import { Svm, trainSvm } from '../../src/algorithms/learning/svm.ts';
import { softmax } from '../../src/algorithms/stats/softmax.ts';
import { sum } from '../../src/core/columns.ts';
import { DEFAULT_SEED, Random } from '../../src/core/random.ts';
import { FEATURES, LIST_FEATURES } from '../../src/posts/sentiment/built-in/features.ts';
import { type Calibration, quantize, type Weights } from '../../src/posts/sentiment/built-in/weights.ts';
import type { Weighted } from './examples.ts';

const COST = 0.05;
/** A feature whose examples weigh less than this gets no weight. */
const LEAST_SEEN = 1.5;
const SMOOTHING = 4;
const EVEN_WEIGHT = 0.4;
const USUAL_RARITY = 6;

/** A feature counts more if it is rare, as in TF-IDF, and uneven among the classes, as in Wang and Manning's NBSVM. */
function scaleOf(examples: Weighted[]): Float32Array {
  const counts = new Float32Array(3 * FEATURES);
  const totals = [0, 0, 0];
  for (const { row, label, weight } of examples) {
    for (const feature of row.indices) counts[3 * feature + label]! += weight;
    totals[label]! += weight * row.count;
  }
  return new Float32Array(FEATURES).map((_, feature) => {
    const own = counts.subarray(3 * feature, 3 * feature + 3);
    if (feature < LIST_FEATURES || sum(own) < LEAST_SEEN) return +(feature < LIST_FEATURES);
    const rates = totals.map((total, label) => (own[label]! * sum(totals)) / (3 * total) + SMOOTHING);
    const rarity = Math.log(1 + examples.length / sum(own)) / USUAL_RARITY;
    return rarity ** 0.7 * Math.sqrt(EVEN_WEIGHT + Math.log(Math.max(...rates) / Math.min(...rates)));
  });
}

export async function fit(examples: Weighted[]) {
  const scale = scaleOf(examples);
  const rows = examples.map(({ row }) => ({
    ...row,
    values: row.values.map((value, at) => value * scale[row.indices[at]!]!),
  }));
  const svm = new Svm(FEATURES, 3);
  const labels = examples.map(({ label }) => label);
  const costs = { costOf: (example: number) => COST * examples[example]!.weight };
  await trainSvm(svm, (example) => rows[example]!, labels, costs, new Random(DEFAULT_SEED, 'svm'), {});
  return quantize(
    new Float32Array(2 * FEATURES).map((_, at) => {
      const feature = at >> 1;
      return scale[feature]! * (svm.weights[3 * feature + 2 * (at & 1)]! - svm.weights[3 * feature + 1]!);
    }),
  );
}

export const UNCALIBRATED: Calibration = [1, 0, 0];
const STEPS = 500;

/** Temperature scaling with an offset for each class (Guo and others, 2017), by gradient descent on the log loss. */
export function calibrate(weights: Weights, examples: Weighted[]): Calibration {
  const margins = examples.map(({ row, language }) => weights.logOdds(row, language));
  const rate = 2 / sum(examples.map(({ weight }) => weight));
  const found: Calibration = [...UNCALIBRATED];
  for (let step = 0; step < STEPS; step++) {
    const [slope, ...offsets] = found;
    examples.forEach(({ label, weight }, at) => {
      const own = margins[at]!;
      const chances = softmax([slope * own[0] + offsets[0], 0, slope * own[1] + offsets[1]]);
      for (const side of [0, 1]) {
        const move = rate * weight * (+(label === 2 * side) - chances[2 * side]!);
        found[0] += move * own[side]!;
        found[1 + side]! += move;
      }
    });
  }
  return found.map((value) => Number(value.toFixed(4))) as Calibration;
}
