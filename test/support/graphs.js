import * as fc from 'fast-check';
import { analyze, checkAnalysis } from '../../src/network/analysis.ts';
import { edgeList } from '../../src/core/graph.ts';
import { read } from './data.js';

export const range = (length) => Array.from({ length }, (_, at) => at);

export const path = (nodes) => range(nodes - 1).map((node) => [node, node + 1]);
export const cycle = (nodes) => [...path(nodes), [nodes - 1, 0]];
export const biclique = (left, right) => range(left).flatMap((a) => range(right).map((b) => [a, left + b]));
export const clique = (nodes) => range(nodes).flatMap((a) => range(a).map((b) => [b, a]));
export const shifted = (links, by) => links.map(([a, b, ...weight]) => [a + by, b + by, ...weight]);

/** A network whose nodes are numbered from 0, from links `[source, target, weight?]`. */
export function graphOf({
  links,
  directed = false,
  nodes = 1 + links.reduce((most, [a, b]) => Math.max(most, a, b), 0),
}) {
  const lines = links.map(([a, b, ...weight]) => [a + 1, b + 1, ...weight].join(' '));
  return read([`*Vertices ${nodes}`, directed ? '*Arcs' : '*Edges', ...lines].join('\n'), {
    encoding: 'utf-8',
    directed,
  });
}

/** The analysis, with each score also under its id. */
export async function analysisOf(compute, graph, options = {}) {
  const analysis = await analyze(compute, await graphOf(graph), checkAnalysis(options), {});
  return { ...analysis, ...Object.fromEntries(analysis.scores.map((score) => [score.id, score])) };
}

/** What a file holds, by id and in a fixed order. */
export function contentsOf({ graph, nodes: { ids }, labels, attributes }) {
  const edges = Array.from(edgeList(graph), ([a, b, weight = 1]) => [
    ...(graph.directed ? [ids[a], ids[b]] : [ids[a], ids[b]].sort()),
    weight,
  ]);
  const describe = (node) => ({
    ...(labels[node] && { label: labels[node] }),
    ...Object.fromEntries(
      attributes.filter(({ values }) => values[node] !== undefined).map(({ name, values }) => [name, values[node]]),
    ),
  });
  return { directed: graph.directed, nodes: new Map(ids.map((id, node) => [id, describe(node)])), edges: edges.sort() };
}

/** Small graphs of every kind: sparse ones fall apart, and have isolated nodes and no loops. */
export const anyGraph = fc
  .record({ nodes: fc.integer({ min: 1, max: 24 }), directed: fc.boolean(), weighted: fc.boolean() })
  .chain(({ nodes, directed, weighted }) => {
    const link = fc.tuple(fc.nat(nodes - 1), fc.nat(nodes - 1), ...(weighted ? [fc.integer({ min: 1, max: 9 })] : []));
    const selector = ([a, b]) => String(directed ? [a, b] : [a, b].sort());
    const links = fc.uniqueArray(link, { selector, maxLength: 3 * nodes, size: 'max' });
    return links.map((drawn) => ({ nodes, directed, links: drawn.filter(([a, b]) => a !== b) }));
  });

export const network = (text, options) => read(text, { as: 'network', ...options });
export const edgesOf = async (text, options) => contentsOf(await network(text, options)).edges;
