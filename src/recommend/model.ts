import type { z } from 'zod';
import type { Demand } from '../compute/compute.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import type { Summary } from '../data/columns.ts';
import type { Epoch, Job } from '../data/job.ts';
import type { Rows } from '../text/vectors.ts';
import type { Drift } from './als/drift.ts';
import type { Membership } from './communities.ts';
import type { PredictiveVariance } from './gibbs/predictive.ts';
import type { Head } from './head.ts';
import type { Training } from './training.ts';

export type Settings = Record<string, number | string>;

/**
 * A trained model, as plain data. A pair's score is b_u + b_i + p_u · q_i, and its rating is mean + deviation · score,
 * kept within the scale. The optional parts refine that; `predict.ts` and `lists.ts` apply them.
 */
export interface Fitted {
  users: Factors;
  items: Factors;
  scale: Summary;
  /** Its scores order the items, and are not ratings. */
  ranksOnly?: boolean;
  /** For ranking: each item that a user has adds its row to their scores. */
  links?: Rows;
  /** For ranking: a new user's picks weigh 1 + confidence, against 1 for every other item. */
  picks?: { confidence: number; penalty: number };
  drift?: Drift;
  doubt?: PredictiveVariance;
  head?: Head;
  /** A rating above `line` means "liked", and a prediction above `cut` says that it will be. */
  liking?: { line: number; cut: number };
  /** The rating is the weighted mean of theirs. The factors are then those of the heaviest. */
  parts?: Part[];
  /** The model behind the lists, if that is another. */
  lists?: Fitted;
  communities?: Membership;
  /** What `auto` tried. */
  trials?: Trial[];
  /** The settings that were used, with those that the model chose itself. */
  settings: Settings;
  epochs: Epoch[];
}

/** A model without the account of its training. */
export type Factorization = Omit<Fitted, 'settings' | 'epochs'>;

export interface Part {
  fitted: Fitted;
  /** By item. */
  weights: Float32Array;
  /** For a part that knows only the pairs inside a community. */
  within?: Membership;
}

export interface Trial {
  model: string;
  label: string;
  settings: Settings;
  /** On validation rows: RMSE for a model of ratings, and nDCG@10 for one that ranks. */
  measure: 'rmse' | 'ndcg10';
  score?: number;
  /** Its share of the blend; and for ratings, its share for a new item. */
  weight: number;
  coldWeight?: number;
  /** For ranking: its usual score in a top ten, by which its scores are divided. */
  unit?: number;
}

export interface FitContext {
  k: Kernels;
  seed: number;
  job: Job;
  /** The same model, fitted to part of these rows. What it chose need not be chosen again. */
  earlier?: Fitted;
}

/** What the time of a fit depends on. */
export interface Size {
  ratings: number;
  items: number;
  /** Users and items together. */
  ids: number;
  /** Of the side files. */
  features: number;
  hasItemContent: boolean;
  implicit: boolean;
  /** Pairs of items that one user has. */
  pairs: number;
}

export interface Model<Schema extends z.ZodObject = z.ZodObject> {
  id: string;
  label: string;
  /** What it does, in a few plain words. */
  about: string;
  /** The form, the flags and the checks of the settings come from this. */
  schema: Schema;
  /** What it learns from. One that needs ratings is given picks as 1s, with sampled 0s. */
  learns: 'ratings' | 'picks' | 'either';
  /** What a fit asks of a device. Without it, the model takes the GPU only when told to. */
  demand?(size: Size, settings: z.output<Schema>): Demand;
  fit(training: Training, settings: z.output<Schema>, context: FitContext): Promise<Fitted>;
}

export function defineModel<Schema extends z.ZodObject>(model: Model<Schema>): Model<Schema> {
  return model;
}

/** A standardized score in the units of the ratings. */
export function toRating({ mean, deviation, min, max }: Summary, score: number): number {
  return Math.min(max, Math.max(min, mean + deviation * score));
}

/** The scale of a model that only ranks, which leaves its scores as they are. */
export const UNSCALED: Summary = { min: -Infinity, max: Infinity, mean: 0, deviation: 1 };

export const learnsFromPicks = ({ scale }: Fitted) => scale.max === UNSCALED.max;
