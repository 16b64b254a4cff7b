import type { z } from 'zod';
import type { Demand } from '../compute/compute.ts';
import { tally } from '../core/columns.ts';
import { checkpoint, type Job, type Progress } from '../core/job.ts';
import { memoized } from '../core/memoized.ts';
import type { FitContext, Fitted, Model, Size } from './model.ts';
import type { Scorer } from './scorers/scorer.ts';
import { withSampledZeros, ZEROS_PER_ROW } from './training/implicit.ts';
import { type Evidence, retrain, type Training } from './training/training.ts';

const fitsOf = memoized((_: Training) => new Map<string, Fitted>());

export const sizeOf = memoized(({ ratings, implicit, content, history }: Evidence): Size => ({
  ratings: ratings.value.length,
  items: ratings.items,
  ids: ratings.users + ratings.items,
  // The models that a history calls for read no content, which is slow to encode.
  features: history ? 0 : (content.users?.groupOf.length ?? 0) + (content.items?.groupOf.length ?? 0),
  hasItemContent: !history && !!content.items,
  implicit,
  hasHistory: !!history,
  pairs: tally(ratings.user, ratings.users).reduce((total, count) => total + count ** 2, 0),
}));

export function demandOf<Schema extends z.ZodObject>(model: Model<Schema>, size: Size, given: z.input<Schema>): Demand {
  const ratings = size.ratings * (size.implicit && model.learns === 'ratings' ? 1 + ZEROS_PER_ROW : 1);
  return model.demand?.({ ...size, ratings }, model.schema.parse(given)) ?? { seconds: 0, waits: 0 };
}

/** The demand of several steps in turn. */
export const inTurn = (...steps: Demand[]): Demand => ({
  seconds: steps.reduce((total, { seconds }) => total + seconds, 0),
  waits: steps.reduce((total, { waits }) => total + waits, 0),
});

/** Fits a model, or recalls the fit if it was made before: several models build on the same ones. */
export async function fitModel<Schema extends z.ZodObject, Form extends Scorer>(
  model: Model<Schema, Form>,
  training: Training,
  given: z.input<Schema>,
  context: FitContext,
): Promise<Fitted<Form>> {
  const settings = model.schema.parse(given);
  const known = fitsOf(training);
  const key = JSON.stringify([model.id, settings, context.seed]);
  if (!known.has(key)) {
    await checkpoint(context.job);
    const needsZeros = training.implicit && model.learns === 'ratings';
    const rows = needsZeros
      ? await retrain({ ...training, implicit: false }, withSampledZeros(training.ratings, context.seed), context)
      : training;
    const fitted = await context.k.tidy(() => model.fit(rows, settings, context));
    known.set(key, { ranker: fitted.scorer, ...fitted, ranksOnly: training.implicit || model.learns === 'picks' });
  }
  return known.get(key) as Fitted<Form>;
}

/** The context of a step that fills the progress bar from `from` to `to`. Only a step that `shows` draws its curve. */
export function step({ k, seed, job }: FitContext, from: number, to: number, shows = false, name?: string): FitContext {
  const onProgress: Job['onProgress'] = ({ stage, fraction, epoch, detail }: Progress) => {
    if (stage === 'fit')
      job.onProgress?.({
        stage,
        fraction: from + fraction * (to - from),
        epoch: shows ? epoch : undefined,
        detail: name ?? detail,
      });
  };
  return { k, seed, job: { signal: job.signal, onProgress } };
}
