import { z } from 'zod';
import { type DeviceArray, readReals } from '../../compute/kernels.ts';
import { sum, summarize } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';
import { defineModel } from '../model.ts';
import { scorePairs } from '../scorers/dot-products.ts';
import { PosteriorScorer } from '../scorers/posterior-scorer.ts';
import { Chain } from '../training/gibbs/chain.ts';
import { Posterior, RunningMean } from '../training/gibbs/posterior.ts';
import { factorsSetting } from '../training/tuning.ts';

const BURN_IN = 20;
/** A chain stays near the optimum that it first finds, so two short ones predict better than one long one. */
const CHAINS = 2;
const STRETCHES_PER_CHAIN = 4;
const MOST_COLUMNS = 128;

/**
 * Bayesian factorization, by Gibbs sampling (Salakhutdinov and Mnih 2008). A row (vector, bias) is normal about a linear
 * function of its partners and its content. There are biases by time, each user has their own noise, and every precision
 * is learnt.
 */
export const bayes = defineModel({
  id: 'bayes',
  label: 'Bayesian factorization',
  about: 'Averages many fits, and gives a range',
  learns: 'ratings',
  schema: z.object({
    factors: factorsSetting(10, 62),
    sweeps: z.int().min(2).max(10_000).default(200).meta({
      title: 'Sweeps',
      description: 'Draws of every factor. More are slower and a little more accurate.',
    }),
  }),
  demand: ({ ratings, ids, features }, { factors, sweeps }) => ({
    seconds: sweeps * ((factors + 2) / 12) * (5e-8 * ratings + 2e-7 * ids + 1e-7 * features),
    waits: 3,
  }),

  async fit(training, { factors, sweeps }, { k, seed, job }) {
    const chain = new Chain(k, training, factors, new Random(seed, 'bayes'));
    const { timing, probit, noise, watched } = chain;
    // The chains keep equally many draws, so that no stretch spans two. An odd sweep goes to the first burn-in.
    const length = Math.floor(sweeps / CHAINS);
    const keptEach = length - Math.min(BURN_IN, Math.floor(length / 3));
    const stretches = CHAINS * Math.min(STRETCHES_PER_CHAIN, keptEach, Math.floor(MOST_COLUMNS / CHAINS / factors));
    const sides = [
      new Posterior(k, chain.users, factors, stretches),
      new Posterior(k, chain.items, factors, stretches),
    ] as const;
    const follow = (array: DeviceArray, squared = false) => new RunningMean(k, array, squared);
    const others = [
      follow(noise.squares),
      follow(probit?.cuts ?? k.zeros(0)),
      follow(watched.predicted),
      follow(watched.predicted, true),
      ...timing.map(({ biases }) => follow(biases)),
    ];

    for (let number = 0, done = 0; number < CHAINS; number++) {
      chain.start();
      for (let left = sweeps - done - (CHAINS - 1 - number) * length; left > 0; left--) {
        await chain.sweep();
        job.onProgress?.({ stage: 'fit', fraction: ++done / sweeps });
        if (left > keptEach) continue;
        const stretch = Math.floor((stretches * ((number + 1) * keptEach - left)) / (CHAINS * keptEach));
        for (const side of sides) await side.add(stretch);
        for (const mean of others) await mean.add();
      }
    }
    const [users, items, latent, noiseSquares, cuts, scores, squares, ...biases] = await Promise.all([
      sides[0].read(),
      sides[1].read(),
      readReals(k, chain.latent),
      ...others.map((mean) => mean.read()),
    ]);

    // Latent scores are rescaled to resemble standardized ratings, which is what the factors of any model mean.
    const { mean, deviation } = summarize(latent);
    const unit = 1 / (deviation || 1);
    // Factors' errors partly cancel in a score. Their variances are scaled to match those seen on the watched ratings.
    const supposed = await scorePairs(k, { users: users.variances(1), items: items.variances(1) }, watched);
    const overstated = sum(supposed) / sum(squares!.map((square, at) => square - scores![at]! ** 2));
    const varianceUnit = unit / Math.sqrt(overstated > 1 ? overstated : 1);
    const itemMeans = items.means(unit);
    const userVariances = users.variances(varianceUnit);
    noise.variances(noiseSquares!).forEach((variance, user) => (userVariances.biases[user]! += unit ** 2 * variance));
    const means = {
      users: users.means(unit),
      items: { ...itemMeans, biases: itemMeans.biases.map((bias) => bias - unit * mean) },
      scale: training.scale,
    };
    const offsets = timing.map(({ calendar }, at) => ({ ...calendar, biases: biases[at]!.map((bias) => unit * bias) }));
    const steps = probit && {
      levels: probit.levels,
      cuts: Array.from(cuts!.subarray(1, -1), (cut) => unit * (cut - mean)),
    };
    const variance = { users: userVariances, items: items.variances(varianceUnit), steps };
    return {
      scorer: new PosteriorScorer(means, { offsets }, variance),
      settings: { factors, sweeps },
      epochs: [],
    };
  },
});
