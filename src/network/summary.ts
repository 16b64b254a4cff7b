import type { Residual } from '../algorithms/graph/krylov.ts';
import { WeightsByLabel } from '../algorithms/graph/level.ts';
import { shortest, tally, topOf } from '../core/columns.ts';
import { rowOf, toPattern } from '../core/csr.ts';
import { edgesOf } from '../core/graph.ts';
import { type Analysis, leadingValues } from './analysis.ts';
import { describeShape, type Lead } from './diagnosis.ts';
import type { Shape } from './shape.ts';

export interface RankedNode {
  id: string;
  label?: string;
  score: number;
}

export interface Ranking {
  id: string;
  label: string;
  about: string;
  note?: string;
  isEstimate?: boolean;
  residuals?: Residual[];
  /** Highest first. Empty if the graph has no answer, and then `note` says why. */
  top: RankedNode[];
}

export interface Group {
  /** From 1, the largest. */
  community: number;
  /** The user's, or else made of its leading members. */
  name: string;
  size: number;
  leaders: RankedNode[];
  /** Edges with both ends in it, and with one. */
  inside: number;
  outside: number;
  /** The communities with which it shares most edges. */
  links: { community: number; name: string; edges: number }[];
}

/** An analysis as plain data, of a size that does not grow with the graph. */
export interface NetworkSummary {
  nodes: number;
  edges: number;
  directed: boolean;
  weighted: boolean;
  shape: Shape;
  findings: string[];
  lead?: Lead;
  rankings: Ranking[];
  communities?: number;
  modularity?: number;
  /** The largest communities. */
  groups?: Group[];
  settings: Record<string, unknown>;
  seed: number;
}

const LEADERS = 5;
const LINKED_GROUPS = 5;

function ranked(
  { content: { nodes, labels } }: Analysis,
  values: ArrayLike<number>,
  count: number,
  among?: Uint32Array,
) {
  return topOf(values, count, among).map((node) => ({
    id: nodes.ids[node]!,
    label: labels[node],
    score: shortest(values[node]!),
  }));
}

/** The communities that have a node here, from the largest down. */
export function* describeGroups(analysis: Analysis, names: string[]): Generator<Group> {
  const { partOf, count } = analysis.communities!;
  const { directed, outgoing, incoming } = analysis.graph;
  const members = toPattern(count, partOf);
  const values = leadingValues(analysis);
  const met = new WeightsByLabel(count);
  const ways = (directed ? [outgoing, incoming] : [outgoing]).map(({ start, columns }) => ({ start, columns }));
  for (let group = 0; group < count; group++) {
    const own = rowOf(members, group);
    if (own.length === 0) continue;
    for (const links of ways) for (const node of own) met.addLinks(links, node, partOf);
    const others = met.labels
      .subarray(0, met.count)
      .filter((other) => other !== group)
      .sort();
    yield {
      community: group + 1,
      name: names[group]!,
      size: own.length,
      leaders: ranked(analysis, values, LEADERS, own),
      inside: met.weight[group]! / 2,
      outside: others.reduce((total, other) => total + met.weight[other]!, 0),
      links: topOf(met.weight, LINKED_GROUPS, others).map((other) => ({
        community: other + 1,
        name: names[other]!,
        edges: met.weight[other]!,
      })),
    };
    met.clear();
  }
}

export function summarizeNetwork(analysis: Analysis, names: string[], top: number, mostGroups = top): NetworkSummary {
  const { content, shape, lead, scores, communities, plan } = analysis;
  const groups: Group[] = [];
  for (const group of communities ? describeGroups(analysis, names) : []) if (groups.push(group) === mostGroups) break;
  return {
    nodes: content.graph.nodes,
    edges: edgesOf(content.graph),
    directed: content.graph.directed,
    weighted: !!content.graph.outgoing.weights,
    shape,
    findings: describeShape(analysis),
    lead,
    rankings: scores.map(({ values, ...about }) => ({ ...about, top: values ? ranked(analysis, values, top) : [] })),
    communities: communities && tally(communities.partOf, communities.count).filter(Boolean).length,
    modularity: communities?.modularity,
    groups: communities && groups,
    settings: plan.settings,
    seed: plan.seed,
  };
}
