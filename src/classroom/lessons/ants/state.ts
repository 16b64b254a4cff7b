import { z } from 'zod';
import { HABITS } from '../../../posts/hdao-pfec/colony.ts';
import { seedField } from '../fields.ts';
import type { Place } from '../sketch.ts';

export const ROUNDS = 30;
export const TOPICS = ['Buses', 'Cafés', 'Football'];

const post = (topic: number, text: string, ...place: Place) => ({ topic, text, place });

/** Synthetic posts, cut down to their key words. Some words belong to two topics. The ants never see the topics. */
export const POSTS = [
  post(0, 'bus stop late', 37, 20),
  post(0, 'bus driver late', 20, 8),
  post(0, 'bus driver fare', 6, 24),
  post(0, 'bus fare ticket', 13, 48),
  post(0, 'bus stop queue', 32, 44),
  post(1, 'coffee cake queue', 63, 20),
  post(1, 'coffee cake milk', 80, 8),
  post(1, 'coffee milk cold', 94, 24),
  post(1, 'coffee cup cold', 87, 48),
  post(1, 'coffee cup queue', 68, 44),
  post(2, 'match goal late', 50, 58),
  post(2, 'match cup final', 68, 72),
  post(2, 'match goal win', 61, 92),
  post(2, 'match goal final', 39, 92),
  post(2, 'match final ticket', 32, 72),
];

export const schema = z.strictObject({
  alpha: z.number().min(0).max(4).default(HABITS.alpha),
  beta: z.number().min(0).max(6).default(HABITS.beta),
  evaporation: z.number().min(0).max(1).default(HABITS.evaporation),
  seed: seedField,
  /** The post whose ant is followed. */
  chosen: z
    .int()
    .min(0)
    .max(POSTS.length - 1)
    .default(0),
});

export type State = z.output<typeof schema>;
