import { z } from 'zod';
import { NONE, passing } from '../core/columns.ts';
import { InputError } from '../core/errors.ts';
import { checkpoint, timed } from '../core/job.ts';
import { parseOptions } from '../core/options.ts';
import { DEFAULT_SEED } from '../core/random.ts';
import type { PostsContent } from '../io/content/posts.ts';
import { type Accounts, findAccounts } from './authors/accounts.ts';
import { findInfluence } from './authors/influence.ts';
import type { Collection, Tools } from './context.ts';
import { collect } from './f-fmcr/collector.ts';
import { grade, type Grades } from './f-fmcr/grades.ts';
import { mine, type Relevance } from './f-fmcr/miner.ts';
import { USUAL_ROUNDS } from './hdao-pfec/colony.ts';
import { adjust } from './sentiment/adjustment.ts';
import type { Corrected, Corrections } from './sentiment/corrections.ts';
import { type Labels, readLabels } from './sentiment/labels.ts';
import { type SentimentModel, verdictOf } from './sentiment/model.ts';
import { addReading } from './sentiment/ready-made.ts';
import { modelOf, type SavedClassifier } from './sentiment/saved-classifier.ts';
import { FEWEST_LABELS, judge, type Sentiment, splitPosts } from './sentiment/sentiment.ts';
import { findGroups, type Groups } from './topics/groups.ts';
import { requireSameVectors } from './topics/vector-space.ts';

export const POST_STEPS = ['sentiment', 'relevance', 'groups', 'authors'];

export const postSettings = z.object({
  sentiment: z.enum(['auto', 'built-in', 'lexicon']).default('auto').meta({
    title: 'Sentiment by',
    description:
      'Auto learns from labels, and without them uses the built-in model. Built-in, and lexicon (VADER), use labels only as a test.',
  }),
  cost: z.number().positive().max(100).default(0.15).meta({
    title: 'Cost (C)',
    description: 'How closely the SVM follows its training labels.',
  }),
  topics: z.int().min(1).max(500).optional().meta({
    title: 'Topics',
    description: 'Exactly this many topics. Unset, the resolution decides.',
  }),
  resolution: z.number().positive().max(100).default(2.5).meta({
    title: 'Resolution',
    description: 'Higher gives more and smaller groups; lower, fewer and larger.',
  }),
  rounds: z.int().min(0).max(50).optional().meta({
    title: 'Ant rounds',
    description:
      'Rounds in which ants lay pheromone on the links between posts. Unset, there are none unless groups follow it.',
  }),
  grouping: z.enum(['similarity', 'pheromone']).default('similarity').meta({
    title: 'Group by',
    description: 'The links on which groups are found. Digests use the pheromone if there is any.',
  }),
});

export const studyOptions = z.object({
  /** The steps to take. The default is all of them. */
  only: z.array(z.string()).optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  seed: z.int32().optional(),
});

export function checkStudy({ only = POST_STEPS, settings, seed = DEFAULT_SEED }: z.output<typeof studyOptions>) {
  const unknown = only.find((step) => !POST_STEPS.includes(step));
  if (unknown !== undefined)
    throw new InputError(`There is no step "${unknown}". The steps are: ${POST_STEPS.join(', ')}.`);
  const given = parseOptions(postSettings, settings, 'setting');
  // On similarity groups, the benchmarks' digests are no better for the ants.
  const { rounds = given.grouping === 'pheromone' ? USUAL_ROUNDS : 0 } = given;
  return { steps: only, settings: { ...given, rounds }, seed };
}

export type StudyPlan = ReturnType<typeof checkStudy>;

export interface Study extends Collection {
  plan: StudyPlan;
  /** The file's, with the user's corrections. */
  labels: Labels;
  /** The corrections that it has learnt from, if any. */
  learnt?: Corrections;
  accounts: Accounts;
  sentiment?: Sentiment;
  relevance?: Relevance;
  grades?: Grades;
  groups?: Groups;
  influence?: Float32Array;
  /** The time of each stage. */
  ms: Record<string, number>;
}

/** A ready-made model that scores less of a file than this is no model of it. */
const LEAST_COVERAGE = 0.2;

function withCorrections(labels: Labels, corrections: Iterable<[number, number]>): Labels {
  const classOf = labels.classOf.slice();
  for (const [post, label] of corrections) classOf[post] = label;
  return { ...labels, classOf };
}

/**
 * The labels that are a fair sample, to train and test on: the file's, as corrected. Those that the user adds were chosen
 * by their verdicts, so they only adjust the model, unless there is none.
 */
function fairLabels(study: Study, given: Labels, corrections: Corrections, ready: SentimentModel): Labels {
  const { classOf } = given;
  const count = (holds: (post: number) => boolean) => passing(classOf.length, holds).length;
  const hasModel =
    corrections.size > 0 &&
    (count((post) => classOf[post] !== NONE) >= FEWEST_LABELS ||
      count((post) => verdictOf(ready, study, post) !== NONE) >= LEAST_COVERAGE * classOf.length);
  return withCorrections(
    given,
    [...corrections].filter(([post]) => !hasModel || classOf[post] !== NONE),
  );
}

/** What a study learns from, besides the file's own labels, and is tested on. */
interface Teaching<Test> {
  labels?: Labels;
  corrections?: Corrections;
  /** Those of the corrections that are of proposed posts, whose verdicts the user did not see. */
  blind?: Corrected;
  test?: Test;
  /** It judges the posts in place of any other model. */
  classifier?: SavedClassifier;
}

/** The steps that depend on the labels, so that they can be taken again after a correction. */
export async function learn(
  earlier: Study,
  { labels: given, corrections = new Map(), blind, test, classifier }: Teaching<Collection> & { labels: Labels },
  tools: Tools,
): Promise<Study> {
  const learnt = corrections.size > 0 ? new Map(corrections) : undefined;
  const study = { ...earlier, labels: withCorrections(given, corrections), learnt };
  const {
    plan: { steps, settings },
    relevance,
    ms,
  } = study;
  const method = classifier?.method ?? (settings.sentiment === 'lexicon' ? 'lexicon' : 'built-in');
  const mayLearn = !classifier && settings.sentiment === 'auto';
  const ready: SentimentModel = classifier ? modelOf(classifier, study.corpus) : { classes: given.classes, method };
  if (method !== 'lexicon' && (relevance || steps.includes('sentiment')))
    for (const own of test ? [study, test] : [study]) await timed(ms, 'sentiment', () => addReading(own, tools.job));
  const labels = fairLabels(study, given, corrections, ready);
  await checkpoint(tools.job);
  const split = splitPosts(study, labels, tools.seed, test);
  await checkpoint(tools.job);
  if (test && split.test.rows.length === 0)
    throw new InputError(
      test.posts.label
        ? 'No post of the test file has one of the labels that the first file has.'
        : 'The test file has no labels.',
    );
  if (!mayLearn && !classifier && labels.classes[0]!.grade === undefined)
    throw new InputError(
      `The labels are not feelings, so the ${method === 'lexicon' ? method : 'built-in model'} cannot be tested on them. Leave the label column out.`,
    );
  if (relevance)
    study.grades = await timed(ms, 'grade', () =>
      grade(study, relevance, labels, mayLearn ? split : { ...split, training: new Uint32Array() }, tools),
    );
  if (steps.includes('sentiment'))
    study.sentiment = await timed(ms, 'sentiment', async () => {
      const judged = await judge(study, labels, split, { ready, mayLearn, cost: settings.cost }, tools);
      const base = { ...judged, trainedOn: classifier?.trainedOn ?? judged.trainedOn };
      const { classOf } = study.labels;
      const unlearnt = Uint32Array.from(learnt?.keys() ?? [])
        .filter((post) => classOf[post] !== NONE && (!base.tested || labels.classOf[post] === NONE))
        .sort();
      return unlearnt.length > 0
        ? adjust({ ...base, classOf }, study, unlearnt, blind?.corrections, tools)
        : { ...base, classOf };
    });
  return study;
}

export async function studyPosts(
  posts: PostsContent,
  plan: StudyPlan,
  given: Omit<Tools, 'seed'>,
  { test, labels: known, ...teaching }: Teaching<PostsContent> = {},
): Promise<Study> {
  const { steps, settings, seed } = plan;
  const labels = known ?? (await readLabels(posts));
  const tools = { ...given, seed };
  const ms = {};
  if (test) requireSameVectors(posts, test);
  const collection = await timed(ms, 'tokenize', () => collect(posts, tools));
  const testing = test && (await timed(ms, 'tokenize', () => collect(test, tools)));
  const relevance = steps.includes('relevance')
    ? await timed(ms, 'relevance', () => mine(collection, tools))
    : undefined;
  await checkpoint(tools.job);
  const study = await learn(
    { ...collection, plan, labels, accounts: findAccounts(collection), relevance, ms },
    { ...teaching, labels, test: testing },
    tools,
  );
  if (steps.includes('groups')) {
    study.groups = await timed(ms, 'groups', () =>
      findGroups(collection, { ...settings, antGroups: settings.grouping === 'pheromone' }, tools),
    );
  }
  if (steps.includes('authors') && posts.author)
    study.influence = await timed(ms, 'authors', () => findInfluence(collection, study.accounts, tools));
  return study;
}
