import { z } from 'zod';
import { digits, seedField, tableOf } from '../fields.ts';

export const MEAN = 3;
/** The viewers' one factor, from fond of romance to fond of space. A column of the table shares one. */
export const TASTES = [-1.5, -1, -0.5, 0.5, 1, 1.5];
/** The first rows of viewers rate the film in turn, and the others are held out. */
export const ARRIVING_ROWS = 3;
export const ROWS = 5;

export const schema = z.strictObject({
  /** Stars for the new film. 0 is no rating. The default is synthetic: a good space film, and some noise. */
  ratings: tableOf(z.int().min(0).max(5), ROWS, TASTES.length).default(digits('234455 323545 242354 233455 323445')),
  /** What the film's description says. */
  genre: z.enum(['Space', 'Romance', 'None']).default('Space'),
  reviews: z.enum(['Praised', 'Panned', 'None']).default('None'),
  hold: z.number().min(0.25).max(20).default(4),
  seed: seedField,
});

export type State = z.output<typeof schema>;
