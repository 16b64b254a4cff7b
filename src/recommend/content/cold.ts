import { readDense, uploadDense } from '../../compute/dense.ts';
import type { Kernels, Matrix } from '../../compute/kernels.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { rowSystems, solveRows } from '../../compute/kernels/solve-rows.ts';
import { toPattern } from '../../data/csr.ts';
import { InputError } from '../../data/errors.ts';
import { gatherRatings } from '../../data/ratings.ts';
import { addDrift } from '../als/drift.ts';
import { precisionRow } from '../als/side.ts';
import { toFactors, toTable } from '../als/table.ts';
import type { Fitted } from '../model.ts';
import { standardize, type Training } from '../training.ts';
import type { Features } from './features.ts';

/** How firmly a row is held to what is expected, and to zero for each rating. */
const HOLD = { factors: 8, bias: 5, perRating: 0.02 };

export function requireContent({ content }: Training, model: string): Features {
  if (content.items) return content.items;
  throw new InputError(
    `The model "${model}" needs a file that describes the items, with words or attributes that some of them share.`,
  );
}

export const itemTable = ({ items }: Fitted) => toTable('items', items, items.width);

/**
 * Fits each item's row again, with the users fixed and the penalty centred on what its content leads one to expect.
 * An item with no ratings gets just that, and each rating moves it further towards what people say.
 */
export async function centreItems(
  k: Kernels,
  { ratings, scale }: Pick<Training, 'ratings' | 'scale'>,
  base: Fitted,
  expected: Matrix,
  hold = HOLD,
): Promise<Fitted> {
  const [factors, { width }] = [base.items.width, expected];
  const { start, columns: order } = toPattern(ratings.items, ratings.item);
  const byItem = gatherRatings(ratings, order);
  const targets = k.zeros(order.length);
  if (base.drift) await addDrift(k, base.drift, base.items, byItem, targets);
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
  return { ...base, items: toFactors('items', await readDense(k, items), factors) };
}
