import { wilson } from '../../algorithms/stats/wilson.ts';
import { NONE, passing, sequence, where } from '../../core/columns.ts';
import { inTurns, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { plural } from '../../core/text.ts';
import { type Collection, type Tools, within } from '../context.ts';
import { findMessages } from '../topics/messages.ts';
import { Classifier } from './classifier.ts';
import { classify, type Labels } from './labels.ts';
import { type SentimentModel, verdictOf } from './model.ts';

/** Verdicts beside labels that they never saw. */
export interface ClassificationScore {
  /** Of the posts that got a verdict. */
  accuracy: number;
  /** 95%, by Wilson's formula. */
  interval: [number, number];
  tested: number;
  /** The share that got a verdict. */
  coverage: number;
  /** The accuracy of always saying the most common label. */
  baseline: number;
  /** Rows are labels, and columns verdicts. */
  confusion: number[][];
}

export interface Sentiment extends Labels, SentimentModel {
  /** For each post: the held-out verdict, the verdict on one with no label, or `NONE`. A model that did not learn here gives all a verdict. */
  verdicts: Uint32Array;
  score?: ClassificationScore;
  /** The lexicon on the same posts, for comparison. */
  lexiconScore?: ClassificationScore;
  /** The SVM that was tested. It may be the final one. */
  tested?: Classifier;
  trainedOn: number;
  notes: string[];
}

/** The posts to learn from, and those to test on, which may be another file's. */
export interface PostSplit {
  training: Uint32Array;
  test: { collection: Collection; rows: Uint32Array; classOf: Uint32Array };
}

export const FEWEST_LABELS = 30;
const FEWEST_TESTED = 10;

/** Holds out a fifth of the labelled posts. Repeats and reposts stay together, or the test would leak. */
export function splitPosts(
  collection: Collection,
  { classes, classOf }: Labels,
  seed: number,
  test?: Collection,
): PostSplit {
  const labelled = (labels: Uint32Array) => sequence(labels.length).filter((post) => labels[post] !== NONE);
  if (test) {
    const own = classify(test.posts, classes);
    return { training: labelled(classOf), test: { collection: test, rows: labelled(own), classOf: own } };
  }
  const { messageOf, firstPost } = findMessages(collection);
  const isLabelled = new Uint8Array(firstPost.length);
  for (const post of labelled(classOf)) isLabelled[messageOf[post]!] = 1;
  const messages = where(isLabelled, 1);
  const isHeld = new Uint8Array(firstPost.length);
  for (const at of where(
    new Random(seed, 'held-out posts').choose(Math.round(messages.length / 5), messages.length),
    1,
  ))
    isHeld[messages[at]!] = 1;
  const part = (held: number) => labelled(classOf).filter((post) => isHeld[messageOf[post]!] === held);
  return { training: part(0), test: { collection, rows: part(1), classOf } };
}

export function scoreVerdicts(
  { rows, classOf }: Pick<PostSplit['test'], 'rows' | 'classOf'>,
  classes: number,
  judged: (post: number) => number,
): ClassificationScore | undefined {
  const confusion = Array.from({ length: classes }, () => Array<number>(classes).fill(0));
  for (const post of rows) {
    const verdict = judged(post);
    if (verdict !== NONE) confusion[classOf[post]!]![verdict]!++;
  }
  const sizes = confusion.map((row) => row.reduce((a, b) => a + b));
  const tested = sizes.reduce((a, b) => a + b);
  if (tested === 0) return undefined;
  const accuracy = confusion.reduce((total, row, label) => total + row[label]!, 0) / tested;
  return {
    accuracy,
    interval: wilson(accuracy, tested),
    tested,
    coverage: tested / rows.length,
    baseline: Math.max(...sizes) / tested,
    confusion,
  };
}

/** A model that learns nothing from these labels, so that every one of them can test it. */
async function applyModel(model: SentimentModel, collection: Collection, labels: Labels, split: PostSplit, job: Job) {
  const { classes, classOf } = labels;
  const verdicts = new Uint32Array(classOf.length);
  await inTurns(verdicts.length, job, (post) => (verdicts[post] = verdictOf(model, collection, post)));
  const isOwn = split.test.collection === collection;
  const test = isOwn ? { ...split.test, rows: passing(classOf.length, (post) => classOf[post] !== NONE) } : split.test;
  const score =
    isOwn && test.rows.length < FEWEST_TESTED
      ? undefined
      : scoreVerdicts(test, classes.length, (post) => verdictOf(model, test.collection, post));
  return { ...labels, ...model, verdicts, score };
}

/** A linear SVM where there are labels to learn from, and otherwise the `ready` model, which can also be insisted on. */
export async function judge(
  collection: Collection,
  labels: Labels,
  split: PostSplit,
  settings: { ready: SentimentModel; mayLearn: boolean; cost: number },
  tools: Tools,
): Promise<Sentiment> {
  const { classes, classOf } = labels;
  const { training, test } = split;
  const labelled = sequence(classOf.length).filter((post) => classOf[post] !== NONE);
  const notes = labels.note ? [labels.note] : [];
  const canLearn = labelled.length >= FEWEST_LABELS && training.some((post) => classOf[post] !== classOf[training[0]!]);
  if (settings.mayLearn && !canLearn && labelled.length > 0)
    notes.push(
      `There ${labelled.length === 1 ? 'is' : 'are'} ${plural(labelled.length, 'label')}. Learning takes at least ${FEWEST_LABELS}, of two kinds or more.`,
    );
  if (!canLearn || !settings.mayLearn)
    return { ...(await applyModel(settings.ready, collection, labels, split, tools.job)), trainedOn: 0, notes };

  const encoder = Classifier.encoderFor(collection);
  const learnsAgain = labelled.length < classOf.length && labelled.length > training.length;
  const train = (rows: Uint32Array, from: number, to: number) =>
    Classifier.train(encoder, collection, rows, classOf, classes.length, settings.cost, {
      ...tools,
      job: within(tools.job, 'sentiment', from, to),
    });
  const tested = await train(training, 0, learnsAgain ? 0.5 : 1);
  const final = learnsAgain ? await train(labelled, 0.5, 1) : tested;
  const predict = (svm: Classifier, own: Collection, post: number) =>
    verdictOf({ classes, method: 'svm', final: svm }, own, post);
  const verdicts = new Uint32Array(classOf.length).fill(NONE);
  const testVerdicts = test.collection === collection ? verdicts : new Uint32Array(test.classOf.length);
  await inTurns(
    test.rows.length,
    tools.job,
    (at) => (testVerdicts[test.rows[at]!] = predict(tested, test.collection, test.rows[at]!)),
  );
  await inTurns(
    classOf.length,
    tools.job,
    (post) => classOf[post] === NONE && (verdicts[post] = predict(final, collection, post)),
  );
  const score = scoreVerdicts(test, classes.length, (post) => testVerdicts[post]!);
  const lexiconScore = scoreVerdicts(test, classes.length, (post) =>
    verdictOf({ classes, method: 'lexicon' }, test.collection, post),
  );
  return { ...labels, method: 'svm', verdicts, score, lexiconScore, tested, final, trainedOn: training.length, notes };
}

/** What a post is taken to be: its label if it has one and labels are in use, and otherwise its verdict. */
export function sentimentOf({ classOf, verdicts }: Pick<Sentiment, 'classOf' | 'verdicts'>, post: number): number {
  return classOf[post] === NONE ? verdicts[post]! : classOf[post]!;
}
