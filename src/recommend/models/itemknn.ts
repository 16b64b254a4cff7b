import { z } from 'zod';
import type { WeightedRows } from '../../algorithms/text/vectors.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { gather, NONE, passing, sequence } from '../../core/columns.ts';
import { groupLinks, transpose } from '../../core/graph.ts';
import { checkpoint } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { strongestColumns } from '../lists/best.ts';
import { defineModel } from '../model.ts';
import { PickScorer } from '../scorers/pick-scorer.ts';
import { byCount, pairSeconds, type Picks, popularPicks, weigh } from '../training/picks.ts';

export const MOST_NEIGHBOURED = 30_000;
export const USUAL_NEIGHBOURS = 100;
const DAMPING = 5;

/** The links of `itemknn`, among all `count` items. */
export async function neighbourLinks(k: Kernels, { items, byUser, byItem }: Picks, count: number, neighbours: number) {
  const { job } = k;
  const damped = (power: number) => byCount(byItem, (users) => (users + DAMPING) ** -power);
  const votes = byCount(byUser, (owned) => owned ** -0.5);
  await checkpoint(job);
  const sums = { left: weigh(byItem, damped(0.5)), right: weigh(byUser, votes, damped(0.55)) };
  await checkpoint(job);
  const { ids, scores, length } = await strongestColumns(k, sums, items.length, sequence(items.length), neighbours);
  const places = passing(ids.length, (at) => ids[at] !== NONE);
  const from = places.map((at) => items[Math.floor(at / length)]!);
  // Grouped by their far end first, the links come out with their rows in order.
  const incoming = groupLinks(count, gather(items, gather(ids, places)), from, gather(scores, places));
  await checkpoint(job);
  return transpose(incoming) as WeightedRows;
}

/**
 * Scores an item by its similarity to each of a user's items. Similarity is the users that two items share, over
 * (n_from + 5)^0.5 · (n_to + 5)^0.55. A user with n items counts 1 / √n times.
 */
export const itemknn = defineModel({
  id: 'itemknn',
  label: 'Item neighbours',
  about: 'Items that the same people have',
  learns: 'picks',
  schema: z.object({
    neighbours: z
      .int()
      .min(1)
      .max(1000)
      .default(USUAL_NEIGHBOURS)
      .meta({ title: 'Neighbours', description: 'The similar items that are kept for each item.' }),
  }),
  demand: (size) => ({ seconds: pairSeconds(size) + 5e-10 * Math.min(MOST_NEIGHBOURED, size.items) ** 2, waits: 1 }),

  async fit({ ratings }, { neighbours }, { k, seed, job }) {
    const picks = await popularPicks(ratings, MOST_NEIGHBOURED, new Random(seed, 'counted users'), job);
    const links = await neighbourLinks(k, picks, ratings.items, neighbours);
    return {
      scorer: PickScorer.byLinks(ratings, links),
      settings: { neighbours },
      epochs: [],
    };
  },
});
