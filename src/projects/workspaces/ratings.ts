import { z } from 'zod';
import type { Item } from '../../recommend/catalogue.ts';
import type { ModelOptions } from '../../recommend/choice.ts';
import type { Comparison, Entry } from '../../recommend/evaluation/compare.ts';
import type { Evaluation, Predicted } from '../../recommend/evaluation/evaluate.ts';
import type { SplitOptions } from '../../recommend/evaluation/split.ts';
import type { LeftOut, ListKind } from '../../recommend/lists/kinds.ts';
import type { Fitted } from '../../recommend/model.ts';
import type { ListOptions } from '../../recommend/recommender.ts';
import { intervals, metrics, settings } from '../schemas/evaluation.ts';
import { fields, jsonNumber, number, text, word } from '../schemas/fields.ts';

export interface RatingsRecipe {
  model?: ModelOptions;
  split?: SplitOptions;
}

export interface RatingsChoices {
  lists?: ListOptions;
  /** The visitor's stars by item id, and the items that they looked up. */
  stars?: [id: string, stars: number, title?: string][];
  added?: Item[];
  /** `inputs` names the files and readings that it was made from. */
  comparison?: Comparison & { inputs?: string };
}

export interface RatingsWork {
  /** The model that was trained on all rows, and what it was asked to be. */
  fitted: Fitted;
  model: ModelOptions;
  /** It is only the first model of `auto`. */
  isFirst: boolean;
  evaluation?: Evaluation;
  predicted?: Predicted;
}

export const storedModelOptions = fields<ModelOptions>({
  model: text.optional(),
  settings: z.record(text, z.unknown()).optional(),
  seed: number.optional(),
});

export const storedRatingsRecipe = fields<RatingsRecipe>({
  model: storedModelOptions.optional(),
  split: fields<SplitOptions>({
    split: word<NonNullable<SplitOptions['split']>>().optional(),
    folds: number.optional(),
  }).optional(),
});

const comparison = fields<NonNullable<RatingsChoices['comparison']>>({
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

export const storedRatingsChoices = fields<RatingsChoices>({
  lists: fields<ListOptions>({
    top: number.optional(),
    order: word<NonNullable<ListOptions['order']>>().optional(),
    personal: number.optional(),
    lists: word<ListKind>().optional(),
    include: word<LeftOut>().array().optional(),
    where: text.array().optional(),
    exclude: text.array().optional(),
  }).optional(),
  stars: z.tuple([text, number, text.optional()]).array().optional(),
  added: fields<Item>({ id: text, title: text.optional(), ratings: number, mean: jsonNumber }).array().optional(),
  comparison: comparison.optional(),
});
