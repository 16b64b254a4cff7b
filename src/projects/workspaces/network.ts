import { z } from 'zod';
import { type Palette, PALETTES } from '../../draw/palette.ts';
import type { Analysis } from '../../network/analysis.ts';
import type { View } from '../../network/view.ts';
import { fields, flag, number, text } from '../schemas/fields.ts';

export interface NetworkChoices {
  view?: View;
  hidesLabels?: boolean;
}

export type NetworkWork = Omit<Analysis, 'content'>;

const view = fields<View>({
  size: text.optional(),
  color: text.optional(),
  palette: z.enum(Object.keys(PALETTES) as Palette[]).optional(),
  dotScale: number.optional(),
  labelScale: number.optional(),
  title: text.optional(),
  names: z.object({ node: text, name: text }).array().optional(),
  pins: z.object({ node: text, x: number, y: number }).array().optional(),
  path: z.object({ from: text, to: text }).optional(),
  filter: z
    .object({
      neighbours: number.optional(),
      category: text.optional(),
      around: z.object({ node: text, steps: number }).optional(),
    })
    .optional(),
});

export const storedNetworkChoices = fields<NetworkChoices>({
  view: view.optional(),
  hidesLabels: flag.optional(),
});
