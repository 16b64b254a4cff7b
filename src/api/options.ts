import { z } from 'zod';
import { BACKENDS } from '../compute/compute.ts';
import type { Job } from '../core/job.ts';
import { TABLE_FORMATS } from '../io/export/tables.ts';
import { readOptions } from '../io/options.ts';
import { analysisOptions } from '../network/analysis.ts';
import { studyOptions } from '../posts/study.ts';
import { modelOptions } from '../recommend/choice.ts';
import { entryOptions } from '../recommend/evaluation/compare.ts';
import type { Evaluation } from '../recommend/evaluation/evaluate.ts';
import { splitOptions } from '../recommend/evaluation/split.ts';
import { listOptions } from '../recommend/recommender.ts';

/** A path, or the contents. */
export type Source = string | Blob;

const source = z.custom<Source>((value) => typeof value === 'string' || value instanceof Blob, 'Give a path or a Blob');

/** A path for the project: the files, settings and results as one file, which every front opens. */
const save = z.string().optional();

export const inspectOptions = readOptions.extend({
  /** The most threads to use. No result depends on it. */
  threads: z.int().min(1).max(64).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<NonNullable<Job['onProgress']>>((value) => typeof value === 'function').optional(),
  /** A folder for full results. */
  out: z.string().optional(),
  /** Of the tables written there. */
  format: z.enum(TABLE_FORMATS).optional(),
  /** Lets results and a project replace files that Frobenius did not write, or that have changed since. Never an input. */
  overwrite: z.boolean().optional(),
});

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

export const networkOptions = inspectOptions.omit({ as: true, missing: true, implicit: true }).extend({
  ...analysisOptions.shape,
  save,
  backend: z.enum(BACKENDS).optional(),
  /** Tables of labels and attributes, joined by id. */
  nodes: z.union([source, z.array(source)]).optional(),
  top: z.int().min(1).optional(),
});

export const postsOptions = inspectOptions
  .pick({
    member: true,
    columns: true,
    header: true,
    delimiter: true,
    encoding: true,
    dates: true,
    threads: true,
    signal: true,
    onProgress: true,
    out: true,
    format: true,
    overwrite: true,
  })
  .extend({
    ...studyOptions.shape,
    save,
    backend: z.enum(BACKENDS).optional(),
    /** Score on this file's labels, in place of a random fifth of the posts. */
    test: source.optional(),
    /** Label this file's posts too. */
    apply: source.optional(),
    /** List the authors most like this one. */
    author: z.string().optional(),
    /** List the posts most like the one with this id. */
    like: z.string().optional(),
    /** Replace the accounts' names before the analysis, so that no result, file or project has them. */
    pseudonymise: z.boolean().optional(),
    /** With `pseudonymise`: names that are also words, to be left in the text where they have no @. */
    release: z.array(z.string()).optional(),
    /** Names for the classes by their labels, in the order to show them. */
    classes: z.array(z.object({ label: z.string(), name: z.string() })).optional(),
    top: z.int().min(1).max(10_000).optional(),
  });

export type PostsOptions = z.output<typeof postsOptions>;
export type NetworkOptions = z.output<typeof networkOptions>;
export type InspectOptions = z.output<typeof inspectOptions>;
export type TrainOptions = Omit<z.output<typeof trainOptions>, 'out' | 'format' | 'overwrite'>;
export type EvaluateOptions = z.output<typeof evaluateOptions>;
export type CompareOptions = z.output<typeof compareOptions>;
export type RecommendOptions = z.input<typeof recommendOptions>;
