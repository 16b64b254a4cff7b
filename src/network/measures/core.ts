import { z } from 'zod';
import { coreNumbers } from '../../algorithms/graph/cores.ts';
import { defineMeasure } from './measure.ts';

/** Direction and weights play no part. */
export const core = defineMeasure({
  id: 'core',
  schema: z.object({}),
  compute({ graph }) {
    const about = 'Belongs to a dense group: one in which everyone has at least this many neighbours.';
    return [{ id: 'core', label: 'k-core', about, values: coreNumbers(graph.either) }];
  },
});
