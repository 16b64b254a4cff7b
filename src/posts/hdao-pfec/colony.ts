import { rowCount, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { NONE, sum } from '../../core/columns.ts';
import { transpose } from '../../core/graph.ts';
import { checkpoint } from '../../core/job.ts';
import { shared } from '../../core/shared.ts';
import { reporter, type Tools } from '../context.ts';
import { TOUR_STEPS, type Tours } from './ants.ts';

export const USUAL_ROUNDS = 5;
const ANTS_PER_SHARD = 8000;
/** Unbounded pheromone soon runs along a few tight cycles, and says nothing of the rest. */
export const LEAST_PHEROMONE = 0.2;
export const MOST_PHEROMONE = 5;
/** Similarity fades with time towards this share of itself, and halves its distance to that over a tenth of the posts' span. */
const LASTING_SHARE = 0.5;
const HALF_LIVES_PER_SPAN = 10;

/** An ant takes a link with probability ∝ τ^α · η^β, and the share `evaporation` of τ is renewed each round. */
export interface Habits {
  alpha: number;
  beta: number;
  evaporation: number;
}

export const HABITS: Habits = { alpha: 1, beta: 2, evaporation: 0.3 };

export interface Colony extends Habits {
  /** Lets a lesson follow the rounds. `laid` is each link's deposits, and `pheromone` is overwritten in the next round. */
  onTours?(tours: Tours): void;
  onRound?(pheromone: Float32Array, laid: Float32Array, meanLaid: number): void;
}

/** A general power is many times slower than the usual two. */
const raise = (base: number, power: number) => (power === 1 ? base : power === 2 ? base * base : base ** power);

export const appealOf = (pheromone: number, heuristic: number, { alpha, beta }: Habits) =>
  raise(pheromone, alpha) * raise(heuristic, beta);

/**
 * S(T): the links, faded by how far apart in time their posts are. The Hessian of the cost
 * f(a, T) = ½ · Σ S_ij(T) · (a_i − a_j)² is the Laplacian of S(T), so these are its off-diagonal entries, negated.
 */
export function fadeByTime(links: WeightedRows, times?: Float64Array): WeightedRows {
  const known = times?.filter((time) => !Number.isNaN(time)).sort();
  const halfLife = known?.length
    ? (known[Math.floor(0.95 * known.length)]! - known[Math.floor(0.05 * known.length)]!) / HALF_LIVES_PER_SPAN
    : 0;
  if (!times || !(halfLife > 0)) return links;
  const weights = links.weights.slice();
  for (let post = 0; post < times.length; post++) {
    for (let at = links.start[post]!; at < links.start[post + 1]!; at++) {
      const apart = Math.abs(times[post]! - times[links.columns[at]!]!) / halfLife || 0;
      weights[at]! *= LASTING_SHARE + (1 - LASTING_SHARE) * Math.exp(-Math.LN2 * apart);
    }
  }
  return { ...links, weights };
}

/**
 * The ant colony. Each round, an ant from every post walks with probability ∝ τ^α · η^β, where η is the
 * link's weight; the shards' deposits are added up, and τ evaporates. Returns the links weighted by τ · η.
 */
export async function layPheromone(
  links: WeightedRows,
  given: WeightedRows,
  terms: number,
  rounds: number,
  { map, seed, job }: Tools,
  colony: Colony = HABITS,
): Promise<WeightedRows> {
  const { evaporation } = colony;
  const heuristic = links.weights;
  const pheromone = new Float32Array(heuristic.length).fill(1);
  const appeal = shared({ ...links, weights: heuristic.slice() });
  const vectors = shared(given);
  for (let round = 0; round < rounds; round++) {
    await checkpoint(job);
    for (let at = 0; at < pheromone.length; at++) appeal.weights[at] = appealOf(pheromone[at]!, heuristic[at]!, colony);
    const laid = new Float32Array(pheromone.length);
    const input = (first: number, end: number) => ({ appeal, vectors, terms, first, end, seed, round });
    const onProgress = reporter(job, 'ants', round / rounds, (round + 1) / rounds);
    for await (const tours of map(
      'walk',
      { count: rowCount(links), length: ANTS_PER_SHARD, input, shares: true, onProgress },
      job,
    )) {
      colony.onTours?.(tours);
      tours.links.forEach(
        (link, step) => link === NONE || (laid[link]! += tours.deposits[Math.floor(step / TOUR_STEPS)]!),
      );
    }
    const mean = sum(laid) / laid.length || 1;
    for (let at = 0; at < laid.length; at++) {
      pheromone[at] = Math.min(
        MOST_PHEROMONE,
        Math.max(LEAST_PHEROMONE, (1 - evaporation) * pheromone[at]! + (evaporation * laid[at]!) / mean),
      );
    }
    colony.onRound?.(pheromone, laid, mean);
  }
  await checkpoint(job);
  // The pattern is symmetric, so its transpose lists the way back of each link in the same place.
  const back = transpose({ ...links, weights: pheromone }).weights!;
  await checkpoint(job);
  return { ...links, weights: heuristic.map((weight, at) => (weight * (pheromone[at]! + back[at]!)) / 2) };
}
