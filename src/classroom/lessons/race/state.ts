import { z } from 'zod';

export const EPOCHS = 10;
export const RATINGS_PER_USER = 50;
export const SIZES = [1000, 10_000, 100_000, 1_000_000] as const;
export const WIDTHS = [8, 32, 128] as const;

export const schema = z.strictObject({
  ratings: z.literal(SIZES).default(100_000),
  factors: z.literal(WIDTHS).default(32),
});

export type State = z.output<typeof schema>;
