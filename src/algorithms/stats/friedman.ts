import gammainc from '@stdlib/math-base-special-gammainc';
import type { RankShard } from './ranks.ts';

export interface Friedman {
  blocks: number;
  meanRanks: Float64Array;
  /** Corrected for ties. It is χ² with treatments − 1 degrees of degreesOfFreedom. */
  statistic: number;
  p: number;
  /** Each treatment's rank sum, in standard deviations above chance. */
  z: Float64Array;
}

/** Taken directly, since 1 − cdf has no digits left in the tail. */
export const chiSquareTail = (statistic: number, degreesOfFreedom: number) =>
  gammainc(statistic / 2, degreesOfFreedom / 2, true, true);
export const normalTail = (z: number): number => (z < 0 ? 1 - normalTail(-z) : chiSquareTail(z * z, 1) / 2);

/**
 * The reduce step of the Friedman test (Friedman 1937):
 *   statistic = (k − 1) · Σ_j (R_j − n · (k + 1) / 2)² / Σ_ij (r_ij − (k + 1) / 2)²
 */
export async function reduceRanks(
  shards: AsyncIterable<RankShard> | RankShard[],
  treatments: number,
): Promise<Friedman> {
  const sums = new Float64Array(treatments);
  let blocks = 0;
  let zeroRanks = 0;
  let squares = 0;
  for await (const shard of shards) {
    blocks += shard.blocks;
    zeroRanks += shard.zeroRanks;
    squares += shard.squares;
    for (let at = 0; at < shard.columns.length; at++) sums[shard.columns[at]!]! += shard.excess[at]!;
  }
  const z = sums.map((sum) =>
    squares > 0 ? (sum + zeroRanks - (blocks * (treatments + 1)) / 2) / Math.sqrt(squares / treatments) : 0,
  );
  const statistic = z.reduce((total, own) => total + own ** 2, 0) * (1 - 1 / (treatments || 1));
  const meanRanks = sums.map((sum) => (sum + zeroRanks) / blocks);
  return { blocks, meanRanks, statistic, p: statistic > 0 ? chiSquareTail(statistic, treatments - 1) : 1, z };
}

/** The treatments above chance, at a false discovery rate of `rate` (Benjamini and Hochberg 1995). */
export function aboveChance(z: Float64Array, rate: number): Uint32Array {
  const order = Uint32Array.from(z.keys())
    .filter((at) => z[at]! > 0)
    .sort((a, b) => z[b]! - z[a]! || a - b);
  return order.slice(0, 1 + order.findLastIndex((at, place) => normalTail(z[at]!) <= (rate * (place + 1)) / z.length));
}
