import { type Pattern, rowOfEntries, rowStarts } from './csr.ts';

/** Each node's links. With no `weights`, every link weighs 1. */
export interface Adjacency extends Pattern {
  weights?: Float32Array;
}

/** A graph with no loops and no repeated links. Rows are in ascending order. */
export interface Graph {
  nodes: number;
  directed: boolean;
  /** Whom each node links to, who links to it, and either. In an undirected graph the three are one object. */
  outgoing: Adjacency;
  incoming: Adjacency;
  either: Adjacency;
}

export const nodesOf = ({ start }: Pattern) => start.length - 1;
export const degreeOf = ({ start }: Pattern, node: number) => start[node + 1]! - start[node]!;
export const edgesOf = ({ directed, outgoing }: Graph) => outgoing.columns.length / (directed ? 1 : 2);

export function undirectedGraph(either: Adjacency): Graph {
  return { nodes: nodesOf(either), directed: false, outgoing: either, incoming: either, either };
}

/** Groups links by the node that they leave, in any order and with any repeats. */
export function groupLinks(nodes: number, from: Uint32Array, to: Uint32Array, weight?: Float32Array): Adjacency {
  const start = rowStarts(from, nodes);
  const next = start.slice();
  const columns = new Uint32Array(from.length);
  const weights = weight && new Float32Array(from.length);
  for (let link = 0; link < from.length; link++) {
    const at = next[from[link]!]!++;
    columns[at] = to[link]!;
    if (weights) weights[at] = weight[link]!;
  }
  return { start, columns, weights };
}

/** The same links, grouped by the node that they reach. Its rows come out in ascending order. */
export function transpose(links: Adjacency, targets = nodesOf(links)): Adjacency {
  return groupLinks(targets, links.columns, rowOfEntries(links), links.weights);
}

/** Makes one link of each run of repeats in sorted rows, in place. Weights add up. */
export function mergeRepeats({ start, columns, weights }: Adjacency): Adjacency {
  let kept = 0;
  for (let node = 0, at = 0; node < start.length - 1; node++) {
    for (const end = start[node + 1]!; at < end; kept++) {
      const column = columns[at]!;
      let weight = 0;
      for (; at < end && columns[at] === column; at++) if (weights) weight += weights[at]!;
      columns[kept] = column;
      if (weights) weights[kept] = weight;
    }
    start[node + 1] = kept;
  }
  return { start, columns: columns.subarray(0, kept), weights: weights?.subarray(0, kept) };
}

/** The links of either of two adjacencies with sorted rows. A link of both is one link, and its weights add up. */
export function unite(a: Adjacency, b: Adjacency): Adjacency {
  const start = new Uint32Array(a.start.length);
  const columns = new Uint32Array(a.columns.length + b.columns.length);
  const weights = a.weights && new Float32Array(columns.length);
  const columnsA = a.columns;
  const columnsB = b.columns;
  const past = 2 ** 30;
  let kept = 0;
  for (let node = 0, atA = 0, atB = 0; node < start.length - 1; node++) {
    for (const endA = a.start[node + 1]!, endB = b.start[node + 1]!; atA < endA || atB < endB; kept++) {
      const nextA = atA < endA ? columnsA[atA]! : past;
      const nextB = atB < endB ? columnsB[atB]! : past;
      const takeA = +(nextA <= nextB);
      const takeB = +(nextB <= nextA);
      columns[kept] = nextB + takeA * (nextA - nextB);
      if (weights) weights[kept] = (takeA ? a.weights![atA]! : 0) + (takeB ? b.weights![atB]! : 0);
      atA += takeA;
      atB += takeB;
    }
    start[node + 1] = kept;
  }
  return { start, columns: columns.subarray(0, kept), weights: weights?.subarray(0, kept) };
}

/** The links for which `keep` holds. `at` is the link's place in `columns`. */
export function filterLinks({ start, columns, weights }: Adjacency, keep: (node: number, at: number) => boolean) {
  const kept = { start: new Uint32Array(start.length), columns: columns.slice(), weights: weights?.slice() };
  let count = 0;
  for (let node = 0; node < start.length - 1; node++) {
    for (let at = start[node]!; at < start[node + 1]!; at++) {
      if (!keep(node, at)) continue;
      if (weights) kept.weights![count] = weights[at]!;
      kept.columns[count++] = columns[at]!;
    }
    kept.start[node + 1] = count;
  }
  return { ...kept, columns: kept.columns.subarray(0, count), weights: kept.weights?.subarray(0, count) } as Adjacency;
}

/** The total weight of each node's links. */
export function strengths({ start, weights }: Adjacency): Float64Array {
  const totals = new Float64Array(start.length - 1);
  for (let node = 0; node < totals.length; node++) {
    if (!weights) totals[node] = start[node + 1]! - start[node]!;
    else for (let at = start[node]!; at < start[node + 1]!; at++) totals[node]! += weights[at]!;
  }
  return totals;
}

/** Each edge once: a directed one as it points, and an undirected one from its lower end. */
export function* edgeList({ directed, outgoing }: Graph): Generator<[source: number, target: number, weight?: number]> {
  const { start, columns, weights } = outgoing;
  for (let node = 0; node < start.length - 1; node++) {
    for (let at = start[node]!; at < start[node + 1]!; at++) {
      if (directed || node < columns[at]!) yield [node, columns[at]!, weights?.[at]];
    }
  }
}

/** The same edges, as columns. */
export function edgeEnds({ directed, outgoing }: Graph) {
  const once = filterLinks(outgoing, (node, at) => directed || node < outgoing.columns[at]!);
  return { source: rowOfEntries(once), target: once.columns, weight: once.weights };
}

export function withoutWeights({ nodes, directed, outgoing, incoming, either }: Graph): Graph {
  const bare = ({ start, columns }: Adjacency) => ({ start, columns });
  if (!directed) return undirectedGraph(bare(either));
  return { nodes, directed, outgoing: bare(outgoing), incoming: bare(incoming), either: bare(either) };
}
