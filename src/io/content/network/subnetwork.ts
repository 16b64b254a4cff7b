import { concatenate, gather, NONE, where } from '../../../core/columns.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import {
  type Adjacency,
  edgeEnds,
  type Graph,
  groupLinks,
  mergeRepeats,
  transpose,
  undirectedGraph,
  unite,
} from '../../../core/graph.ts';
import { memoized } from '../../../core/memoized.ts';
import type { Attribute, LinkRows, NetworkContent, Nodes } from './model.ts';

const edgeRows = memoized((graph: Graph): LinkRows => edgeEnds(graph));

/** The rows that a filter on links chooses among: the file's own if they were kept, and otherwise the edges. */
export const linkRowsOf = ({ listed, graph }: NetworkContent) => listed ?? edgeRows(graph);

const gatherCells = (cells: Attribute['values'], rows: Uint32Array) => Array.from(rows, (row) => cells[row]);

const gatherAttributes = (attributes: Attribute[], rows: Uint32Array) =>
  attributes.map((attribute) => ({ ...attribute, values: gatherCells(attribute.values, rows) }));

export function gatherNodes({ nodes, labels, attributes, positions }: Nodes, kept: Uint32Array): Nodes {
  return {
    nodes: new Dictionary(Array.from(kept, (node) => nodes.ids[node]!)),
    labels: gatherCells(labels, kept),
    attributes: gatherAttributes(attributes, kept),
    positions: positions && { x: gather(positions.x, kept), y: gather(positions.y, kept) },
  };
}

export function gatherLinks<Rows extends LinkRows>(links: Rows, rows: Uint32Array): Rows {
  const { source, target, weight, lines, mutual, time, fields } = links;
  return {
    ...links,
    source: gather(source, rows),
    target: gather(target, rows),
    weight: weight && gather(weight, rows),
    lines: lines && gather(lines, rows),
    mutual: mutual && Uint8Array.from(rows, (row) => mutual[row]!),
    time: time && gather(time, rows),
    fields: fields && gatherAttributes(fields, rows),
  };
}

/** Merges rows as they were merged for `whole`. */
function graphOfRows(nodes: number, { source, target, weight, mutual, isMirrored }: LinkRows, whole: Graph): Graph {
  const { directed } = whole;
  const back = directed ? where(mutual ?? new Uint8Array(), 1) : undefined;
  const withWaysBack = <Values extends Uint32Array | Float32Array>(forth: Values, returned: Values) =>
    concatenate(forth, back ? gather(returned, back) : returned);
  const shares = whole.outgoing.weights && (weight ?? new Float32Array(source.length).fill(1));
  const weights = shares && withWaysBack(shares, shares);
  const grouped = groupLinks(nodes, withWaysBack(source, target), withWaysBack(target, source), weights);
  const incoming = mergeRepeats(transpose(grouped));
  if (isMirrored) incoming.weights = incoming.weights?.map((total) => total / 2);
  if (!directed) return undirectedGraph(incoming);
  const outgoing = transpose(incoming);
  return { nodes, directed, outgoing, incoming, either: unite(outgoing, incoming) };
}

/** All the links among some nodes. `placeOf` numbers those anew, in their order. */
function inducedLinks({ start, columns, weights }: Adjacency, nodes: Uint32Array, placeOf: Uint32Array): Adjacency {
  const starts = new Uint32Array(nodes.length + 1);
  const others = new Uint32Array(columns.length + 1);
  const own = weights && new Float32Array(columns.length + 1);
  let count = 0;
  for (let place = 0; place < nodes.length; place++) {
    for (let at = start[nodes[place]!]!, end = start[nodes[place]! + 1]!; at < end; at++) {
      if (own) own[count] = weights[at]!;
      count += +((others[count] = placeOf[columns[at]!]!) !== NONE);
    }
    starts[place + 1] = count;
  }
  return { start: starts, columns: others.subarray(0, count), weights: own?.subarray(0, count) };
}

function inducedGraph(
  { directed, outgoing, incoming, either }: Graph,
  nodes: Uint32Array,
  placeOf: Uint32Array,
): Graph {
  const among = (links: Adjacency) => inducedLinks(links, nodes, placeOf);
  if (!directed) return undirectedGraph(among(either));
  return { nodes: nodes.length, directed, outgoing: among(outgoing), incoming: among(incoming), either: among(either) };
}

function countAmong({ source, target }: LinkRows, placeOf: Uint32Array): number {
  let count = 0;
  for (let row = 0; row < source.length; row++)
    count += +(placeOf[source[row]!] !== NONE) & +(placeOf[target[row]!] !== NONE);
  return count;
}

/** Some of a network's nodes and some of its `linkRowsOf`, both in ascending order. The rows join only those nodes. */
export function subnetwork<Content extends NetworkContent>(whole: Content, nodes: Uint32Array, rows: Uint32Array) {
  const placeOf = new Uint32Array(whole.graph.nodes).fill(NONE);
  nodes.forEach((node, place) => (placeOf[node] = place));
  function keptRows(): LinkRows {
    const kept = gatherLinks(linkRowsOf(whole), rows);
    return { ...kept, source: gather(placeOf, kept.source), target: gather(placeOf, kept.target) };
  }
  const listed = whole.listed && keptRows();
  // Where the nodes keep all their rows, nothing needs merging again.
  const graph =
    countAmong(linkRowsOf(whole), placeOf) === rows.length
      ? inducedGraph(whole.graph, nodes, placeOf)
      : graphOfRows(nodes.length, listed ?? keptRows(), whole.graph);
  return { ...whole, ...gatherNodes(whole, nodes), graph, listed } as Content;
}
