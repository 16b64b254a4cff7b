import { z } from 'zod';
import { toUnit } from '../../algorithms/graph/perron.ts';
import { walkSum } from '../../algorithms/graph/walk-sum.ts';
import { defineMeasure, fromSolution, type MeasureContext, type Score } from './measure.ts';

/** The default α is this share of 1 / σ. No vector grows by more than σ a step, so the sum is finite on any graph. */
const USUAL_SHARE = 0.5;

async function solve(
  { graph, shape, spectrum, unit }: MeasureContext,
  given?: number,
): Promise<Omit<Score, 'id' | 'label' | 'about'>> {
  const ones = new Float32Array(graph.nodes).fill(1);
  if (shape.edges === 0) return { values: toUnit(ones) };
  const stretch = graph.directed
    ? Math.sqrt((await spectrum.authorities()).value)
    : (await spectrum.eigenvector()).value;
  const growth = given === undefined ? stretch : shape.largestLoop > 1 ? (await spectrum.eigenvector()).value : 0;
  const fade = given === undefined ? USUAL_SHARE / stretch : given * unit;
  const short = (alpha: number) => Number((alpha / unit).toPrecision(4));
  if (fade * growth >= 1)
    return { note: `On this network, alpha must be below ${short(1 / growth)}, or the sum has no end.` };
  const { k, tolerance } = spectrum;
  const found = await walkSum(k, spectrum.sumOver(graph.incoming), ones, { fade, ratio: fade * growth, tolerance });
  const outcome = fromSolution({ ...found, vector: toUnit(found.vector) }, 'Lower alpha.');
  return {
    ...outcome,
    note:
      outcome.note ??
      `Each further link multiplies a path's worth by ${short(fade)}${graph.incoming.weights ? ' times its weight' : ''}.`,
  };
}

/** x_i = 1 + α · Σ_j w_ji · x_j, scaled to ‖x‖ = 1: all walks that end at i, the longer counting less. */
export const katz = defineMeasure({
  id: 'katz',
  schema: z.object({
    alpha: z.number().positive().optional().meta({
      title: 'Alpha',
      description: 'For Katz centrality: how much a path counts for each link in it.',
    }),
  }),
  iterates: true,
  async compute(context, { alpha }) {
    return [
      { id: 'katz', label: 'Katz', about: 'Can be reached along many short paths.', ...(await solve(context, alpha)) },
    ];
  },
});
