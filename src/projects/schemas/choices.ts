import { z } from 'zod';
import type { View } from '../../network/explorer.ts';
import type { Filter } from '../../network/picture/selection.ts';
import type { PostFilter } from '../../posts/query.ts';
import type { Item } from '../../recommend/catalogue.ts';
import type { Comparison, Entry } from '../../recommend/evaluation/compare.ts';
import type { ListOptions } from '../../recommend/recommender.ts';
import type { Choices } from '../project.ts';
import { intervals, metrics, settings } from './evaluation.ts';
import { fields, flag, jsonNumber, number, range, text, word } from './fields.ts';

const comparison = fields<NonNullable<Choices['comparison']>>({
  inputs: text.optional(),
  measure: word(),
  entries: fields<Entry>({
    model: text,
    label: text,
    value: z.union([number, text]).optional(),
    settings,
    metrics,
    intervals,
    ms: number,
    meanRank: jsonNumber.optional(),
  }).array(),
  swept: text.optional(),
  split: z.object({ kind: word<Comparison['split']['kind']>(), rounds: number }),
  friedman: z.object({ statistic: jsonNumber, p: jsonNumber }).optional(),
  sentence: text,
});

const view = fields<View>({
  size: text.optional(),
  color: text.optional(),
  filter: fields<Filter>({
    neighbours: number.optional(),
    category: text.optional(),
    around: z.object({ node: text, steps: number }).optional(),
  }).optional(),
});

const filter = fields<PostFilter>({
  search: text.optional(),
  mood: number.optional(),
  group: number.optional(),
  word: text.optional(),
  author: text.optional(),
  period: number.optional(),
  relevant: flag.optional(),
  confused: range.optional(),
  like: number.optional(),
});

/** The page writes its choices as they are, so these names must stay those in memory until a new format maps them. */
export const storedChoices = fields<Choices>({
  lists: fields<ListOptions>({
    top: number.optional(),
    order: word<NonNullable<ListOptions['order']>>().optional(),
    where: text.array().optional(),
    exclude: text.array().optional(),
  }).optional(),
  stars: z.tuple([text, number, text.optional()]).array().optional(),
  added: fields<Item>({ id: text, title: text.optional(), ratings: number, mean: jsonNumber }).array().optional(),
  comparison: comparison.optional(),
  view: view.optional(),
  hidesLabels: flag.optional(),
  filter: filter.optional(),
  showsMentions: flag.optional(),
  pseudonymise: flag.optional(),
});
