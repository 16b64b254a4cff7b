import { z } from 'zod';
import type { Operator } from '../../algorithms/graph/krylov.ts';
import { walkSum } from '../../algorithms/graph/walk-sum.ts';
import { uploadVector, zeroVector } from '../../compute/kernels/basis.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { sum } from '../../core/columns.ts';
import { strengths } from '../../core/graph.ts';
import { defineMeasure, fromSolution, type MeasureContext } from './measure.ts';

const schema = z.object({
  damping: z.number().min(0).max(0.99).default(0.85).meta({
    title: 'Damping',
    description: "PageRank's chance of following a link, and not starting again.",
  }),
});

/**
 * x_i = restart_i + damping · Σ_j x_j · w_ji / (the weight that leaves j), scaled to add up to 1.
 * That scaling is the same as starting again from every node that links nowhere.
 */
async function walk({ graph, spectrum }: MeasureContext, restart: Float32Array, damping: number) {
  const { k, tolerance } = spectrum;
  const shares = uploadVector(
    k,
    strengths(graph.outgoing).map((strength) => (strength > 0 ? 1 / strength : 0)),
  );
  const sent = zeroVector(k, graph.nodes);
  const receive = spectrum.sumOver(graph.incoming);
  const step: Operator = async (x, out) => {
    await multiplyAdd(k, sent, x, { times: shares });
    await receive(sent, out);
  };
  const found = await walkSum(k, step, restart, { fade: damping, ratio: damping, tolerance });
  const total = sum(found.vector);
  return fromSolution({ ...found, vector: found.vector.map((value) => value / total) }, 'Lower the damping.');
}

export const pagerank = defineMeasure({
  id: 'pagerank',
  schema,
  iterates: true,
  async compute(context, { damping }) {
    const about = 'Is often reached by someone who follows links at random.';
    const everywhere = new Float32Array(context.graph.nodes).fill(1);
    return [{ id: 'pagerank', label: 'PageRank', about, ...(await walk(context, everywhere, damping)) }];
  },
});

export const personalized = defineMeasure({
  id: 'personalized',
  schema,
  iterates: true,
  async compute(context, { damping }) {
    if (context.from.length === 0) return [];
    const chosen = new Float32Array(context.graph.nodes);
    for (const node of context.from) chosen[node] = 1;
    const about = 'Is often reached by someone who follows links from the chosen nodes.';
    return [{ id: 'personalized', label: 'Personalized PageRank', about, ...(await walk(context, chosen, damping)) }];
  },
});
