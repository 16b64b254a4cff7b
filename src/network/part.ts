import { gather } from '../core/columns.ts';
import { findEntry, rowOfEntries } from '../core/csr.ts';
import { subnetwork } from '../io/content/network/subnetwork.ts';
import type { Analysis } from './analysis.ts';
import { prepare } from './shape.ts';

/** Some of the nodes and link rows of an analysis. They keep the scores, communities and places that they have in it. */
export function partOf(whole: Analysis, nodes: Uint32Array, rows: Uint32Array): Analysis {
  const { scores, communities, positions, lengths } = whole;
  const content = subnetwork(whole.content, nodes, rows);
  const prepared = prepare(content.graph);
  const { outgoing } = prepared.graph;
  // Where weights of both signs add up, a part can have a link that the whole lacks. No path takes it.
  const lengthOf = (from: number, at: number) =>
    lengths!.values[findEntry(whole.graph.outgoing, nodes[from]!, nodes[outgoing.columns[at]!]!)] ?? Number.MAX_VALUE;
  return {
    ...whole,
    ...prepared,
    content,
    lengths: lengths && { ...lengths, values: Float64Array.from(rowOfEntries(outgoing), lengthOf) },
    scores: scores.map((score) => ({ ...score, values: score.values && gather(score.values, nodes) })),
    communities: communities && { ...communities, partOf: gather(communities.partOf, nodes) },
    positions: positions && { x: gather(positions.x, nodes), y: gather(positions.y, nodes) },
  };
}
