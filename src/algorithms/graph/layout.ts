import type { Demand } from '../../compute/compute.ts';
import type { Kernels } from '../../compute/kernels.ts';
import { sum } from '../../core/columns.ts';
import { type Adjacency, degreeOf, strengths } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Communities } from './communities.ts';
import { type Positions, settle, settlingSeconds } from './forces.ts';
import { frame } from './frame.ts';
import type { Partition } from './parts.ts';

/** Links between communities pull this much less than links inside one, so that communities stand apart. */
const BRIDGE_PULL = 0.25;
const GRAVITY = 0.08;
/** Links times steps: a larger graph takes fewer steps. */
const STEP_BUDGET = 2e8;

const stepsFor = ({ start, columns }: Adjacency) =>
  Math.round(Math.min(300, Math.max(40, STEP_BUDGET / (columns.length + 16 * start.length))));

export const layoutDemand = (links: Adjacency): Demand => ({
  seconds: settlingSeconds(links, stepsFor(links)),
  waits: 4,
});

/** Each node at a random place in a disc. */
function scatter(nodes: number, random: Random, disc: (node: number) => [x: number, y: number, radius: number]) {
  const x = new Float32Array(nodes);
  const y = new Float32Array(nodes);
  for (let node = 0; node < nodes; node++) {
    const [centreX, centreY, radius] = disc(node);
    const distance = radius * Math.sqrt(random.uniform());
    const angle = 2 * Math.PI * random.uniform();
    x[node] = centreX + distance * Math.cos(angle);
    y[node] = centreY + distance * Math.sin(angle);
  }
  return { x, y };
}

/**
 * A force layout in the manner of ForceAtlas2 (Jacomy et al. 2014): links are springs, and nodes repel in proportion to
 * their links. The communities settle first, as single bodies. Their members start there, so that few steps untangle a
 * large graph.
 */
export async function layOut(
  k: Kernels,
  links: Adjacency,
  { communities, parts }: { communities: Communities; parts: Partition },
  seed: number,
  job: Job,
): Promise<Positions> {
  const random = new Random(seed, 'layout');
  const { partOf, count, between } = communities;
  const nodes = partOf.length;
  const mass = Float64Array.from(partOf, (_, node) => 1 + degreeOf(links, node));
  const groupMass = new Float64Array(count);
  mass.forEach((own, node) => (groupMass[partOf[node]!]! += own));

  const groups = {
    links: between,
    pull: (group: number, at: number) => (BRIDGE_PULL * between.weights![at]!) / between.strength[group]!,
    mass: groupMass,
    gravity: GRAVITY,
  };
  const anywhere = scatter(count, random, () => [0, 0, GRAVITY ** -0.5]);
  const centres = await settle(k, groups, anywhere, { steps: stepsFor(between), random });

  // Roots keep a few heavy links from deciding everything.
  const weights = links.weights?.map(Math.sqrt);
  const strength = strengths({ ...links, weights });
  const pull = (node: number, at: number) =>
    ((partOf[node] === partOf[links.columns[at]!] ? 1 : BRIDGE_PULL) *
      (weights ? weights[at]! : 1) *
      (1 - 1 / mass[node]!)) /
    strength[node]!;
  const total = sum(mass);
  const start = scatter(nodes, random, (node) => {
    const group = partOf[node]!;
    return [centres.x[group]!, centres.y[group]!, Math.sqrt(groupMass[group]! / total)];
  });
  const onStep = (fraction: number) => job.onProgress?.({ stage: 'layout', fraction });
  const system = { links, pull, mass, gravity: GRAVITY };
  return frame(await settle(k, system, start, { steps: stepsFor(links), random, onStep }), parts);
}
