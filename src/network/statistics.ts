import { z } from 'zod';
import { rewire } from '../algorithms/graph/rewire.ts';
import { countTriangles } from '../algorithms/graph/triangles.ts';
import type { Compute } from '../compute/compute.ts';
import { largest, largestAt, sequence, sum, tally } from '../core/columns.ts';
import type { Pattern } from '../core/csr.ts';
import { degreeOf, type Graph } from '../core/graph.ts';
import type { Job } from '../core/job.ts';
import { Random } from '../core/random.ts';
import { cautionsOf, pathSettings, Searches } from './measures/searches.ts';
import { prepare, type Prepared } from './shape.ts';

export const statisticsSettings = z.object({
  rewirings: z.int().min(0).max(1000).optional().meta({
    title: 'Random networks',
    description: 'How many random networks with the same degrees the statistics are compared with. Up to 20 by size.',
  }),
});

/** Those that a random network with the same degrees need not share. One that has no value is absent. */
export interface Structure {
  /** Taking no notice of direction, and the nodes in the largest. */
  components: number;
  largestComponent: number;
  /** Over the pairs in the largest component that a path joins. */
  diameter?: number;
  meanPathLength?: number;
  /** These three take no notice of direction or weights. */
  triangles: number;
  transitivity: number;
  meanClustering: number;
  /** Of a directed network: the share of links that are returned, and the groups in which all reach each other. */
  reciprocity?: number;
  strongComponents?: number;
  degreeAssortativity?: number;
}

export interface Statistics extends Structure {
  nodes: number;
  edges: number;
  density: number;
  meanDegree: number;
  /** How many nodes have each degree, from the lowest. In a directed network it is links in plus links out. */
  degrees: { degree: number; nodes: number }[];
  /** The statistics that are estimates. */
  estimated: (keyof Structure)[];
  /** How paths were measured. */
  note?: string;
  /** The means over random networks with the same degrees. They have no weights, so no paths that need those. */
  random?: Structure & { networks: number };
}

interface Plan {
  settings: z.output<typeof statisticsSettings> & z.output<typeof pathSettings>;
  seed: number;
}

/** The links that all random networks together may have, and the most that one is made for unasked. */
const REWIRED_LINKS = 5e4;
const MOST_REWIRED_LINKS = 4e5;
const MOST_REWIRINGS = 20;
/** A random network's paths differ little from one starting node to the next. */
const RANDOM_SAMPLES = 1024;

/** Pearson's correlation over the links, of the source's links out with the target's links in (Newman 2002). */
function degreeAssortativity({ nodes, outgoing, incoming }: Graph): number | undefined {
  const links = outgoing.columns.length;
  const deviations = (way: Pattern) => {
    const degrees = Float64Array.from({ length: nodes }, (_, node) => degreeOf(way, node));
    const mean = sum(degrees.map((degree) => degree ** 2)) / links;
    return { of: degrees.map((degree) => degree - mean), squares: sum(degrees.map((own) => own * (own - mean) ** 2)) };
  };
  const from = deviations(outgoing);
  const to = deviations(incoming);
  let products = 0;
  for (let node = 0; node < nodes; node++) {
    for (let at = outgoing.start[node]!; at < outgoing.start[node + 1]!; at++)
      products += from.of[node]! * to.of[outgoing.columns[at]!]!;
  }
  return from.squares > 0 && to.squares > 0 ? products / Math.sqrt(from.squares * to.squares) : undefined;
}

async function pathLengths({ parts }: Prepared, searches: Searches) {
  const { reached, total, farthest } = (await searches.distances()).found;
  const main = largestAt(tally(parts.partOf, parts.count));
  const inMain = (values: Float64Array) => values.filter((_, node) => parts.partOf[node] === main);
  const pairs = sum(inMain(reached));
  return pairs > 0 ? { diameter: largest(inMain(farthest)), meanPathLength: sum(inMain(total)) / pairs } : {};
}

async function structureOf(prepared: Prepared, searches: Searches | undefined, job: Job): Promise<Structure> {
  const { graph, shape, loops } = prepared;
  const { triangles, transitivity, local } = await countTriangles(graph.either, job);
  const returned = 2 * shape.edges - graph.either.columns.length;
  return {
    components: shape.parts,
    largestComponent: shape.largestPart,
    ...(searches && (await pathLengths(prepared, searches))),
    triangles,
    transitivity,
    meanClustering: sum(local) / graph.nodes,
    ...(graph.directed && shape.edges > 0 && { reciprocity: returned / shape.edges, strongComponents: loops.count }),
    degreeAssortativity: degreeAssortativity(graph),
  };
}

async function randomStructure(compute: Compute, prepared: Prepared, { settings, seed }: Plan, job: Job) {
  const { edges } = prepared.shape;
  const usual = edges > MOST_REWIRED_LINKS ? 0 : Math.min(MOST_REWIRINGS, Math.ceil(REWIRED_LINKS / edges));
  const networks = settings.rewirings ?? usual;
  if (networks === 0 || edges < 2) return undefined;
  const random = new Random(seed, 'rewiring');
  const drawn: Structure[] = [];
  while (drawn.length < networks) {
    const other = prepare(await rewire(prepared.graph, random, job));
    const searches = new Searches(compute, other, { settings: { samples: RANDOM_SAMPLES }, seed }, job);
    drawn.push(await structureOf(other, prepared.lengths ? undefined : searches, job));
  }
  const means = (Object.keys(drawn[0]!) as (keyof Structure)[]).flatMap((key) => {
    const values = drawn.flatMap((structure) => structure[key] ?? []);
    return values.length > 0 ? [[key, sum(values) / values.length]] : [];
  });
  return { ...(Object.fromEntries(means) as Structure), networks };
}

/** The figures that describe a network as a whole. */
export async function describeNetwork(compute: Compute, prepared: Prepared, plan: Plan, job: Job): Promise<Statistics> {
  const searches = new Searches(compute, prepared, plan, job);
  const { nodes, directed, outgoing, incoming } = prepared.graph;
  const { edges } = prepared.shape;
  const degrees = sequence(nodes).map((node) => degreeOf(outgoing, node) + (directed ? degreeOf(incoming, node) : 0));
  const counts = tally(degrees, largest(degrees) + 1);
  const { note, isEstimate } = cautionsOf(await searches.distances(), searches);
  return {
    nodes,
    edges,
    density: outgoing.columns.length / (nodes * (nodes - 1) || 1),
    meanDegree: (2 * edges) / nodes,
    ...(await structureOf(prepared, searches, job)),
    degrees: Array.from(counts, (count, degree) => ({ degree, nodes: count })).filter((entry) => entry.nodes > 0),
    estimated: isEstimate ? ['diameter', 'meanPathLength'] : [],
    note,
    random: await randomStructure(compute, prepared, plan, job),
  };
}
