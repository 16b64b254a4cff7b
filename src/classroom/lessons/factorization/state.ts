import { z } from 'zod';
import { digits, seedField, tableOf } from '../fields.ts';

export const SIDE = 6;
export const EPOCHS = 40;

export const schema = z.strictObject({
  /** Stars, by viewer and film. 0 is no rating. The default is synthetic: one taste, and some noise. */
  ratings: tableOf(z.int().min(0).max(5), SIDE, SIDE).default(digits('545120 440221 131035 504222 022433 222403')),
  /** 1 for a rating that is only used to test. */
  heldOut: tableOf(z.int().min(0).max(1), SIDE, SIDE).default(digits('010000 000100 100000 000010 001000 000001')),
  rank: z.int().min(1).max(4).default(2),
  rate: z.number().min(0.01).max(0.3).default(0.1),
  penalty: z.number().min(0).max(2).default(0),
  seed: seedField,
});

export type State = z.output<typeof schema>;
