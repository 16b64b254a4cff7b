import { InputError } from '../../core/errors.ts';
import type { Pairs } from '../../core/ratings.ts';
import { plural } from '../../core/text.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import type { Tools } from '../../posts/context.ts';
import { chooseModel, fit } from '../../recommend/choice.ts';
import { Experiment, type Round } from '../../recommend/evaluation/experiment.ts';
import type { SplitKind } from '../../recommend/evaluation/split-kinds.ts';
import type { Fitted, Settings } from '../../recommend/model.ts';
import { refuseUnlearnable, type Training } from '../../recommend/training/training.ts';

/** Fewer would leave under twenty to test on. */
const FEWEST_RATINGS = 100;

/** The same training and test rows as `frobenius evaluate` has with this split and seed. */
export function holdOut(data: RatingsContent, split: SplitKind, { seed, job }: Tools): Promise<Round> {
  if (data.implicit)
    throw new InputError('This experiment measures the error of predicted ratings, and the rows only say "did this".');
  const { length } = data.ratings.value;
  if (length < FEWEST_RATINGS)
    throw new InputError(`The file has ${plural(length, 'rating')}. This experiment needs at least ${FEWEST_RATINGS}.`);
  refuseUnlearnable(data.ratings, false);
  return new Experiment(data, seed, { split }).round(0, job);
}

export const trainModel = (model: string, training: Training, { compute, seed, job }: Tools, settings: Settings = {}) =>
  fit(compute, training, chooseModel({ model, settings, seed }), job);

export const predictWith = (fitted: Fitted, pairs: Pairs, { compute, job }: Tools) =>
  compute.run(job, (k) => fitted.scorer.predict(k, pairs));
