import { z } from 'zod';
import { defineModel } from '../model.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';

/** Scores an item by the share of users who have it, the same for everyone. */
export const popular = defineModel({
  id: 'popular',
  label: 'Most popular items',
  about: 'The same list for everyone',
  learns: 'picks',
  schema: z.object({}),

  fit: async ({ ratings }) => ({ scorer: PickScorer.byPopularity(ratings), settings: {}, epochs: [] }),
});
