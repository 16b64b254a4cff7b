import { constantFactors } from '../compute/factors.ts';
import { type Factors, type Kernels, readReals } from '../compute/kernels.ts';
import { sampledDots } from '../compute/kernels/sampled-dots.ts';
import type { Pairs } from '../data/ratings.ts';
import { addDrift } from './als/drift.ts';
import { isInside } from './communities.ts';
import { ratingMoments } from './gibbs/predictive.ts';
import { addHead } from './head.ts';
import { type Factorization, type Fitted, type Part, toRating } from './model.ts';

/** 90% of a normal distribution lies within this many deviations of its mean. */
const NINETY_PERCENT = 1.645;

export interface Predictions {
  values: Float32Array;
  /** Each rating's standard deviation, from a model that knows it. */
  spreads?: Float32Array;
}

/** The range that should hold nine ratings in ten. */
export function intervalOf({ min, max }: Fitted['scale'], value: number, spread: number): [low: number, high: number] {
  return [Math.max(min, value - NINETY_PERCENT * spread), Math.min(max, value + NINETY_PERCENT * spread)];
}

async function scoreOnDevice(k: Kernels, { users, items }: Record<'users' | 'items', Factors>, { user, item }: Pairs) {
  const scores = k.zeros(user.length);
  const pairs = { left: k.constant(user), right: k.constant(item) };
  await sampledDots(k, pairs, constantFactors(k, users), constantFactors(k, items), scores);
  return scores;
}

export function scorePairs(k: Kernels, factors: Record<'users' | 'items', Factors>, pairs: Pairs) {
  return k.tidy(async () => readReals(k, await scoreOnDevice(k, factors, pairs)));
}

async function blend(k: Kernels, parts: Part[], pairs: Pairs): Promise<Predictions> {
  const { user, item } = pairs;
  const [totals, shares] = [new Float32Array(user.length), new Float32Array(user.length)];
  let spreads: Float32Array | undefined;
  for (const { fitted, weights, within } of parts) {
    const own = await predict(k, fitted, pairs);
    spreads ??= own.spreads;
    for (let at = 0; at < user.length; at++) {
      const weight = within && !isInside(within, user[at]!, item[at]!) ? 0 : weights[item[at]!]!;
      totals[at]! += weight * own.values[at]!;
      shares[at]! += weight;
    }
  }
  return { values: totals.map((total, at) => total / shares[at]!), spreads };
}

/** The ratings that a model expects. A pair with no time is taken to come after all training rows. */
export async function predict(k: Kernels, fitted: Factorization, pairs: Pairs): Promise<Predictions> {
  const { scale, parts, drift, head, doubt } = fitted;
  if (parts) return blend(k, parts, pairs);
  const [values, spreads] = await k.tidy(async () => {
    const scores = await scoreOnDevice(k, fitted, pairs);
    if (drift) await addDrift(k, drift, fitted.items, pairs, scores);
    const variances = doubt && (await scoreOnDevice(k, doubt, pairs));
    return Promise.all([readReals(k, scores), variances && readReals(k, variances)]);
  });
  if (head) await addHead(k, head, fitted, pairs, values);
  if (!doubt || !spreads) {
    for (let at = 0; at < values.length; at++) values[at] = toRating(scale, values[at]!);
    return { values };
  }
  for (let at = 0; at < values.length; at++) {
    const [mean, spread] = ratingMoments(doubt, scale, values[at]!, spreads[at]!);
    [values[at], spreads[at]] = [Math.min(scale.max, Math.max(scale.min, mean)), spread];
  }
  return { values, spreads };
}
