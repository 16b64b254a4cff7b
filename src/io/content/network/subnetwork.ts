import { concatenate, gather, NONE, where } from '../../../core/columns.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import {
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
  const weights = shares && withWaysBack(shares, shares).map((share) => (isMirrored ? share / 2 : share));
  const grouped = groupLinks(nodes, withWaysBack(source, target), withWaysBack(target, source), weights);
  const incoming = mergeRepeats(transpose(grouped));
  if (!directed) return undirectedGraph(incoming);
  const outgoing = transpose(incoming);
  return { nodes, directed, outgoing, incoming, either: unite(outgoing, incoming) };
}

/** Some of a network's nodes and some of its `linkRowsOf`, both in ascending order. The rows join only those nodes. */
export function subnetwork<Content extends NetworkContent>(whole: Content, nodes: Uint32Array, rows: Uint32Array) {
  const placeOf = new Uint32Array(whole.graph.nodes).fill(NONE);
  nodes.forEach((node, place) => (placeOf[node] = place));
  const kept = gatherLinks(linkRowsOf(whole), rows);
  const links = { ...kept, source: gather(placeOf, kept.source), target: gather(placeOf, kept.target) };
  const graph = graphOfRows(nodes.length, links, whole.graph);
  return { ...whole, ...gatherNodes(whole, nodes), graph, listed: whole.listed && links } as Content;
}
