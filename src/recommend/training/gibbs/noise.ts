import type { DeviceArray, Kernels } from '../../../compute/kernels.ts';
import { drawPrecisions } from '../../../compute/kernels/conjugate.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { spmv, uploadForSpmv } from '../../../compute/kernels/spmv.ts';
import { sequence, sum } from '../../../core/columns.ts';
import type { Pattern } from '../../../core/csr.ts';
import { degreeOf, nodesOf } from '../../../core/graph.ts';
import type { Random } from '../../../core/random.ts';

/** A user's own noise starts to count after about this many ratings. */
const TRUST = 30;

/** Each user's noise precision. Users vary about the usual noise, which is 1 by definition where the scores are latent. */
export class Noise {
  /** Each user's sum of squared residuals. */
  readonly squares: DeviceArray;
  private readonly counts: DeviceArray;
  private readonly precisions: DeviceArray;
  private readonly byUser;
  private readonly pool;

  constructor(
    private readonly k: Kernels,
    private readonly rows: Pattern,
    isLatent: boolean,
  ) {
    const users = nodesOf(rows);
    this.squares = k.zeros(users);
    this.precisions = k.zeros(users);
    this.counts = k.upload(Float32Array.from({ length: users }, (_, user) => degreeOf(rows, user)));
    this.byUser = uploadForSpmv(k, { start: rows.start, columns: sequence(rows.columns.length) });
    this.pool = isLatent
      ? undefined
      : {
          adder: uploadForSpmv(k, { start: Uint32Array.of(0, users), columns: sequence(users) }),
          sum: k.zeros(1),
          share: TRUST / rows.columns.length,
        };
  }

  /** Draws the precisions, and gives each rating its user's as its weight. */
  async draw(residuals: DeviceArray, userOf: DeviceArray, weights: DeviceArray, random: Random): Promise<void> {
    const { k, squares, counts, precisions, pool } = this;
    await multiplyAdd(k, weights, residuals, { times: residuals });
    await spmv(k, this.byUser, weights, squares);
    if (pool) await spmv(k, pool.adder, squares, pool.sum);
    await drawPrecisions(k, { counts, squares }, precisions, random, {
      count: TRUST,
      squares: pool?.share ?? TRUST,
      pooled: pool,
    });
    await multiplyAdd(k, weights, precisions, { index: userOf });
  }

  /** Each user's expected variance, given the mean of `squares` over the chain. */
  variances(squares: Float32Array): Float32Array {
    const prior = this.pool ? this.pool.share * (1 + sum(squares)) : TRUST;
    return squares.map((own, user) => (prior + own) / (TRUST + degreeOf(this.rows, user) - 2));
  }
}
