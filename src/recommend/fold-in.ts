import { readFactors, uploadFactors, zeroFactors } from '../compute/factors.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { segmentRows } from '../compute/segments.ts';
import { shuffleRows, toCsr } from '../data/csr.ts';
import { Random } from '../data/random.ts';
import type { Ratings } from '../data/ratings.ts';
import { slowed } from './descent.ts';
import type { Fitted } from './model.ts';
import { standardize } from './training.ts';

const SWEEPS = 30;

/** Fits the rows of new users to the model's items, which stay as they are. */
export async function foldIn(
  k: Kernels,
  fitted: Fitted,
  { users, user, item, value }: Ratings,
  seed: number,
): Promise<Factors> {
  const { items, scale, foldIn: settings } = fitted;
  const start = zeroFactors(users, items.width);
  if (!settings) return start;
  const rows = toCsr(users, user, item, standardize(value, scale), new Uint8Array(value.length));
  shuffleRows(rows, new Random(seed, 'fold-in'));
  const entries = { columns: k.upload(rows.columns), values: k.upload(rows.values) };
  const matrix = segmentRows(k, entries, rows.start, rows.aside, items.width);
  const [own, other] = [uploadFactors(k, start), uploadFactors(k, items)];
  for (let sweep = 0; sweep < SWEEPS; sweep++) await k.sweep(matrix, own, other, slowed(settings, 1 - sweep / SWEEPS));
  return readFactors(k, own);
}
