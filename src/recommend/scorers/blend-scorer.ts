import type { Kernels } from '../../compute/kernels.ts';
import type { Pairs } from '../../core/ratings.ts';
import { isInside, type Membership } from '../cbmf/communities.ts';
import { RerankingScorer } from './factor-scorer.ts';
import type { Factorization, Predictions, Scorer } from './scorer.ts';

export interface BlendPart {
  scorer: Scorer;
  /** By item. */
  weights: Float32Array;
  /** For a part that knows only the pairs inside a community. */
  within?: Membership;
}

/** Predicts the weighted mean of its parts' ratings. Its factors are those of the leading part. */
export class BlendScorer extends RerankingScorer {
  constructor(
    factors: Factorization,
    readonly parts: BlendPart[],
  ) {
    super(factors);
  }

  override async predict(k: Kernels, pairs: Pairs): Promise<Predictions> {
    const { user, item } = pairs;
    const totals = new Float32Array(user.length);
    const shares = new Float32Array(user.length);
    let spreads: Float32Array | undefined;
    for (const { scorer, weights, within } of this.parts) {
      const own = await scorer.predict(k, pairs);
      spreads ??= own.spreads;
      for (let at = 0; at < user.length; at++) {
        const weight = within && !isInside(within, user[at]!, item[at]!) ? 0 : weights[item[at]!]!;
        totals[at]! += weight * own.values[at]!;
        shares[at]! += weight;
      }
    }
    return { values: totals.map((total, at) => total / shares[at]!), spreads };
  }
}
