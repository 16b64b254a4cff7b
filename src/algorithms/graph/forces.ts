import type { Kernels } from '../../compute/kernels.ts';
import { moveNodes } from '../../compute/kernels/move-nodes.ts';
import { sum } from '../../core/columns.ts';
import { type Adjacency, degreeOf, nodesOf } from '../../core/graph.ts';
import type { Random } from '../../core/random.ts';

export interface Positions {
  x: Float32Array;
  y: Float32Array;
}

export interface System {
  links: Adjacency;
  /** How hard the link at `columns[at]` pulls its node, for each unit of length and of the node's mass. */
  pull(node: number, at: number): number;
  mass: Float64Array;
  gravity: number;
}

const MOST_SPRINGS = 48;
/** Pairs of nodes that repel, over all steps. Within it, every node feels every other. */
const PAIR_BUDGET = 6e8;
const FEWEST_BLOCKS = 16;

const blocksFor = (nodes: number, steps: number) =>
  Math.min(Math.ceil(nodes / 4), Math.max(FEWEST_BLOCKS, Math.floor(PAIR_BUDGET / (4 * nodes * steps))));

export function settlingSeconds(links: Adjacency, steps: number): number {
  const nodes = nodesOf(links);
  return 7e-10 * steps * (nodes * blocksFor(nodes, steps) + Math.min(links.columns.length, MOST_SPRINGS * nodes));
}

/** Where a body's x is. Its y and its mass are 4 and 8 places on. */
const offsetOf = (body: number) => 16 * (body >> 2) + (body & 3);

function uploadSprings(k: Kernels, { links, pull }: System, order: Uint32Array) {
  const bodyOf = new Uint32Array(order.length);
  order.forEach((node, body) => (bodyOf[node] = body));
  const start = new Uint32Array(order.length + 1);
  order.forEach((node, body) => (start[body + 1] = start[body]! + degreeOf(links, node)));
  const columns = new Uint32Array(links.columns.length);
  const pulls = new Float32Array(links.columns.length);
  for (let node = 0; node < order.length; node++) {
    for (let at = links.start[node]!, to = start[bodyOf[node]!]!; at < links.start[node + 1]!; at++, to++) {
      columns[to] = bodyOf[links.columns[at]!]!;
      pulls[to] = pull(node, at);
    }
  }
  return { start: k.upload(start), columns: k.upload(columns), pulls: k.upload(pulls) };
}

/** Lets springs, repulsion and gravity move the nodes from `from` until they settle. */
export async function settle(
  k: Kernels,
  system: System,
  from: Positions,
  { steps, random, onStep }: { steps: number; random: Random; onStep?: (fraction: number) => void },
): Promise<Positions> {
  const nodes = system.mass.length;
  // In random order, any run of bodies is a fair sample of them all.
  const order = random.permutation(nodes);
  const allBlocks = Math.ceil(nodes / 4);
  const total = sum(system.mass);
  const packed = new Float32Array(16 * allBlocks);
  order.forEach((node, body) => {
    packed[offsetOf(body)] = from.x[node]!;
    packed[offsetOf(body) + 4] = from.y[node]!;
    packed[offsetOf(body) + 8] = system.mass[node]! / total;
  });
  const springs = uploadSprings(k, system, order);
  const blocks = blocksFor(nodes, steps);
  const fixed = { springs: MOST_SPRINGS, blocks, gravity: system.gravity, softening: 0.02 / nodes };
  let bodies = k.upload(packed);
  let next = k.upload(packed);
  for (let round = 0; round < steps; round++) {
    // Short last steps average away the noise of sampling.
    const temperature = 1 - round / steps;
    const pace = {
      rate: 0.02 + 0.6 * temperature,
      momentum: 0.75 * Math.min(1, 2 * temperature),
      longestMove: 0.003 + 0.3 * temperature ** 2,
    };
    await moveNodes(k, springs, bodies, next, { ...fixed, ...pace, round });
    [bodies, next] = [next, bodies];
    onStep?.(round / steps);
  }
  const settled = new Float32Array(await k.read(bodies));
  const x = new Float32Array(nodes);
  const y = new Float32Array(nodes);
  order.forEach((node, body) => {
    x[node] = settled[offsetOf(body)]!;
    y[node] = settled[offsetOf(body) + 4]!;
  });
  return { x, y };
}
