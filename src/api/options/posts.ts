import { z } from 'zod';
import { BACKENDS } from '../../compute/compute.ts';
import { studyOptions } from '../../posts/study.ts';
import { topicEdit } from '../../posts/topics/edit.ts';
import { filterOptions, inspectOptions, save, source } from './common.ts';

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
    ...filterOptions.shape,
    save,
    backend: z.enum(BACKENDS).optional(),
    /** Score on this file's labels, in place of a random fifth of the posts. */
    test: source.optional(),
    /** Label this file's posts too. */
    apply: source.optional(),
    /** The file's labels are a random sample of its posts, so the shares are corrected by them. */
    labelledAtRandom: z.boolean().optional(),
    /** Write what was learnt from the labels, as classifier.json.gz in `out`. */
    saveClassifier: z.boolean().optional(),
    /** Judge the posts by a classifier that was saved. */
    classifier: source.optional(),
    /** Changes to the topics, in order. They follow those of a project. */
    topicEdits: z.array(topicEdit).optional(),
    /** Show this word or phrase in its contexts. */
    word: z.string().optional(),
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
