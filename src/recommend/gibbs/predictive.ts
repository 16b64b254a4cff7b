import type { Factors } from '../../compute/kernels.ts';
import type { Summary } from '../../data/columns.ts';
import { normalCdf } from '../../stats/normal.ts';

/** A rating is the level between whose cuts a hidden score falls. */
export interface Steps {
  levels: number[];
  cuts: number[];
}

/** How unsure a model is. The dot product of `users` and `items`, with their biases, is the variance of a pair's hidden score. */
export interface PredictiveVariance {
  users: Factors;
  items: Factors;
  steps?: Steps;
}

/** The mean and the standard deviation of a rating, given those of its score. */
export function ratingMoments(
  { steps }: PredictiveVariance,
  scale: Summary,
  score: number,
  variance: number,
): [number, number] {
  const spread = Math.sqrt(Math.max(1e-12, variance));
  if (!steps) return [scale.mean + scale.deviation * score, scale.deviation * spread];
  const { levels, cuts } = steps;
  let [mean, square] = [levels[0]!, levels[0]! ** 2];
  for (let at = 0; at < cuts.length; at++) {
    const above = normalCdf((score - cuts[at]!) / spread);
    mean += above * (levels[at + 1]! - levels[at]!);
    square += above * (levels[at + 1]! ** 2 - levels[at]! ** 2);
  }
  return [mean, Math.sqrt(Math.max(0, square - mean ** 2))];
}
