import { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { modelOptions } from '../../recommend/choice.ts';
import { entryOptions } from '../../recommend/evaluation/compare.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { splitOptions } from '../../recommend/evaluation/split.ts';
import { listFilter } from '../../recommend/lists/filter.ts';
import { listOptions } from '../../recommend/recommender.ts';
import { filterOptions, inspectOptions, save, source } from './common.ts';

export const trainOptions = inspectOptions.omit({ as: true, directed: true, repeats: true, twoMode: true }).extend({
  ...modelOptions.shape,
  ...filterOptions.shape,
  backend: z.enum(BACKENDS).optional(),
  /** Files of titles, text and attributes, joined by id. */
  items: z.union([source, z.array(source)]).optional(),
  users: z.union([source, z.array(source)]).optional(),
});

/** The ids of items that are never listed, or a file of them. */
const exclude = z.union([source, z.array(z.string())]).optional();

export const evaluateOptions = trainOptions.extend({
  ...listFilter.shape,
  exclude,
  ...splitOptions.shape,
  /** Score on this file, in place of a split. */
  test: source.optional(),
  /** With `auto`: called with its first model's scores, while it works on the rest. */
  onFirst: z.custom<(first: Evaluation) => void>((value) => typeof value === 'function').optional(),
});

export const compareOptions = evaluateOptions.omit({ onFirst: true }).extend(entryOptions.shape);

export const recommendOptions = trainOptions.extend({
  ...listOptions.shape,
  save,
  exclude,
  /** With no `user`: a visitor's rating of each item, by its id. Among picks, any number is one pick. */
  rate: z.record(z.string(), z.number()).optional(),
  /** List this user's best items. */
  user: z.string().optional(),
  /** List the items that are like this one, those that go with it, and who should be offered it. */
  item: z.string().optional(),
  /** A new item in free words: list who would like it, and what it resembles. */
  describe: z.string().optional(),
});

export type TrainOptions = Omit<z.output<typeof trainOptions>, 'out' | 'format' | 'overwrite' | 'by' | 'per'>;
export type EvaluateOptions = z.output<typeof evaluateOptions>;
export type CompareOptions = z.output<typeof compareOptions>;
export type RecommendOptions = z.input<typeof recommendOptions>;
