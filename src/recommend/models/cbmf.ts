import { z } from 'zod';
import { findMembership, isInside, ratingsInside } from '../cbmf/communities.ts';
import { demandOf, fitModel, inTurn, step } from '../fit.ts';
import { defineModel, type FitContext, type Model, type ModelSelection } from '../model.ts';
import { BlendScorer } from '../scorers/blend-scorer.ts';
import { blendWeights } from '../training/blend-weights.ts';
import { retrain, type Training, withoutValidation } from '../training/training.ts';
import { mf } from './mf.ts';
import { fanmf } from './nmf.ts';
import { svdpp } from './svdpp.ts';

const BASES: Record<string, Model> = { mf, svdpp, fanmf };
/** The best weight on validation rows is noisy. This share of it keeps most of the gain, and risks far less. */
const CAUTION = 0.6;

interface CbmfSettings {
  base: string;
  communities?: number;
  weight?: number;
}

/** The ratings inside communities make a block-diagonal matrix, so one fit of it factorizes every community at once. */
async function fitBoth(base: Model, training: Training, wanted: number | undefined, context: FitContext) {
  const { ratings } = training;
  const global = await fitModel(base, training, {}, step(context, 0, 0.5, true));
  const membership = await findMembership(ratings, wanted, context.seed, context.job);
  const local = await fitModel(
    base,
    await retrain(training, ratingsInside(membership, ratings), context),
    {},
    step(context, 0.6, 1),
  );
  return { global, local, membership };
}

async function select(training: Training, given: CbmfSettings, context: FitContext): Promise<ModelSelection> {
  if (given.weight !== undefined) return { settings: { weight: given.weight } };
  const { validation } = training;
  const { global, local, membership } = await fitBoth(
    BASES[given.base]!,
    await retrain(training, withoutValidation(training), context),
    given.communities,
    context,
  );
  const predictions = [
    (await local.scorer.predict(context.k, validation)).values,
    (await global.scorer.predict(context.k, validation)).values,
  ];
  const counts = (row: number) => +isInside(membership, validation.user[row]!, validation.item[row]!);
  const [best] = blendWeights(predictions, validation.value, counts, 0);
  return { settings: { weight: Number((CAUTION * best!).toFixed(2)) } };
}

/**
 * Community-based factorization. A pair inside a community gets a weighted mean of that community's model and the
 * global one. A pair that spans two gets the global one, since no local model knows both its ends.
 */
export const cbmf = defineModel({
  id: 'cbmf',
  label: 'Community factorization (CBMF)',
  about: 'One model for each community',
  learns: 'ratings',
  schema: z.object({
    base: z
      .enum(['mf', 'svdpp', 'fanmf'])
      .default('mf')
      .meta({ title: 'Base model', description: 'What is fitted to each community.' }),
    communities: z
      .int()
      .min(1)
      .max(1000)
      .optional()
      .meta({ title: 'Communities', description: 'How many to find. Unset, as many as Louvain gives.' }),
    weight: z.number().min(0).max(1).optional().meta({
      title: 'Local weight',
      description: "A community's own share of a prediction. Unset, it is chosen on validation rows.",
    }),
  }),
  demand(size, { base }) {
    const each = demandOf(BASES[base]!, size, {});
    return inTurn(each, each, each, each, { seconds: 0, waits: 2 });
  },

  select,

  async fit(training, given, context) {
    const { base, communities } = given;
    const { settings } = context.selection ?? (await select(training, given, step(context, 0, 0.5)));
    const weight = Number(settings.weight);
    const { global, local, membership } = await fitBoth(
      BASES[base]!,
      training,
      communities,
      step(context, 0.5, 1, true),
    );
    const each = (share: number) => new Float32Array(training.ratings.items).fill(share);
    return {
      epochs: global.epochs,
      // The global weight is never quite 0, as it stands alone for pairs that span two communities.
      scorer: new BlendScorer(global.scorer.factors, [
        { scorer: global.scorer, weights: each(Math.max(1e-9, 1 - weight)) },
        { scorer: local.scorer, weights: each(weight), within: membership },
      ]),
      communities: membership,
      settings: { base, communities: membership.count, weight },
    };
  },
});
