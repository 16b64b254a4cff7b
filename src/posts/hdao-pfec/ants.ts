import { TermProbe, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { NONE } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';

export const TOUR_STEPS = 5;
/** A tour that never strays still costs this much, so that no deposit is endless. */
const LEAST_COST = 0.2;

export interface WalkTask {
  /** The links between posts. Their weights are τ^α · η^β. */
  appeal: WeightedRows;
  /** The posts as unit vectors of `terms` terms. */
  vectors: WeightedRows;
  terms: number;
  /** One ant starts from each of these posts. */
  first: number;
  end: number;
  seed: number;
  round: number;
}

/** `TOUR_STEPS` places in `links` for each ant, ending in `NONE` if it got stuck, and what it leaves on each link. */
export interface Tours {
  links: Uint32Array;
  deposits: Float32Array;
}

/** A link drawn in proportion to its appeal, other than the one back. */
function chooseLink({ start, columns, weights }: WeightedRows, post: number, cameFrom: number, draw: number): number {
  let total = 0;
  for (let at = start[post]!; at < start[post + 1]!; at++) if (columns[at] !== cameFrom) total += weights[at]!;
  for (let at = start[post]!, left = draw * total; total > 0 && at < start[post + 1]!; at++) {
    if (columns[at] !== cameFrom && (left -= weights[at]!) <= 0) return at;
  }
  return NONE;
}

/** The map step of the ant colony. A tour's cost C is how far it strays from its first post on average; it deposits 1 / C. */
export function walkAnts({ appeal, vectors, terms, first, end, seed, round }: WalkTask): Tours {
  const random = new Random(seed, `ants ${round} ${first}`);
  const links = new Uint32Array((end - first) * TOUR_STEPS).fill(NONE);
  const deposits = new Float32Array(end - first);
  const home = new TermProbe(terms);
  for (let ant = first; ant < end; ant++) {
    home.load(vectors, ant);
    let post = ant;
    let cameFrom = NONE;
    let likeness = 0;
    let steps = 0;
    for (
      let link;
      steps < TOUR_STEPS && (link = chooseLink(appeal, post, cameFrom, random.uniform())) !== NONE;
      steps++
    ) {
      links[(ant - first) * TOUR_STEPS + steps] = link;
      cameFrom = post;
      post = appeal.columns[link]!;
      likeness += home.dot(vectors, post);
    }
    deposits[ant - first] = 1 / Math.max(LEAST_COST, 1 - likeness / (steps || 1));
  }
  return { links, deposits };
}
