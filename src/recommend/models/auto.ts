import { z } from 'zod';
import { largestAt, sum, tally } from '../../data/columns.ts';
import { type Candidate, CANDIDATE_MODELS, chooseCandidates, planDemand, usualEffort } from '../auto/candidates.ts';
import { coldness, fitEach, tryRankers, tryRaters } from '../auto/trials.ts';
import { joinLinks, mixRankers } from '../blend.ts';
import { fitModel, sizeOf, step } from '../fit.ts';
import { defineModel, type FitContext, type Fitted, type Model, type Trial } from '../model.ts';
import type { Training } from '../training.ts';
import { itemknn } from './itemknn.ts';
import { mf } from './mf.ts';

/** What `auto` shows while it works on the rest. */
export const firstModel = (implicit: boolean): Model => (implicit ? itemknn : mf);

function mixRaters({ ratings }: Training, trials: Trial[], models: Fitted[]): Fitted {
  const shares = Float32Array.from(tally(ratings.item, ratings.items), coldness);
  const parts = trials.map(({ weight, coldWeight = weight }, at) => ({
    fitted: models[at]!,
    weights: shares.map((share) => share * coldWeight + (1 - share) * weight),
  }));
  return parts.length > 1 ? { ...models[largestAt(trials.map(({ weight }) => weight))]!, parts } : models[0]!;
}

async function search(
  training: Training,
  raters: Candidate[],
  rankers: Candidate[],
  context: FitContext,
): Promise<Trial[]> {
  const share = sum(raters.map(({ work }) => work)) / sum([...raters, ...rankers].map(({ work }) => work));
  return [
    ...(await tryRaters(training, raters, step(context, 0, share))),
    ...(await tryRankers(training, rankers, step(context, share, 1))),
  ];
}

/** Tries the models that suit the data on validation rows. Ratings come from the best blend by error, and lists from the best by nDCG. */
export const auto = defineModel({
  id: 'auto',
  label: 'Best blend (automatic)',
  about: 'Tries several, and mixes the best',
  learns: 'either',
  schema: z.object({
    effort: z.number().positive().max(1000).optional().meta({
      title: 'Effort',
      description:
        'The budget of work. 1 is at most about 10 seconds of two cores; more lets a large file try more models. Unset, it is 1, or up to 16 on a fast GPU.',
    }),
  }),
  demand: (size, { effort = 1 }) => planDemand(size, effort),

  async fit(training, settings, context) {
    const size = sizeOf(training);
    const effort =
      settings.effort ??
      (context.earlier?.settings.effort as number | undefined) ??
      (await usualEffort(size, context.k.speedup));
    const { raters, rankers } = chooseCandidates(size, effort);
    const first = await fitModel(firstModel(training.implicit), training, {}, step(context, 0, 0.02, true));
    const searched = context.earlier?.trials ? 0.02 : 0.45;
    const trials = context.earlier?.trials ?? (await search(training, raters, rankers, step(context, 0.02, searched)));
    const used = trials.filter(({ weight, coldWeight }) => weight || coldWeight);
    const chosen = used.map(({ model, settings: own }) => ({
      model: CANDIDATE_MODELS.find(({ id }) => id === model)!,
      settings: own,
      work: [...raters, ...rankers].find((candidate) => candidate.model.id === model)?.work ?? 1,
    }));
    const models = await fitEach(training, chosen, 'Training', step(context, searched, 1));

    const count = used.filter(({ measure }) => measure === 'rmse').length;
    const lists = joinLinks(
      mixRankers(
        used.slice(count).map(({ weight, unit }, at) => ({ fitted: models[count + at]!, weight: weight / unit! })),
      ),
    );
    const blend = count > 0 ? { ...mixRaters(training, used.slice(0, count), models), lists } : lists;
    return { ...blend, trials, settings: { effort }, epochs: first.epochs };
  },
});
