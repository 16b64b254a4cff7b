import type { Factors, Kernels } from '../../compute/kernels.ts';
import type { Lists } from '../../compute/lists.ts';
import type { Summary } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import type { Pairs, Ratings } from '../../core/ratings.ts';

/** A pair's score is b_u + b_i + p_u · q_i, and its rating is mean + deviation · score, kept within the scale. */
export interface Factorization {
  users: Factors;
  items: Factors;
  scale: Summary;
}

export interface Predictions {
  values: Float32Array;
  /** Each rating's standard deviation, from a model that knows it. */
  spreads?: Float32Array;
}

/** Who is to get lists, and from what. */
export interface Audience {
  users: Uint32Array;
  /** What is never listed to each of them, sorted. */
  seen: Pattern;
  /** What each of them has and likes, if that differs. */
  liked?: Pattern;
  /** Only what they have is listed. */
  ownOnly?: boolean;
  /** Marks the items that may be listed. */
  allowed?: Uint8Array;
}

/** Someone who was not in the training rows. */
export interface Visitor {
  liked: Uint32Array;
  /** Their ratings, as the rows of one user. */
  ratings: Ratings;
  /** The rows that the model learnt from. */
  training(): Ratings;
}

/** What a fitted model can be asked. There is one implementation for each form of scoring. */
export interface Scorer {
  /** They stand for the model in similar items, maps and exports, even where it scores by more than them. */
  readonly factors: Factorization;
  /** It can tell which of a user's own items are due, and its scores are chances. */
  readonly knowsHabits?: boolean;
  /** The ratings that it expects. A pair with no time is taken to come after all training rows. */
  predict(k: Kernels, pairs: Pairs): Promise<Predictions>;
  /** Each user's best items. The scores are predicted ratings, or those of a model that only ranks. */
  topK(k: Kernels, audience: Audience, wanted: number): Promise<Lists>;
  /** Every user's score of one item, as in their list. `owned` is what each has. */
  scoreUsers(k: Kernels, item: number, owned: Pattern): Promise<Float32Array>;
  /** A scorer whose only user is the visitor. Nothing is retrained. */
  foldIn(k: Kernels, visitor: Visitor): Promise<Scorer>;
  /** How much an item that a user likes raises their score of another. */
  pull(user: number, liked: number, listed: number): number;
}

/** 90% of a normal distribution lies within this many deviations of its mean. */
const NINETY_PERCENT = 1.645;

/** A standardized score in the units of the ratings. */
export function toRating({ mean, deviation, min, max }: Summary, score: number): number {
  return Math.min(max, Math.max(min, mean + deviation * score));
}

/** The range that should hold nine ratings in ten. */
export function intervalOf({ min, max }: Summary, value: number, spread: number): [low: number, high: number] {
  return [Math.max(min, value - NINETY_PERCENT * spread), Math.min(max, value + NINETY_PERCENT * spread)];
}
