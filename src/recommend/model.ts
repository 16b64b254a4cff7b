import type { z } from 'zod';
import type { Factors, Kernels, SweepSettings } from '../compute/kernels.ts';
import type { Summary } from '../data/columns.ts';
import type { Epoch, Job } from '../data/job.ts';
import type { Training } from './training.ts';

/** A trained model: value(u, i) = mean + deviation · (b_u + b_i + p_u · q_i), kept within the scale. */
export interface Fitted {
  users: Factors;
  items: Factors;
  scale: Summary;
  /** How a new user's row is fitted to the fixed items. Absent if the model is the same for everyone. */
  foldIn?: SweepSettings;
  /** The settings that were used, with those that the model chose itself. */
  settings: Record<string, number>;
  epochs: Epoch[];
}

export interface FitContext {
  k: Kernels;
  seed: number;
  job: Job;
}

export interface Model<Schema extends z.ZodObject = z.ZodObject> {
  id: string;
  label: string;
  /** The form, the flags and the checks of the settings come from this. */
  schema: Schema;
  /** Its scores order the items, and are not ratings. */
  ranksOnly?: boolean;
  fit(training: Training, settings: z.output<Schema>, context: FitContext): Promise<Fitted>;
}

export function defineModel<Schema extends z.ZodObject>(model: Model<Schema>): Model<Schema> {
  return model;
}

/** A standardized score in the units of the ratings. */
export function toRating({ mean, deviation, min, max }: Summary, score: number): number {
  return Math.min(max, Math.max(min, mean + deviation * score));
}
