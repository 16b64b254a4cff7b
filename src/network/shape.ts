import { connectedParts, type Partition, strongParts } from '../algorithms/graph/parts.ts';
import { largest, tally } from '../core/columns.ts';
import { type Adjacency, degreeOf, edgesOf, filterLinks, type Graph, undirectedGraph, unite } from '../core/graph.ts';

/** What kind of graph it is, as far as that decides which measures make sense. */
export interface Shape {
  /** Links of zero or negative weight, which no measure uses. The other fields are of the graph without them. */
  negative: number;
  edges: number;
  isolated: number;
  /** Connected parts, taking no notice of direction, and the nodes in the largest. */
  parts: number;
  largestPart: number;
  bipartite: boolean;
  /** The most nodes that can all reach each other along the links. 1 means that no path leads back to its start. */
  largestLoop: number;
  form?: 'star' | 'chain' | 'ring';
}

/** A graph as the measures take it: positive links only, the heaviest weighing about 1. */
export interface Prepared {
  graph: Graph;
  /** What a weight of 1 stands for in the file. */
  unit: number;
  parts: Partition;
  /** The strongly connected parts. In an undirected graph they are `parts`. */
  loops: Partition;
  shape: Shape;
  /** The length of each link of `graph.outgoing`, unless paths count their links. */
  lengths?: { name: string; values: Float64Array };
}

/** A weight this far below the heaviest is raised to it, so that its inverse fits in 32 bits. */
const LIGHTEST = 1e-30;

function usable(listed: Graph): { graph: Graph; unit: number } {
  const { weights } = listed.outgoing;
  if (!weights) return { graph: listed, unit: 1 };
  // Dividing by a power of two changes no digit.
  const unit = 2 ** Math.floor(Math.log2(Math.max(largest(weights), 0) || 1));
  function positive(links: Adjacency): Adjacency {
    const given = links.weights!;
    const scaled = new Float32Array(given.length);
    let arePositive = true;
    for (let at = 0; at < given.length; at++) {
      scaled[at] = Math.max(given[at]! / unit, LIGHTEST);
      if (given[at]! <= 0) arePositive = false;
    }
    const all = { ...links, weights: scaled };
    return arePositive ? all : filterLinks(all, (_, at) => given[at]! > 0);
  }
  const outgoing = positive(listed.outgoing);
  if (!listed.directed) return { graph: undirectedGraph(outgoing), unit };
  const incoming = positive(listed.incoming);
  return { graph: { ...listed, outgoing, incoming, either: unite(outgoing, incoming) }, unit };
}

function formOf(nodes: number, pairs: number, mostNeighbours: number): Shape['form'] {
  if (nodes > 3 && pairs === nodes - 1 && mostNeighbours === pairs) return 'star';
  if (nodes > 2 && mostNeighbours === 2) return pairs < nodes ? 'chain' : 'ring';
  return undefined;
}

export function prepare(listed: Graph): Prepared {
  const { graph, unit } = usable(listed);
  const { nodes, either } = graph;
  const { bipartite, ...parts } = connectedParts(either);
  const loops = graph.directed ? strongParts(graph.outgoing) : parts;
  let isolated = 0;
  let mostNeighbours = 0;
  for (let node = 0; node < nodes; node++) {
    isolated += +(degreeOf(either, node) === 0);
    mostNeighbours = Math.max(mostNeighbours, degreeOf(either, node));
  }
  const edges = edgesOf(graph);
  const shape = {
    negative: edgesOf(listed) - edges,
    edges,
    isolated,
    parts: parts.count,
    largestPart: largest(tally(parts.partOf, parts.count)),
    bipartite: bipartite && edges > 0,
    largestLoop: largest(tally(loops.partOf, loops.count)),
    form: parts.count === 1 ? formOf(nodes, either.columns.length / 2, mostNeighbours) : undefined,
  };
  return { graph, unit, parts, loops, shape };
}
