import { z } from 'zod';
import { seedField } from '../fields.ts';

/** The number of viewers, and of films. */
export const SIDE = 64;
export const MOST_COMMUNITIES = 8;

export const schema = z.strictObject({
  rank: z.int().min(1).max(4).default(2),
  penalty: z.number().min(0).max(0.01).default(0),
  /** At 0 the two halves of the audience see a film alike, and at 1 each has a view of its own. */
  discord: z.number().min(0).max(1).default(0),
  seed: seedField,
});

export type State = z.output<typeof schema>;
