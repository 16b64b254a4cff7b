import { type DeviceArray, type Kernels, readReals } from '../../compute/kernels.ts';
import type { Pairs } from '../../core/ratings.ts';
import { addDrift, type Drift } from '../training/als/drift.ts';
import { scoreOnDevice } from './dot-products.ts';
import { FactorScorer, RerankingScorer } from './factor-scorer.ts';
import type { Factorization } from './scorer.ts';

/** Adds to the factors' score what depends on the pair's time. */
export class TemporalScorer extends RerankingScorer {
  constructor(
    factors: Factorization,
    readonly drift: Drift,
  ) {
    super(factors);
  }

  protected override score(k: Kernels, pairs: Pairs): Promise<Float32Array> {
    return k.tidy(async () => readReals(k, await this.scoreAtTimes(k, pairs)));
  }

  protected async scoreAtTimes(k: Kernels, pairs: Pairs): Promise<DeviceArray> {
    const scores = await scoreOnDevice(k, this.factors, pairs);
    await addDrift(k, this.drift, this.factors.items, pairs, scores);
    return scores;
  }
}

/** For a model of time, which has no drift if the rows have no times. */
export const withDrift = (factors: Factorization, drift?: Drift): FactorScorer =>
  drift ? new TemporalScorer(factors, drift) : new FactorScorer(factors);
