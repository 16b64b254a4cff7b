import { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { type Palette, PALETTES } from '../../draw/palette.ts';
import { analysisOptions } from '../../network/analysis.ts';
import { filterOptions, inspectOptions, save, source } from './common.ts';

export const networkOptions = inspectOptions.omit({ as: true, missing: true, implicit: true }).extend({
  ...analysisOptions.shape,
  ...filterOptions.shape,
  save,
  backend: z.enum(BACKENDS).optional(),
  /** Tables of labels and attributes, joined by id. */
  nodes: z.union([source, z.array(source)]).optional(),
  top: z.int().min(1).optional(),
  /** The ids or labels of two nodes. A shortest path from the first to the second is given, and drawn. */
  path: z.array(z.string()).length(2, 'Give two nodes').optional(),
  /** Of the picture: its title, the score that sizes the nodes, the attribute that colours them, and the colours. */
  title: z.string().optional(),
  sizeBy: z.string().optional(),
  colorBy: z.string().optional(),
  palette: z.enum(Object.keys(PALETTES) as Palette[]).optional(),
});

export type NetworkOptions = z.output<typeof networkOptions>;
