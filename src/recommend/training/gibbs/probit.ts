import { normalQuantile } from '../../../algorithms/stats/normal.ts';
import { zeroDense } from '../../../compute/dense.ts';
import type { DeviceArray, Kernels } from '../../../compute/kernels.ts';
import { drawLatent, MOST_LEVELS, moveCuts, PROBIT_PART } from '../../../compute/kernels/probit.ts';
import { spmm, uploadForSpmm } from '../../../compute/kernels/spmm.ts';
import { sequence, tally } from '../../../core/columns.ts';
import type { Random } from '../../../core/random.ts';

/** Where the lowest and highest level end. */
const FAR = 1e3;

/** Ordered probit, for ratings with a few levels. It learns how far apart the levels really lie. */
export class Probit {
  /** Level l lies between cuts l and l + 1. */
  readonly cuts: DeviceArray;
  private readonly levelOf: DeviceArray;
  /** The likelihood's slopes by the cuts: for each part of the ratings, the matrix that adds them up, and their sum. */
  private readonly scores;

  private constructor(
    private readonly k: Kernels,
    readonly levels: number[],
    values: Float32Array,
  ) {
    const levelOf = new Uint32Array(values.length);
    for (let at = 0; at < values.length; at++) while (levels[levelOf[at]!] !== values[at]) levelOf[at]!++;
    let below = 0;
    const shares = Array.from(
      tally(levelOf, levels.length).subarray(0, -1),
      (count) => (below += count) / values.length,
    );
    this.cuts = k.upload(Float32Array.of(-FAR, ...shares.map((share) => 1.3 * normalQuantile(share)), FAR));
    this.levelOf = k.upload(levelOf);
    const parts = zeroDense(k, Math.ceil(values.length / PROBIT_PART), 4 * levels.length);
    const adder = uploadForSpmm(
      k,
      { start: Uint32Array.of(0, parts.rows), columns: sequence(parts.rows) },
      parts.width,
    );
    this.scores = { parts, adder, total: zeroDense(k, 1, parts.width) };
  }

  static of(k: Kernels, values: Float32Array): Probit | undefined {
    const levels = new Set<number>();
    for (let at = 0; at < values.length; at++) if (levels.add(values[at]!).size > MOST_LEVELS) return undefined;
    return new Probit(
      k,
      [...levels].sort((a, b) => a - b),
      values,
    );
  }

  /** Draws each rating's latent score about its prediction, with the precision `weights`, and then moves the cuts. */
  async draw(predicted: DeviceArray, weights: DeviceArray, latent: DeviceArray, random: Random): Promise<void> {
    const { k, cuts, levelOf, scores } = this;
    await drawLatent(k, { levels: levelOf, cuts, predicted, weights }, latent, scores.parts, random);
    await spmm(k, scores.adder, scores.parts, scores.total);
    await moveCuts(k, scores.total, cuts);
  }
}
