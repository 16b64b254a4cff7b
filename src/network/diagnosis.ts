import { sum } from '../core/columns.ts';
import { formatCount, percent, plural } from '../core/text.ts';
import type { Score } from './measures/measure.ts';
import type { Prepared } from './shape.ts';

/** The measure to show first, and why. */
export interface Lead {
  measure: string;
  why: string;
}

const FORMS = {
  star: 'It is a star: every link has the same node at one end.',
  chain: 'It is a chain: each node is linked only to the next and the one before.',
  ring: 'It is a ring: every node has two neighbours.',
};

/** What a reader should know about the graph before trusting any score. */
export function describeShape({ graph: { nodes, directed }, shape }: Prepared): string[] {
  const { negative, edges, isolated, parts, largestPart, bipartite, largestLoop, form } = shape;
  const linkedParts = parts - isolated;
  const findings = [
    negative > 0 &&
      `The weight of ${plural(negative, 'link')} is negative or adds up to zero. Such links pass on no influence, so scores, communities and the picture leave them out. Exports keep them.`,
    nodes === 1 && 'There is only one node, so there is nothing to compare.',
    nodes > 1 && edges === 0 && `No ${negative > 0 ? 'positive ' : ''}links join the nodes, so all of them are equal.`,
    edges > 0 &&
      isolated > 0 &&
      `${plural(isolated, 'node')} of ${formatCount(nodes)} ${isolated === 1 ? 'has' : 'have'} no ${negative > 0 ? 'positive ' : ''}links.`,
    linkedParts > 1 &&
      `The links form ${formatCount(linkedParts)} separate parts. The largest has ${plural(largestPart, 'node')}.`,
    form && !(form === 'ring' && largestLoop < nodes) && FORMS[form],
    !form && bipartite && 'It has two sides (it is bipartite): every link joins one side to the other.',
    directed &&
      edges > 0 &&
      largestLoop === 1 &&
      'It has no loops (it is acyclic): links only lead onward, as citations do.',
  ];
  return findings.filter((finding) => typeof finding === 'string');
}

/** With its weight on a smaller share of the nodes than this, the eigenvector says little about the rest. */
const NARROWEST_SPREAD = 0.1;

function whyNotEigenvector(
  { graph: { nodes, directed }, shape }: Prepared,
  { values, note }: Score,
): string | undefined {
  if (!values) return `Eigenvector centrality has no answer here. ${note}`;
  if (shape.parts - shape.isolated > 1) return 'Eigenvector centrality would score one part, and give the others zero.';
  if (directed && shape.largestLoop < nodes - shape.isolated) {
    return 'Not every node can be reached from every other, and eigenvector centrality gives many of those zero.';
  }
  if (shape.bipartite) return 'With two sides, eigenvector centrality favours the smaller side, whatever its nodes do.';
  // A vector of length 1 that is equal on m nodes has (Σx)² = m.
  const spread = sum(values) ** 2 / (nodes - shape.isolated);
  if (spread < NARROWEST_SPREAD)
    return `Eigenvector centrality gathers on about ${percent(spread)} of the nodes, and says little about the rest.`;
  return note && `Eigenvector centrality is only rough here.`;
}

export function chooseLead(prepared: Prepared, scores: Score[]): Lead | undefined {
  const find = (id: string) => scores.find((score) => score.id === id);
  const eigenvector = find('eigenvector');
  const pagerank = find('pagerank');
  const objection = eigenvector && whyNotEigenvector(prepared, eigenvector);
  if (eigenvector && !objection) {
    const why =
      'Eigenvector centrality suits this network: every linked node can reach every other, so it has one clear answer.';
    return { measure: eigenvector.id, why };
  }
  if (pagerank?.values)
    return {
      measure: pagerank.id,
      why: `PageRank comes first, because it gives every node a fair score here. ${objection ?? ''}`.trim(),
    };
  const other = scores.find(({ values }) => values);
  return other && { measure: other.id, why: `${other.label} is the first of the measures asked for.` };
}
