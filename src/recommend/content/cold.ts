import { readDense, uploadDense } from '../../compute/dense.ts';
import type { Kernels, Matrix } from '../../compute/kernels.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { rowSystems, solveRows } from '../../compute/kernels/solve-rows.ts';
import { toPattern } from '../../core/csr.ts';
import { InputError } from '../../core/errors.ts';
import { gatherRatings } from '../../core/ratings.ts';
import { FactorScorer } from '../scorers/factor-scorer.ts';
import type { Scorer } from '../scorers/scorer.ts';
import { TemporalScorer, withDrift } from '../scorers/temporal-scorer.ts';
import { addDrift } from '../training/als/drift.ts';
import { precisionRow } from '../training/als/side.ts';
import { toFactors, toTable } from '../training/als/table.ts';
import { standardize, type Training } from '../training/training.ts';
import type { Features } from './features.ts';

/** How firmly a row is held to what is expected, and to zero for each rating. */
const HOLD = { factors: 8, bias: 5, perRating: 0.02 };

export function requireContent({ content }: Training, model: string): Features {
  if (content.items) return content.items;
  throw new InputError(
    `The model "${model}" needs a file that describes the items, with words or attributes that some of them share.`,
  );
}

export const itemTable = ({ factors: { items } }: Scorer) => toTable('items', items, items.width);

/**
 * Fits each item's row again, with the users fixed and the penalty centred on what its content leads one to expect.
 * An item with no ratings gets just that, and each rating moves it further towards what people say.
 */
export async function centreItems(
  k: Kernels,
  { ratings, scale }: Pick<Training, 'ratings' | 'scale'>,
  scorer: FactorScorer,
  expected: Matrix,
  hold = HOLD,
): Promise<FactorScorer> {
  const base = scorer.factors;
  const drift = scorer instanceof TemporalScorer ? scorer.drift : undefined;
  const factors = base.items.width;
  const { width } = expected;
  const { start, columns: order } = toPattern(ratings.items, ratings.item);
  const byItem = gatherRatings(ratings, order);
  const targets = k.zeros(order.length);
  if (drift) await addDrift(k, drift, base.items, byItem, targets);
  await multiplyAdd(k, targets, k.upload(standardize(byItem.value, scale)), { keep: -1 });
  const precision = precisionRow('items', factors, hold.factors, hold.bias);
  const items = uploadDense(k, {
    ...expected,
    vectors: expected.vectors.map((centre, at) => precision[at % width]! * centre),
  });
  await solveRows(
    k,
    rowSystems(k, k.constant(byItem.user), start, start.subarray(1), width),
    { values: targets, diagonal: k.upload(precision), penalty: hold.perRating, penalized: factors },
    uploadDense(k, toTable('users', base.users, factors)),
    items,
  );
  return withDrift({ ...base, items: toFactors('items', await readDense(k, items), factors) }, drift);
}
