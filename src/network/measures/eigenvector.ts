import { z } from 'zod';
import { formatCount, plural } from '../../core/text.ts';
import { defineMeasure, fromSolution, type MeasureContext, type Score } from './measure.ts';

/** With less of the vector's length than this on the loop that feeds it, the residual does not vouch for it. */
const LEAST_SHARE = 1e-2;

async function solve({
  graph,
  shape,
  loops,
  spectrum,
}: MeasureContext): Promise<Omit<Score, 'id' | 'label' | 'about'>> {
  if (shape.edges === 0) return { note: 'With no links, no node can gain from another.' };
  if (shape.largestLoop === 1) return { note: 'No path leads back to where it began, so every score fades to zero.' };
  const found = await spectrum.eigenvector();
  const { vector, residuals, part, tied } = found;
  if (tied) {
    const rivals = graph.directed ? 'loops of links' : 'separate parts';
    return { residuals, note: `Two or more ${rivals} are equally strong, so there is no single answer.` };
  }
  let members = 0;
  let square = 0;
  for (let node = 0; node < graph.nodes; node++) {
    members += +(loops.partOf[node] === part);
    if (loops.partOf[node] === part) square += vector[node]! ** 2;
  }
  if (!(square > LEAST_SHARE ** 2)) {
    return {
      residuals,
      note: `Nearly all links are one-way, so the scores would rest on a loop of only ${plural(members, 'node')}.`,
    };
  }
  const outcome = fromSolution(found, 'The network is like a long chain, or has halves that barely touch.');
  if (outcome.note || members === graph.nodes - shape.isolated) return outcome;
  const note = graph.directed
    ? `Scores flow from a group of ${formatCount(members)} nodes that all reach each other. Nodes that it cannot reach score zero.`
    : `Only the most tightly knit part, of ${plural(members, 'node')}, gets scores. All other nodes score zero.`;
  return { ...outcome, note };
}

/** The Perron-Frobenius vector: λ · x_i = Σ_j w_ji · x_j over the nodes j that link to i, with ‖x‖ = 1. */
export const eigenvector = defineMeasure({
  id: 'eigenvector',
  schema: z.object({}),
  iterates: true,
  async compute(context) {
    const about = 'Is linked to by nodes that are central themselves.';
    return [{ id: 'eigenvector', label: 'Eigenvector', about, ...(await solve(context)) }];
  },
});
