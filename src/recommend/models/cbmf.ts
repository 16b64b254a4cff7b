import { z } from 'zod';
import { blendWeights } from '../blend.ts';
import { findMembership, isInside, ratingsInside } from '../communities.ts';
import { demandOf, fitModel, inTurn, step } from '../fit.ts';
import { defineModel, type FitContext, type Model } from '../model.ts';
import { predict } from '../predict.ts';
import { retrain, type Training, withoutValidation } from '../training.ts';
import { mf } from './mf.ts';
import { fanmf } from './nmf.ts';
import { svdpp } from './svdpp.ts';

const BASES: Record<string, Model> = { mf, svdpp, fanmf };
/** The best weight on validation rows is noisy. This share of it keeps most of the gain, and risks far less. */
const CAUTION = 0.6;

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

async function chooseWeight(
  base: Model,
  training: Training,
  wanted: number | undefined,
  context: FitContext,
): Promise<number> {
  const { validation } = training;
  const { global, local, membership } = await fitBoth(
    base,
    await retrain(training, withoutValidation(training), context),
    wanted,
    context,
  );
  const predictions = [
    (await predict(context.k, local, validation)).values,
    (await predict(context.k, global, validation)).values,
  ];
  const counts = (row: number) => +isInside(membership, validation.user[row]!, validation.item[row]!);
  return Number((CAUTION * blendWeights(predictions, validation.value, counts, 0)[0]!).toFixed(2));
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

  async fit(training, { base, communities, weight: fixedWeight }, context) {
    const weight =
      fixedWeight ??
      (context.earlier?.settings.weight as number | undefined) ??
      (await chooseWeight(BASES[base]!, training, communities, step(context, 0, 0.5)));
    const { global, local, membership } = await fitBoth(
      BASES[base]!,
      training,
      communities,
      step(context, 0.5, 1, true),
    );
    const each = (share: number) => new Float32Array(training.ratings.items).fill(share);
    return {
      ...global,
      // The global weight is never quite 0, as it stands alone for pairs that span two communities.
      parts: [
        { fitted: global, weights: each(Math.max(1e-9, 1 - weight)) },
        { fitted: local, weights: each(weight), within: membership },
      ],
      communities: membership,
      settings: { base, communities: membership.count, weight },
    };
  },
});
