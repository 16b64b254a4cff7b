import { gather, NONE, passing, sum, tally } from '../core/columns.ts';
import type { Analysis } from './analysis.ts';

/** The nodes that have one value of a column. The value is empty for those that have none. */
export interface Members {
  value: string;
  nodes: Uint32Array;
}

export interface ComparedGroup {
  value: string;
  /** Its nodes. */
  count: number;
  /** By a column of the links: its rows. Its nodes are then those that they join. */
  links?: number;
  /** Of the links from its nodes to a node with a value: the share that stay inside it, and what chance would give. */
  homophily?: number;
  expected?: number;
  /** The mean of each score. */
  scores: Record<string, number>;
}

export interface Comparison {
  by: ComparedGroup[];
  /** Newman's (2003): 1 if links only join equal values, 0 if they take no notice of them, and less if they avoid them. */
  assortativity?: number;
  /** The links from each of the first groups to each. Without direction, it is symmetric. */
  mixing?: { values: string[]; links: number[][] };
  /** With the communities: normalized mutual information, and the adjusted Rand index. */
  agreement?: { nmi: number; ari: number };
}

const MOST_MIXED = 100;

/** Strehl and Ghosh's NMI, over the mean of the entropies, and Hubert and Arabie's ARI (1985). */
function agreementOf(a: Uint32Array, b: Uint32Array, sizeA: number, sizeB: number): Comparison['agreement'] {
  const joint = new Map<number, number>();
  a.forEach((own, at) => joint.set(own * sizeB + b[at]!, (joint.get(own * sizeB + b[at]!) ?? 0) + 1));
  const counts = [tally(a, sizeA), tally(b, sizeB), joint.values()].map((own) => Float64Array.from(own));
  const [entropyA, entropyB, entropy] = counts.map(
    (own) => -sum(own.map((count) => count && (count / a.length) * Math.log(count / a.length))),
  );
  const [pairsA, pairsB, pairs] = counts.map((own) => sum(own.map((count) => (count * (count - 1)) / 2)));
  const chance = (pairsA! * pairsB!) / ((a.length * (a.length - 1)) / 2 || 1);
  const most = (pairsA! + pairsB!) / 2;
  return {
    nmi: entropyA! + entropyB! > 0 ? Math.max(0, 2 - (2 * entropy!) / (entropyA! + entropyB!)) : 1,
    ari: most === chance ? 1 : (pairs! - chance) / (most - chance),
  };
}

/** Each link counts once whatever its weight, and without direction once from each end. */
function mix({ graph, communities }: Analysis, groups: Members[]) {
  const { start, columns } = graph.outgoing;
  const groupOf = new Uint32Array(graph.nodes).fill(NONE);
  groups.forEach(({ nodes }, group) => nodes.forEach((node) => (groupOf[node] = group)));
  const values = groups.slice(0, MOST_MIXED).map(({ value }) => value);
  const links = values.map(() => values.map(() => 0));
  const leaving = new Float64Array(groups.length);
  const arriving = new Float64Array(groups.length);
  const inside = new Float64Array(groups.length);
  const known = passing(graph.nodes, (node) => groupOf[node] !== NONE);
  for (const node of known) {
    for (let at = start[node]!, from = groupOf[node]!; at < start[node + 1]!; at++) {
      const to = groupOf[columns[at]!]!;
      if (to === NONE) continue;
      leaving[from]!++;
      arriving[to]!++;
      if (from === to) inside[from]!++;
      if (from < MOST_MIXED && to < MOST_MIXED) links[from]![to]! += from === to && !graph.directed ? 0.5 : 1;
    }
  }
  const total = sum(leaving);
  const chance = sum(leaving.map((own, group) => own * arriving[group]!)) / total ** 2;
  return {
    assortativity: chance < 1 ? (sum(inside) / total - chance) / (1 - chance) : undefined,
    mixing: { values, links },
    agreement:
      communities && known.length > 0
        ? agreementOf(gather(groupOf, known), gather(communities.partOf, known), groups.length, communities.count)
        : undefined,
    shares: groups.map((_, at) =>
      leaving[at] ? { homophily: inside[at]! / leaving[at], expected: arriving[at]! / total } : {},
    ),
  };
}

/** How groups of nodes differ, and whom they link to. Groups that overlap have only their scores compared. */
export function compareGroups(analysis: Analysis, groups: Members[], overlaps: boolean): Comparison {
  const valued = groups.filter(({ value }) => value !== '');
  const { shares, ...whole } = overlaps ? { shares: [] } : mix(analysis, valued);
  const meansOf = (nodes: Uint32Array) =>
    analysis.scores.flatMap(({ id, values }) => (values ? [[id, sum(gather(values, nodes)) / nodes.length]] : []));
  const by = [...valued, ...groups.filter(({ value }) => value === '')].map(({ value, nodes }, at) => ({
    value,
    count: nodes.length,
    ...shares[at],
    scores: Object.fromEntries(meansOf(nodes)),
  }));
  return { by, ...whole };
}
