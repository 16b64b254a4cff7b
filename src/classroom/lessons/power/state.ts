import { z } from 'zod';
import { sketchOf, sketchSchema } from '../sketch.ts';

export const STEPS = 60;

export const GRAPHS = {
  Kite: sketchOf('10,50 28,18 28,82 46,50 64,50 86,22 86,78', 'AB AC BC BD CD DE EF EG'),
  Star: sketchOf('50,50 22,18 78,18 22,82 78,82', 'AB AC AD AE'),
  'Two sides': sketchOf('28,20 28,50 28,80 72,12 72,37 72,63 72,88', 'AD AE BE BF BG CG CF'),
  Islands: sketchOf('12,25 38,25 12,75 38,75 62,75 75,25 88,75', 'AB AC AD BC BD CD EF EG FG'),
};

export const schema = z.strictObject({
  graph: sketchSchema.default(GRAPHS.Kite),
  method: z.enum(['eigenvector', 'pagerank']).default('eigenvector'),
  /** For the eigenvector: the iteration uses A + shift · I. */
  shift: z.number().min(0).max(2).default(0),
  /** For PageRank. */
  damping: z.number().min(0).max(1).default(0.85),
  /** The node whose sum is written out. */
  chosen: z.int().min(0).default(0),
});

export type State = z.output<typeof schema>;
