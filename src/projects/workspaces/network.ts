import { z } from 'zod';
import type { Analysis } from '../../network/analysis.ts';
import type { View } from '../../network/explorer.ts';
import type { Filter } from '../../network/picture/selection.ts';
import { fields, flag, number, text } from '../schemas/fields.ts';

export interface NetworkChoices {
  view?: View;
  hidesLabels?: boolean;
}

export type NetworkWork = Omit<Analysis, 'content'>;

const view = fields<View>({
  size: text.optional(),
  color: text.optional(),
  filter: fields<Filter>({
    neighbours: number.optional(),
    category: text.optional(),
    around: z.object({ node: text, steps: number }).optional(),
  }).optional(),
});

export const storedNetworkChoices = fields<NetworkChoices>({
  view: view.optional(),
  hidesLabels: flag.optional(),
});
