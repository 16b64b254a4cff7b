import { z } from 'zod';
import type { Count } from '../../filter/crossfilter.ts';
import { rowFilter } from '../../filter/selection.ts';
import type { Subject } from '../../io/content/side-tables.ts';
import { readOptions } from '../../io/options.ts';
import type { AnalysisOptions } from '../../network/analysis.ts';
import type { Input, Joined, Recipe, Rows } from '../project.ts';
import { storedPostsRecipe } from '../workspaces/posts.ts';
import { storedRatingsRecipe } from '../workspaces/ratings.ts';
import { fields, number, type Stored, text, word } from './fields.ts';
import { preview } from './reading.ts';

const settings = z.record(text, z.unknown()).optional();
const texts = text.array().optional();

/** A label is a path on the user's disk, and is not kept. */
const input = fields<Omit<Input, 'label'>>({
  file: z.instanceof(File),
  read: readOptions,
  subject: word<Subject>().optional(),
});

const analysis = fields<AnalysisOptions>({ only: texts, from: texts, settings, seed: number.optional() }).optional();
const sides = input.array().optional();

export const storedRecipe = fields<Omit<Recipe, 'label'>>({
  ...input.shape,
  workspace: text.optional(),
  sides,
  filter: rowFilter.optional(),
  analysis,
  ...storedRatingsRecipe.shape,
  ...storedPostsRecipe.shape,
  mentions: z.object({ read: readOptions, sides, filter: rowFilter.optional(), analysis }).optional(),
});

const joined = fields<Omit<Joined, 'label'>>({
  ...input.shape,
  preview: preview.optional(),
  matched: number.optional(),
  problem: text.optional(),
}).array();

const narrowed = fields<Count>({ noun: text, count: number, total: number }).array().optional();

export const storedRows = <Data>(data: Stored<Data>) => fields<Rows<Data>>({ own: data, data, joined, narrowed });
