import { z } from 'zod';
import { countTriangles } from '../../algorithms/graph/triangles.ts';
import { defineMeasure } from './measure.ts';

/** The share of the pairs of a node's neighbours that are linked. Direction and weights play no part. */
export const clustering = defineMeasure({
  id: 'clustering',
  schema: z.object({}),
  async compute({ graph, job }) {
    const about = 'Has neighbours that are linked to each other.';
    const values = new Float32Array((await countTriangles(graph.either, job)).local);
    return [{ id: 'clustering', label: 'Clustering', about, values }];
  },
});
