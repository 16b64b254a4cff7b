import { z } from 'zod';
import { toUnit } from '../../algorithms/graph/perron.ts';
import { defineMeasure, fromSolution, type MeasureContext, type Score } from './measure.ts';

async function solve({ graph, shape, spectrum }: MeasureContext): Promise<Partial<Score>> {
  if (!graph.directed) return { note: 'Without direction, hubs and authorities are both the eigenvector centrality.' };
  if (shape.edges === 0) return { note: 'With no links, there are no hubs or authorities.' };
  const found = await spectrum.authorities();
  if (!found.tied) return fromSolution(found, 'Several groups of authorities are almost equally strong.');
  return {
    residuals: found.residuals,
    note: 'Two or more groups of authorities are equally strong, so there is no single answer.',
  };
}

/** Kleinberg's HITS: authority = Aᵀ · hub and hub = A · authority, each scaled to length 1. */
export const hits = defineMeasure({
  id: 'hits',
  schema: z.object({}),
  iterates: true,
  async compute(context) {
    const { values, note, residuals } = await solve(context);
    const hubs = values && toUnit(await context.spectrum.applyOnce(context.graph.outgoing, values));
    return [
      { id: 'authority', label: 'Authority', about: 'Is linked to by good hubs (HITS).', values, note, residuals },
      { id: 'hub', label: 'Hub', about: 'Links to good authorities (HITS).', values: hubs, note },
    ];
  },
});
