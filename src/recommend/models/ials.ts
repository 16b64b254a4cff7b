import { z } from 'zod';
import { readDense, uploadDense, zeroDense, zeroMatrix } from '../../compute/dense.ts';
import type { DeviceMatrix, Kernels } from '../../compute/kernels.ts';
import { gemm, transposed } from '../../compute/kernels/gemm.ts';
import { rowSystems, solveRows } from '../../compute/kernels/solve-rows.ts';
import type { Pattern } from '../../data/csr.ts';
import { Random } from '../../data/random.ts';
import { defineModel, type Fitted, UNSCALED } from '../model.ts';
import { factorsSetting } from '../tuning.ts';

const PENALTY_PER_PICK = 0.2;

/** Gives the solve of one side: (Qᵀ · Q + (penalty + 0.2 · n) · I + confidence · Σ q · qᵀ)⁻¹ · (1 + confidence) · Σ q, over a row's n picks. */
export function pickSolver(
  k: Kernels,
  { start, columns }: Pattern,
  own: DeviceMatrix,
  { confidence, penalty }: NonNullable<Fitted['picks']>,
) {
  const { width } = own;
  const systems = rowSystems(k, k.constant(columns), start, start.subarray(1), width);
  const gram = zeroDense(k, width, width);
  const diagonal = k.upload(new Float32Array(width).fill(penalty));
  const terms = {
    values: 1 + confidence,
    weights: confidence,
    diagonal,
    shared: gram.vectors,
    penalty: PENALTY_PER_PICK,
  };
  return async (other: DeviceMatrix) => {
    await gemm(k, transposed(other), other, gram, { upper: true });
    k.clear(own.vectors);
    await solveRows(k, systems, terms, other, own);
  };
}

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
    const [solveUsers, solveItems] = [pickSolver(k, byUser, users, picks), pickSolver(k, byItem, items, picks)];
    await solveUsers(items);
    for (let epoch = 1; epoch <= epochs; epoch++) {
      await solveItems(users);
      await solveUsers(items);
      job.onProgress?.({ stage: 'fit', fraction: epoch / epochs });
    }
    const read = async (side: DeviceMatrix) => ({ ...(await readDense(k, side)), biases: new Float32Array(side.rows) });
    const [userFactors, itemFactors] = await Promise.all([read(users), read(items)]);
    return {
      users: userFactors,
      items: itemFactors,
      scale: UNSCALED,
      picks,
      settings: { factors, epochs, ...picks },
      epochs: [],
    };
  },
});
