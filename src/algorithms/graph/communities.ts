import { z } from 'zod';
import { gather, orderDescending, sequence, sum, tally } from '../../core/columns.ts';
import type { Adjacency } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { localMoving, refine, type Search, type Watcher } from './community-moves.ts';
import { contract, type Level, toLevel } from './level.ts';
import { type Partition, renumber } from './parts.ts';

export const communitySettings = z.object({
  method: z.enum(['leiden', 'louvain']).default('leiden').meta({
    title: 'Method',
    description: 'Leiden finds better communities, each in one piece. Louvain is quicker.',
  }),
  resolution: z.number().positive().max(1000).default(1).meta({
    title: 'Resolution',
    description: 'Above 1 gives more and smaller communities; below 1, fewer and larger.',
  }),
  tries: z.int().min(1).max(1000).optional().meta({
    title: 'Tries',
    description: 'Searches from scratch, of which the best is kept. Small networks get more.',
  }),
});

export type CommunitySettings = z.output<typeof communitySettings>;

export interface Communities extends Partition {
  /** Q = Σ_c (links inside c) / m − (strength of c / 2m)², whatever the resolution. */
  modularity: number;
  /** The graph of the communities, which are numbered from the largest. */
  between: Level;
}

/** Leiden starts again from its own result until a pass adds less modularity than this. */
const LEAST_PROGRESS = 1e-4;
/** The links that all tries together may have, and the most tries. */
const LINK_BUDGET = 3e6;
const MOST_TRIES = 10;

/** Moves nodes, merges them, and moves the merged nodes, until nothing merges. Returns the gain. */
async function pass(first: Level, labels: Uint32Array, refines: boolean, search: Search): Promise<number> {
  let level: Level = first;
  let community: Uint32Array = labels.slice();
  let groupOf: Uint32Array = sequence(labels.length);
  for (let gain = 0; ;) {
    search.watcher?.onLevel(groupOf, community);
    gain += await localMoving(level, community, search);
    const whole = renumber(community);
    const pieces = refines && whole.count < community.length ? await refine(level, community, search) : whole;
    if (pieces.count === community.length) {
      // Each node of this level is in one piece, so it can be a community.
      labels.set(groupOf);
      return gain;
    }
    const merged = new Uint32Array(pieces.count);
    for (let node = 0; node < community.length; node++) merged[pieces.partOf[node]!] = community[node]!;
    level = await contract(level, pieces, search.job);
    community = merged;
    groupOf = gather(pieces.partOf, groupOf);
  }
}

/** Numbers the communities from the largest. */
function bySize({ partOf, count }: Partition): Partition {
  const numbers = new Uint32Array(count);
  orderDescending(tally(partOf, count)).forEach((part, place) => (numbers[part] = place));
  return { partOf: gather(numbers, partOf), count };
}

/** The best of several searches. Unless their number is set, they end once three agree on the best. */
async function bestLabels(
  level: Level,
  { method, resolution, tries: wanted }: CommunitySettings,
  random: Random,
  job: Job,
  watcher?: Watcher,
) {
  const total = sum(level.strength) || 1;
  const search = { penalty: resolution / total, random, job, watcher };
  const refines = method === 'leiden';
  const affordable = Math.min(MOST_TRIES, Math.max(1, Math.floor(LINK_BUDGET / level.columns.length)));
  const tries = wanted ?? (refines ? affordable : 1);
  let best = { labels: sequence(0), gain: -1 };
  for (let attempt = 0, agreeing = 0; attempt < tries && (wanted || agreeing < 3); attempt++) {
    const labels = sequence(level.strength.length);
    let gain = 0;
    for (let passes = 0; ; passes++) {
      job.onProgress?.({ stage: 'communities', fraction: (attempt + 1 - 0.6 ** passes) / tries });
      // Leiden's first pass does not refine: that takes half the time, and later passes mend what it merges wrongly.
      const added = (2 * (await pass(level, labels, passes > 0, search))) / total;
      gain += added;
      if (!refines || (passes > 0 && added < LEAST_PROGRESS)) break;
    }
    if (Math.abs(gain - best.gain) < 2 * LEAST_PROGRESS) agreeing++;
    else if (gain > best.gain) agreeing = 1;
    if (gain > best.gain) best = { labels, gain };
  }
  return best.labels;
}

/**
 * Q = Σ_c (links inside c) / m − resolution · (strength of c / 2m)², from the graph of the communities. The resolution
 * is that of Reichardt and Bornholdt (2006).
 */
export function modularityOf(between: Level, resolution = 1): number {
  const total = sum(between.strength);
  const expected = sum(between.strength.map((strength) => (strength / total) ** 2));
  return total > 0 ? 1 - sum(between.weights!) / total - resolution * expected : 0;
}

/**
 * Divides an undirected graph so as to maximise modularity (Newman and Girvan 2004), by the Louvain method (Blondel et
 * al. 2008) or the Leiden method (Traag, Waltman and van Eck 2019).
 */
export async function findCommunities(
  links: Adjacency,
  settings: CommunitySettings,
  seed: number,
  job: Job,
  watcher?: Watcher,
) {
  const level = toLevel(links);
  const partition = bySize(renumber(await bestLabels(level, settings, new Random(seed, 'communities'), job, watcher)));
  const between = await contract(level, partition, job);
  return { ...partition, modularity: modularityOf(between), between } satisfies Communities;
}
