import { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { analysisOptions } from '../../network/analysis.ts';
import { inspectOptions, save, source } from './common.ts';

export const networkOptions = inspectOptions.omit({ as: true, missing: true, implicit: true }).extend({
  ...analysisOptions.shape,
  save,
  backend: z.enum(BACKENDS).optional(),
  /** Tables of labels and attributes, joined by id. */
  nodes: z.union([source, z.array(source)]).optional(),
  top: z.int().min(1).optional(),
});

export type NetworkOptions = z.output<typeof networkOptions>;
