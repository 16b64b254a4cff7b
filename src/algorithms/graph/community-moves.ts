import { gather, sequence } from '../../core/columns.ts';
import { toPattern } from '../../core/csr.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Random } from '../../core/random.ts';
import { type Level, WeightsByLabel } from './level.ts';
import { type Partition, renumber } from './parts.ts';

/** A node of strength s gains (its links to c) − `penalty` · s · (the strength of c) by joining community c. */
export interface Search {
  /** The resolution over twice the total weight, γ / 2m. */
  penalty: number;
  random: Random;
  job: Job;
  watcher?: Watcher;
}

/** A node's choice. By community: the weight of its links there, and the strength there without it. */
export interface Visit {
  node: number;
  strength: number;
  from: number;
  to: number;
  met: WeightsByLabel;
  totals: Float64Array;
}

/** Lets a lesson follow a search. What it is handed is overwritten later. */
export interface Watcher {
  /** `groupOf` gives the node of this level that stands for each node of the graph. */
  onLevel(groupOf: Uint32Array, community: Uint32Array): void;
  onVisit(visit: Visit): void;
}

/** A gain below this share of a node's strength may be rounding, on which two nodes could swap for ever. */
const LEAST_GAIN = 1e-9;

function totalsOf({ strength }: Level, community: Uint32Array): Float64Array {
  const totals = new Float64Array(community.length);
  for (let node = 0; node < community.length; node++) totals[community[node]!]! += strength[node]!;
  return totals;
}

/** A large graph is shuffled in runs of neighbouring nodes, whose links lie side by side in memory. */
const MOST_RUNS = 1 << 13;

function visitingOrder(nodes: number, random: Random): Uint32Array {
  const length = Math.ceil(nodes / MOST_RUNS);
  const order = new Uint32Array(nodes);
  let turn = 0;
  for (const run of random.permutation(Math.ceil(nodes / length))) {
    for (let node = run * length; node < Math.min(nodes, (run + 1) * length); node++) order[turn++] = node;
  }
  return order;
}

/**
 * Moves each node to the community that gains most, in place, and returns the total gain.
 * After the first round, only the neighbours of a node that moved are looked at again (Leiden's fast local moving).
 */
export async function localMoving(level: Level, community: Uint32Array, search: Search): Promise<number> {
  const { penalty, random, job, watcher } = search;
  const { start, columns, strength } = level;
  const nodes = community.length;
  const totals = totalsOf(level, community);
  const sizes = new Uint32Array(nodes);
  for (let node = 0; node < nodes; node++) sizes[community[node]!]!++;
  const vacant = Array.from(sequence(nodes).filter((label) => sizes[label] === 0));
  const met = new WeightsByLabel(nodes);
  const isQueued = new Uint8Array(nodes).fill(1);
  const order = visitingOrder(nodes, random);
  let round = order.slice();
  let nextRound = new Uint32Array(nodes);
  let queued = nodes;
  let gained = 0;

  function visit(turn: number): void {
    const node = round[turn]!;
    const from = community[node]!;
    const own = strength[node]!;
    const { weight, labels } = met;
    isQueued[node] = 0;
    met.addLinks(level, node, community);
    totals[from]! -= own;
    const staying = weight[from]! - penalty * own * totals[from]!;
    let to = from;
    let best = staying + LEAST_GAIN * own;
    for (let at = 0; at < met.count; at++) {
      const gain = weight[labels[at]!]! - penalty * own * totals[labels[at]!]!;
      if (gain <= best) continue;
      best = gain;
      to = labels[at]!;
    }
    if (best < 0 && sizes[from]! > 1) {
      to = vacant.pop()!;
      best = 0;
    }
    watcher?.onVisit({ node, strength: own, from, to, met, totals });
    met.clear();
    totals[to]! += own;
    if (to === from) return;

    gained += best - staying;
    community[node] = to;
    sizes[to]!++;
    if (--sizes[from]! === 0) vacant.push(from);
    for (let at = start[node]!, end = start[node + 1]!; at < end; at++) {
      const other = columns[at]!;
      if (isQueued[other] || community[other] === to) continue;
      isQueued[other] = 1;
      nextRound[queued++] = other;
    }
  }

  while (queued > 0) {
    const turns = queued;
    queued = 0;
    await inTurns(turns, job, visit);
    [round, nextRound] = [nextRound, round];
    if (queued > nodes / 16) round.set(order.filter((node) => isQueued[node]));
  }
  return gained;
}

/**
 * Leiden's refinement (Traag, Waltman and van Eck 2019), greedy where theirs is random: within each community, single
 * nodes join the piece that gains most. A piece grows only along links, so it is connected, and the next level can move
 * it out of a community that it does not suit.
 */
export async function refine(
  level: Level,
  community: Uint32Array,
  { penalty, random, job }: Search,
): Promise<Partition> {
  const { strength } = level;
  const nodes = community.length;
  const piece = sequence(nodes);
  const totals = strength.slice();
  const isAlone = new Uint8Array(nodes).fill(1);
  const met = new WeightsByLabel(nodes);
  const order = visitingOrder(nodes, random);
  await inTurns(nodes, job, (turn) => {
    const node = order[turn]!;
    if (!isAlone[node]) return;
    const { weight, labels } = met;
    met.addLinks(level, node, piece);
    let to = node;
    let best = 0;
    for (let at = 0; at < met.count; at++) {
      // A piece bears the number of its first member.
      const label = labels[at]!;
      if (community[label] !== community[node]) continue;
      const gain = weight[label]! - penalty * strength[node]! * totals[label]!;
      if (gain <= best) continue;
      best = gain;
      to = label;
    }
    met.clear();
    if (to === node) return;
    piece[node] = to;
    totals[to]! += strength[node]!;
    isAlone[to] = 0;
  });
  // Numbered by community, the pieces that are linked lie close together on the next level.
  const byCommunity = toPattern(nodes, community).columns;
  const { partOf, count } = renumber(gather(piece, byCommunity));
  for (let at = 0; at < nodes; at++) piece[byCommunity[at]!] = partOf[at]!;
  return { partOf: piece, count };
}
