import { z } from 'zod';
import type { Subject } from '../../io/content/side-tables.ts';
import { readOptions } from '../../io/options.ts';
import type { AnalysisOptions } from '../../network/analysis.ts';
import type { ClassName } from '../../posts/sentiment/labels.ts';
import type { ModelOptions } from '../../recommend/choice.ts';
import type { SplitOptions } from '../../recommend/evaluation/split.ts';
import type { Input, Joined, Recipe, Rows } from '../project.ts';
import { fields, flag, number, type Stored, text, word } from './fields.ts';
import { preview } from './reading.ts';

const settings = z.record(text, z.unknown()).optional();
const texts = text.array().optional();

/** A label is a path on the user's disk, and is not kept. */
const input = fields<Omit<Input, 'label'>>({
  file: z.instanceof(File),
  read: readOptions,
  subject: word<Subject>().optional(),
});

export const storedModelOptions = fields<ModelOptions>({ model: text.optional(), settings, seed: number.optional() });

const analysis = fields<AnalysisOptions>({ only: texts, from: texts, settings, seed: number.optional() }).optional();
const sides = input.array().optional();

export const storedRecipe = fields<Omit<Recipe, 'label'>>({
  ...input.shape,
  workspace: text.optional(),
  sides,
  model: storedModelOptions.optional(),
  split: fields<SplitOptions>({
    split: word<NonNullable<SplitOptions['split']>>().optional(),
    folds: number.optional(),
  }).optional(),
  analysis,
  pseudonymise: flag.optional(),
  release: texts,
  classes: fields<ClassName>({ label: text, name: text }).array().optional(),
  mentions: z.object({ read: readOptions, sides, analysis }).optional(),
});

const joined = fields<Omit<Joined, 'label'>>({
  ...input.shape,
  preview: preview.optional(),
  matched: number.optional(),
  problem: text.optional(),
}).array();

export const storedRows = <Data>(data: Stored<Data>) => fields<Rows<Data>>({ own: data, data, joined });
