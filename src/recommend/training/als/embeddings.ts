import { commonest } from '../../content/commonest.ts';
import type { Content } from '../../content/features.ts';
import { step } from '../../fit.ts';
import type { FitContext } from '../../model.ts';
import { type HeadFeatures, pairInputs } from '../../scorers/head-scorer.ts';
import type { Factorization } from '../../scorers/scorer.ts';
import type { Training } from '../training.ts';
import { fitSvdPlusPlus } from './svd-plus-plus.ts';

const MOST_TRAITS = 32;

const traitsOf = ({ users, items }: Content): HeadFeatures => ({
  users: users && commonest(users, MOST_TRAITS),
  items: items && commonest(items, MOST_TRAITS),
});

/** Fits SVD++, and gives what a head reads of the validation rows, by the embeddings before they had seen those. */
export async function fitEmbeddings(training: Training, factors: number, context: FitContext) {
  const { content, validation } = training;
  let early: Factorization | undefined;
  const { scorer, epochs } = await fitSvdPlusPlus(
    training,
    { factors, content },
    {},
    step(context, 0, 0.8, true),
    (searched) => (early = searched),
  );
  const traits = traitsOf(content);
  return { embeddings: scorer.factors, epochs, traits, examples: pairInputs(early!, traits, validation) };
}
