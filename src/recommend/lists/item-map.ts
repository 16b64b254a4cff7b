import { gatherFactors } from '../../compute/factors.ts';
import { listOf } from '../../compute/lists.ts';
import { sequence } from '../../core/columns.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Item } from '../catalogue.ts';
import type { Recommender } from '../recommender.ts';
import { nearest } from './similarity.ts';

const MOST_ITEMS = 1500;
const FEWEST_ITEMS = 5;
const NEIGHBOURS = 12;

export interface MapPoint extends Item {
  /** From 0 to 1. */
  x: number;
  y: number;
}

/** Lays out the most popular items by UMAP, so that similar ones lie close. Most popular first; empty if it cannot. */
export async function mapItems({ compute, catalogue, directions, choice }: Recommender, job: Job): Promise<MapPoint[]> {
  const shown = catalogue.byPopularity.subarray(0, MOST_ITEMS);
  if (!directions || shown.length < FEWEST_ITEMS) return [];
  const count = Math.min(NEIGHBOURS, shown.length - 2);
  const lists = await compute.run(job, (k) =>
    nearest(k, gatherFactors(directions, shown), sequence(shown.length), count),
  );
  // UMAP counts each point as its own first neighbour.
  const neighbours = Array.from(shown, (_, point) => [{ index: point, score: 1 }, ...listOf(lists, point)]);

  const { UMAP } = await import('umap-js');
  const random = new Random(choice.seed, 'map');
  const umap = new UMAP({ nNeighbors: count + 1, minDist: 0.4, nEpochs: 250, random: () => random.uniform() });
  umap.setPrecomputedKNN(
    neighbours.map((list) => list.map(({ index }) => index)),
    neighbours.map((list) => list.map(({ score }) => Math.max(0, 1 - score))),
  );
  // With the neighbours given, UMAP needs only the number of points.
  for (let steps = umap.initializeFit(neighbours.map(() => [0])); steps > 0; steps--) {
    umap.step();
    await checkpoint(job);
  }

  const [xs, ys] = [0, 1].map((axis) => {
    const values = umap.getEmbedding().map((point) => point[axis]!);
    const low = Math.min(...values);
    const high = Math.max(...values);
    return values.map((value) => (value - low) / (high - low || 1));
  });
  return Array.from(shown, (item, point) => ({ ...catalogue.item(item), x: xs![point]!, y: ys![point]! }));
}
