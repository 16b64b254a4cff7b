import { normalCdf } from '../../algorithms/stats/normal.ts';
import { type Factors, type Kernels, readReals } from '../../compute/kernels.ts';
import type { Summary } from '../../core/columns.ts';
import type { Pairs } from '../../core/ratings.ts';
import type { Drift } from '../training/als/drift.ts';
import { scoreOnDevice } from './dot-products.ts';
import type { Factorization, Predictions } from './scorer.ts';
import { TemporalScorer } from './temporal-scorer.ts';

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
function ratingMoments(
  { steps }: PredictiveVariance,
  scale: Summary,
  score: number,
  variance: number,
): [number, number] {
  const spread = Math.sqrt(Math.max(1e-12, variance));
  if (!steps) return [scale.mean + scale.deviation * score, scale.deviation * spread];
  const { levels, cuts } = steps;
  let mean = levels[0]!;
  let square = levels[0]! ** 2;
  for (let at = 0; at < cuts.length; at++) {
    const above = normalCdf((score - cuts[at]!) / spread);
    mean += above * (levels[at + 1]! - levels[at]!);
    square += above * (levels[at + 1]! ** 2 - levels[at]! ** 2);
  }
  return [mean, Math.sqrt(Math.max(0, square - mean ** 2))];
}

/** Predicts the mean of a rating's posterior predictive distribution, and gives its spread. */
export class PosteriorScorer extends TemporalScorer {
  constructor(
    factors: Factorization,
    drift: Drift,
    readonly variance: PredictiveVariance,
  ) {
    super(factors, drift);
  }

  override async predict(k: Kernels, pairs: Pairs): Promise<Predictions> {
    const { scale } = this.factors;
    const [values, spreads] = await k.tidy(async () => {
      const scores = await this.scoreAtTimes(k, pairs);
      const variances = await scoreOnDevice(k, this.variance, pairs);
      return Promise.all([readReals(k, scores), readReals(k, variances)]);
    });
    for (let at = 0; at < values.length; at++) {
      const [mean, spread] = ratingMoments(this.variance, scale, values[at]!, spreads[at]!);
      values[at] = Math.min(scale.max, Math.max(scale.min, mean));
      spreads[at] = spread;
    }
    return { values, spreads };
  }
}
