import { z } from 'zod';
import { largestAt, sum, tally } from '../../core/columns.ts';
import { CANDIDATE_MODELS, chooseCandidates, planDemand, usualEffort } from '../auto/candidates.ts';
import { tryBases } from '../auto/last-period.ts';
import { coldness, fitEach, mixRankers, tryRankers, tryRaters } from '../auto/trials.ts';
import { demandOf, fitModel, sizeOf, step } from '../fit.ts';
import { defineModel, type FitContext, type Model, type ModelSelection, type Trial } from '../model.ts';
import { BlendScorer } from '../scorers/blend-scorer.ts';
import type { Scorer } from '../scorers/scorer.ts';
import type { Training } from '../training/training.ts';
import { itemknn } from './itemknn.ts';
import { mf } from './mf.ts';
import { next } from './next.ts';

/** What `auto` shows while it works on the rest. */
export const firstModel = (implicit: boolean): Model => (implicit ? itemknn : mf);

function mixRaters({ ratings }: Training, trials: Trial[], scorers: Scorer[]): Scorer {
  const shares = Float32Array.from(tally(ratings.item, ratings.items), coldness);
  const parts = trials.map(({ weight, coldWeight = weight }, at) => ({
    scorer: scorers[at]!,
    weights: shares.map((share) => share * coldWeight + (1 - share) * weight),
  }));
  const lead = scorers[largestAt(trials.map(({ weight }) => weight))]!;
  return parts.length > 1 ? new BlendScorer(lead.factors, parts) : lead;
}

async function select(training: Training, given: { effort?: number }, context: FitContext): Promise<ModelSelection> {
  if (training.history) return { settings: {}, trials: await tryBases(training, training.history, context) };
  const size = sizeOf(training);
  const effort = given.effort ?? (await usualEffort(size, context.k.speedup));
  const { raters, rankers } = chooseCandidates(size, effort);
  const share = sum(raters.map(({ work }) => work)) / sum([...raters, ...rankers].map(({ work }) => work));
  const trials = [
    ...(await tryRaters(training, raters, step(context, 0, share))),
    ...(await tryRankers(training, rankers, step(context, share, 1))),
  ];
  return { settings: { effort }, trials };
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
  demand: (size, { effort = 1 }) => (size.hasHistory ? demandOf(next, size, {}) : planDemand(size, effort)),

  select,

  async fit(training, given, context) {
    // A selection that was made on random rows is kept to, since the verdict is about it.
    if (training.history && (context.selection?.trials?.[0]?.model ?? next.id) === next.id) {
      const { trials = [] } = context.selection ?? (await select(training, given, context));
      const chosen = trials.find(({ weight }) => weight)?.settings;
      return { ...(await fitModel(next, training, chosen ?? {}, context)), settings: {}, trials };
    }
    const first = await fitModel(firstModel(training.implicit), training, {}, step(context, 0, 0.02, true));
    const searched = context.selection ? 0.02 : 0.45;
    const { settings, trials = [] } =
      context.selection ?? (await select(training, given, step(context, 0.02, searched)));
    const { raters, rankers } = chooseCandidates(sizeOf(training), Number(settings.effort));
    const used = trials.filter(({ weight, coldWeight }) => weight || coldWeight);
    const chosen = used.map(({ model, settings: own }) => ({
      model: CANDIDATE_MODELS.find(({ id }) => id === model)!,
      settings: own,
      work: [...raters, ...rankers].find((candidate) => candidate.model.id === model)?.work ?? 1,
    }));
    const scorers = await fitEach(training, chosen, 'Training', step(context, searched, 1));

    const count = used.filter(({ measure }) => measure === 'rmse').length;
    const ranker = mixRankers(used.slice(count), scorers.slice(count));
    const scorer = count > 0 ? mixRaters(training, used.slice(0, count), scorers) : ranker;
    return { scorer, ranker, trials, settings, epochs: first.epochs };
  },
});
