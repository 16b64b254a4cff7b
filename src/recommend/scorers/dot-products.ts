import { constantFactors } from '../../compute/factors.ts';
import { type DeviceArray, type Factors, type Kernels, readReals } from '../../compute/kernels.ts';
import { sampledDots } from '../../compute/kernels/sampled-dots.ts';
import type { Pairs } from '../../core/ratings.ts';

export type FactorPair = Record<'users' | 'items', Factors>;

/** b_u + b_i + p_u · q_i for each pair. */
export async function scoreOnDevice(
  k: Kernels,
  { users, items }: FactorPair,
  { user, item }: Pairs,
): Promise<DeviceArray> {
  const scores = k.zeros(user.length);
  const pairs = { left: k.constant(user), right: k.constant(item) };
  await sampledDots(k, pairs, constantFactors(k, users), constantFactors(k, items), scores);
  return scores;
}

export function scorePairs(k: Kernels, factors: FactorPair, pairs: Pairs): Promise<Float32Array> {
  return k.tidy(async () => readReals(k, await scoreOnDevice(k, factors, pairs)));
}
