import { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { modelOptions } from '../../recommend/choice.ts';
import { entryOptions } from '../../recommend/evaluation/compare.ts';
import type { Evaluation } from '../../recommend/evaluation/evaluate.ts';
import { splitOptions } from '../../recommend/evaluation/split.ts';
import { listOptions } from '../../recommend/recommender.ts';
import { inspectOptions, save, source } from './common.ts';

export const trainOptions = inspectOptions.omit({ as: true, directed: true, repeats: true, twoMode: true }).extend({
  ...modelOptions.shape,
  backend: z.enum(BACKENDS).optional(),
  /** Files of titles, text and attributes, joined by id. */
  items: z.union([source, z.array(source)]).optional(),
  users: z.union([source, z.array(source)]).optional(),
});

export const evaluateOptions = trainOptions.extend({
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
  /** The ids of items that are never listed, or a file of them. */
  exclude: z.union([source, z.array(z.string())]).optional(),
  /** List this user's best items. */
  user: z.string().optional(),
  /** List the items that are like this one, and those that go with it. */
  item: z.string().optional(),
  /** A new item in free words: list who would like it, and what it resembles. */
  describe: z.string().optional(),
});

export type TrainOptions = Omit<z.output<typeof trainOptions>, 'out' | 'format' | 'overwrite'>;
export type EvaluateOptions = z.output<typeof evaluateOptions>;
export type CompareOptions = z.output<typeof compareOptions>;
export type RecommendOptions = z.input<typeof recommendOptions>;
