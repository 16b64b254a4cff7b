import { z } from 'zod';
import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import { readDense, zeroDense } from '../../compute/dense.ts';
import type { Kernels, Matrix } from '../../compute/kernels.ts';
import { invert } from '../../compute/kernels/invert.ts';
import { spgemm, uploadRows } from '../../compute/kernels/spgemm.ts';
import { inTurns, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { defineModel } from '../model.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { byCount, pairSeconds, type Picks, popularPicks } from '../training/picks.ts';

/** Times the mean number of a user's picks. */
const PENALTY_PER_PICK = 3;
const DROPOUT = 0.7;
/** Where rows have times, picks within this many of each other count as linked up to three times over. */
const STRETCH = 40;
/** Weaker links would cost time, and change almost no list. */
const WEAKEST_LINK = 2e-4;

/** B from P, whose rows and columns stand for `items`, as links among all `count` items. It overwrites P. */
async function strongLinks(
  { rows: size, width, vectors }: Matrix,
  items: Uint32Array,
  count: number,
  weakest: number,
  job: Job,
): Promise<WeightedRows> {
  const scales = Float32Array.from(items, (_, row) => -1 / vectors[row * (width + 1)]!);
  const start = new Uint32Array(count + 1);
  const columns = new Uint32Array(size ** 2);
  /** Every link is written, and the count moves on past the strong ones: a branch would often be mispredicted. */
  function keepStrong(from: number, kept: number): number {
    for (let column = 0; column < size; column++) {
      const weight = vectors[from + column]! * scales[column]!;
      columns[kept] = items[column]!;
      vectors[kept] = weight;
      kept += +(Math.abs(weight) >= weakest);
    }
    return kept;
  }
  await inTurns(size, job, (row) => {
    const item = items[row]!;
    vectors[row * (width + 1)] = 0;
    start.fill(keepStrong(row * width, start[item]!), item + 1, (items[row + 1] ?? count) + 1);
  });
  return { start, columns: columns.subarray(0, start[count]), weights: vectors.subarray(0, start[count]) };
}

export const usualPenalty = ({ byUser }: Picks, users: number) => (PENALTY_PER_PICK * byUser.columns.length) / users;

/** The links of `ease`, among all `count` items. */
export async function easeLinks(k: Kernels, picks: Picks, count: number, penalty: number, weakest = WEAKEST_LINK) {
  const { items, byUser, byItem } = picks;
  const inverse = zeroDense(k, items.length, items.length);
  await k.tidy(() => spgemm(k, uploadRows(k, byItem), 0, uploadRows(k, byUser), inverse));
  await invert(k, inverse, Float32Array.from(byCount(byItem, (picked) => (1 + DROPOUT) * picked + penalty)));
  return strongLinks(await readDense(k, inverse), items, count, weakest, k.job);
}

/**
 * EASE (Steck 2019): the links B that best rebuild each item's column of picks X from the other items' columns.
 *   P = (Xᵀ · X + diag(penalty + 0.7 · n_j))⁻¹ and B_ij = −P_ij / P_jj, with B_jj = 0
 * The part of the penalty that grows with an item's count n_j stands for dropping picks at random.
 */
export const ease = defineModel({
  id: 'ease',
  label: 'EASE',
  about: 'Learns how each item predicts every other',
  learns: 'picks',
  schema: z.object({
    penalty: z.number().positive().max(1e6).optional().meta({
      title: 'Penalty',
      description: 'How strongly links are held near zero. Unset, it follows the size of the data.',
    }),
    items: z.int().min(2).max(5600).default(3000).meta({
      title: 'Items',
      description: 'Only this many of the most popular are linked. Twice as many take eight times as long.',
    }),
  }),
  demand: (size, { items }) => ({
    seconds: pairSeconds(size) + 2e-7 * size.ratings + 1.5e-11 * Math.min(items, size.items) ** 3,
    waits: 1,
  }),

  async fit({ ratings }, { penalty: fixedPenalty, items: most }, { k, seed, job }) {
    const picks = await popularPicks(ratings, most, new Random(seed, 'counted users'), job, { stretch: STRETCH });
    const penalty = fixedPenalty ?? usualPenalty(picks, ratings.users);
    const links = await easeLinks(k, picks, ratings.items, penalty);
    return {
      scorer: PickScorer.byLinks(ratings, links),
      settings: { penalty: Number(penalty.toPrecision(3)), items: picks.items.length },
      epochs: [],
    };
  },
});
