import type { z } from 'zod';
import type { Demand } from '../compute/compute.ts';
import type { Kernels } from '../compute/kernels.ts';
import type { Epoch, Job } from '../core/job.ts';
import type { Membership } from './cbmf/communities.ts';
import type { Scorer } from './scorers/scorer.ts';
import type { Training } from './training/training.ts';

export type Settings = Record<string, number | string>;

/** A rating above `line` means "liked", and a prediction above `cut` says that it will be. */
export interface Liking {
  line: number;
  cut: number;
}

/** A fitted model, and the account of its training. */
export interface Fitted<Form extends Scorer = Scorer> {
  scorer: Form;
  /** The scorer behind the lists of likely picks. For every model but `auto` it is `scorer`. */
  ranker: Scorer;
  /** Its scores order the items, and are not ratings. */
  ranksOnly: boolean;
  /** The settings that were used, with those that the model chose itself. */
  settings: Settings;
  epochs: Epoch[];
  /** What `auto` tried, `cbmf` found and `svm` chose. */
  trials?: Trial[];
  communities?: Membership;
  liking?: Liking;
}

/** What a model's own `fit` gives. */
export type Fit<Form extends Scorer = Scorer> = Omit<Fitted<Form>, 'ranker' | 'ranksOnly'> & { ranker?: Scorer };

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

/** What a model that is made of others chooses on validation rows, before it fits them. */
export type ModelSelection = Pick<Fitted, 'settings' | 'trials'>;

export interface FitContext {
  k: Kernels;
  seed: number;
  job: Job;
  /** What the same model chose on part of these rows, which need not be chosen again. */
  selection?: ModelSelection;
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
  hasHistory: boolean;
  /** Pairs of items that one user has. */
  pairs: number;
}

export interface Model<Schema extends z.ZodObject = z.ZodObject, Form extends Scorer = Scorer> {
  id: string;
  label: string;
  /** What it does, in a few plain words. */
  about: string;
  /** The form, the flags and the checks of the settings come from this. */
  schema: Schema;
  /** What it learns from. One that needs ratings is given picks as 1s, with sampled 0s. */
  learns: 'ratings' | 'picks' | 'either';
  /** It learns from dated purchases, and can only be tested on later ones. */
  needsHistory?: boolean;
  /** What a fit asks of a device. Without it, the model takes the GPU only when told to. */
  demand?(size: Size, settings: z.output<Schema>): Demand;
  /** The part of `fit` that makes its selection, for a model that takes one. */
  select?(training: Training, settings: z.output<Schema>, context: FitContext): Promise<ModelSelection>;
  fit(training: Training, settings: z.output<Schema>, context: FitContext): Promise<Fit<Form>>;
}

export function defineModel<Schema extends z.ZodObject, Form extends Scorer>(model: Model<Schema, Form>) {
  return model;
}
