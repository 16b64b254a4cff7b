import { z } from 'zod';
import { zeroFactors } from '../../compute/factors.ts';
import { defineModel } from '../model.ts';
import { FactorScorer } from '../scorers/factor-scorer.ts';
import { BIAS_SETTINGS, Descent, slowed } from '../training/descent.ts';

const EPOCHS = 12;

/**
 * Predicts r_ui as mean + b_u + b_i. An unknown id has bias 0.
 * Minimises Σ error² + damping · Σ b². It is `mf` with vectors that start at zero, and so stay there.
 */
export const baseline = defineModel({
  id: 'baseline',
  label: 'User and item averages',
  about: 'Who rates high, and what is rated high',
  learns: 'ratings',
  schema: z.object({
    damping: z.number().min(0).max(1000).default(BIAS_SETTINGS.biasPrior).meta({
      title: 'Damping',
      description: 'Each average starts with this many ratings at the overall mean.',
    }),
  }),
  demand: ({ ratings }) => ({ seconds: 8e-9 * EPOCHS * ratings, waits: 1 }),

  async fit(training, { damping }, { k }) {
    const { ratings, scale } = training;
    const descent = new Descent(k, training, {
      users: zeroFactors(ratings.users, 0),
      items: zeroFactors(ratings.items, 0),
    });
    const steps = { rate: 1, reach: 1, penalty: 0, prior: 0, ...BIAS_SETTINGS, biasPrior: damping };
    for (let epoch = 0; epoch < EPOCHS; epoch++) await descent.epoch('all', slowed(steps, 2 * (1 - epoch / EPOCHS)));
    return { scorer: new FactorScorer({ ...(await descent.read()), scale }), settings: { damping }, epochs: [] };
  },
});
