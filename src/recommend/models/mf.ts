import { z } from 'zod';
import { zeroFactors } from '../../compute/factors.ts';
import type { Factors } from '../../compute/kernels.ts';
import type { SweepSettings } from '../../compute/kernels/sweep.ts';
import type { Csr } from '../../core/csr.ts';
import { Random } from '../../core/random.ts';
import { defineModel } from '../model.ts';
import { FactorScorer } from '../scorers/factor-scorer.ts';
import { BIAS_SETTINGS, Descent, slowed } from '../training/descent.ts';
import { factorsSetting, type Learner, type Schedule, tune, tunedSettings, tuningWaits } from '../training/tuning.ts';

/** Below this penalty the data has shown itself to be nearly free of noise, and the prior fades too. */
const LIGHT_PENALTY = 0.02;
const PRIOR = 5;
/** The steps of one row in one epoch add up to this many times the rate, at most. */
const REACH_PER_RATE = 115;

const SCHEDULE: Schedule = {
  first: 0.12,
  light: LIGHT_PENALTY,
  loosening: 0.9,
  mostEpochs: 60,
  patience: 3,
  returnsToBest: true,
  settlingEpochs: 4,
  lag: 1.5,
};

const schema = z.object({
  factors: factorsSetting(64, 256),
  epochs: tunedSettings.epochs,
  rate: z.number().positive().max(1).default(0.07).meta({
    title: 'Learning rate',
    description: 'The largest step. Users and items with many ratings take smaller ones.',
  }),
  penalty: tunedSettings.penalty,
});

function sweepSettings(rate: number, penalty: number): SweepSettings {
  // A slow rate keeps the full reach: the cap is there to quieten busy rows, not to stall them.
  const reach = REACH_PER_RATE * Math.max(rate, schema.shape.rate.parse(undefined));
  return { rate, reach, penalty, prior: PRIOR * Math.min(1, penalty / LIGHT_PENALTY), ...BIAS_SETTINGS };
}

/** Small uniform vectors, of length 0.4 at most on average. A row with no ratings stays zero and predicts the mean. */
function randomFactors({ start }: Csr, factors: number, random: Random): Factors {
  const table = zeroFactors(start.length - 1, factors);
  const span = Math.sqrt(12) * Math.min(0.1, 0.4 / Math.sqrt(factors));
  for (let row = 0; row < table.rows; row++) {
    if (start[row] === start[row + 1]) continue;
    for (let factor = 0; factor < factors; factor++)
      table.vectors[row * table.width + factor] = span * (random.uniform() - 0.5);
  }
  return table;
}

/**
 * Biased matrix factorization: r_ui = mean + b_u + b_i + p_u · q_i, on standardized ratings.
 * Minimises Σ error² + Σ (penalty · n + prior) · |vector|² + damping · Σ b², where n counts a row's ratings.
 * An unknown user or item has bias 0 and vector 0.
 */
export const mf = defineModel({
  id: 'mf',
  label: 'Matrix factorization',
  about: 'Learns hidden tastes and traits',
  learns: 'ratings',
  schema,
  demand: ({ ratings }, { factors, epochs }) => ({
    seconds: 2.5e-10 * (epochs ?? 30) * ratings * (factors + 16),
    waits: tuningWaits(SCHEDULE, epochs),
  }),

  async fit(training, { factors, rate, ...fixed }, context) {
    const { k, seed } = context;
    const descent = new Descent(k, training, {
      users: randomFactors(training.byUser, factors, new Random(seed, 'users')),
      items: randomFactors(training.byItem, factors, new Random(seed, 'items')),
    });
    const learner: Learner = {
      epoch: (phase, penalty, pace) => descent.epoch(phase, slowed(sweepSettings(rate, penalty), pace)),
      score: (out) => descent.score(out),
      state: descent.state,
    };
    const { epochs, chosen } = await tune(learner, training, SCHEDULE, fixed, context);
    const scorer = new FactorScorer({ ...(await descent.read()), scale: training.scale });
    return { scorer, settings: { factors, rate, ...chosen }, epochs };
  },
});
