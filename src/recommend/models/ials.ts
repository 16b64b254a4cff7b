import { z } from 'zod';
import { readDense, uploadDense, zeroDense, zeroMatrix } from '../../compute/dense.ts';
import type { DeviceMatrix } from '../../compute/kernels.ts';
import { Random } from '../../core/random.ts';
import { defineModel } from '../model.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { pickSolver } from '../training/als/implicit.ts';
import { factorsSetting } from '../training/tuning.ts';

/** Implicit ALS (Hu, Koren and Volinsky 2008): p_u · q_i is fitted to 1 where the user has the item and to 0 everywhere else, with more weight on the 1s. */
export const ials = defineModel({
  id: 'ials',
  label: 'Implicit ALS',
  about: 'Hidden tastes, from what people pick',
  learns: 'picks',
  schema: z.object({
    factors: factorsSetting(64, 64),
    epochs: z.int().min(1).max(1000).default(6).meta({ title: 'Epochs', description: 'Passes over the data.' }),
    confidence: z
      .number()
      .min(0)
      .max(1000)
      .default(4)
      .meta({ title: 'Confidence', description: 'How much more a pick weighs than a gap.' }),
    penalty: z
      .number()
      .positive()
      .max(1e6)
      .default(18)
      .meta({ title: 'Penalty', description: 'How strongly factors are held near zero.' }),
  }),
  demand: ({ ratings, ids }, { factors, epochs }) => ({
    seconds: epochs * (factors / 64) ** 2 * (1.2e-7 * ratings + 2e-6 * ids),
    waits: 1,
  }),

  async fit({ ratings, byUser, byItem }, { factors, epochs, ...picks }, { k, seed, job }) {
    const random = new Random(seed, 'factors');
    const first = zeroMatrix(ratings.items, factors);
    for (let at = 0; at < first.vectors.length; at++)
      if (at % first.width < factors) first.vectors[at] = 0.1 * random.normal();
    const items = uploadDense(k, first);
    const users = zeroDense(k, ratings.users, factors);
    const solveUsers = pickSolver(k, byUser, users, picks);
    const solveItems = pickSolver(k, byItem, items, picks);
    await solveUsers(items);
    for (let epoch = 1; epoch <= epochs; epoch++) {
      await solveItems(users);
      await solveUsers(items);
      job.onProgress?.({ stage: 'fit', fraction: epoch / epochs });
    }
    const read = async (side: DeviceMatrix) => ({ ...(await readDense(k, side)), biases: new Float32Array(side.rows) });
    const [userFactors, itemFactors] = await Promise.all([read(users), read(items)]);
    return {
      scorer: new PickScorer({ users: userFactors, items: itemFactors }, [], picks),
      settings: { factors, epochs, ...picks },
      epochs: [],
    };
  },
});
