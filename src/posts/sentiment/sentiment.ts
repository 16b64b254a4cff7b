import { NONE, sequence, where } from '../../core/columns.ts';
import { inTurns } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { plural } from '../../core/text.ts';
import { cellOf } from '../../io/content/posts.ts';
import { type Collection, type Tools, within } from '../context.ts';
import { findMessages } from '../topics/messages.ts';
import { Classifier } from './classifier.ts';
import { type Category, classify, type Labels } from './labels.ts';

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

/** A second linear model, whose margins are added to those of the first. */
export interface Adjustment {
  residual: Classifier;
  /** The labels that it learnt from. */
  examples: number;
  /** Whether enough of them were of posts with no verdict for it to judge those too. */
  judgesUnscored: boolean;
}

export interface Sentiment extends Labels {
  method: 'svm' | 'lexicon';
  /** For each post: the held-out verdict, the verdict on one with no label, or `NONE`. The lexicon gives all a verdict. */
  verdicts: Uint32Array;
  score?: ClassificationScore;
  /** The lexicon on the same posts, for comparison. */
  lexiconScore?: ClassificationScore;
  /** The model that was tested, and the one that has learnt from every label. They may be the same. */
  tested?: Classifier;
  final?: Classifier;
  /** What the user's own labels have added to the final model or the lexicon. */
  adjustment?: Adjustment;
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
const NEUTRAL_BAND = 0.05;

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
  { rows, classOf }: PostSplit['test'],
  classes: number,
  verdictOf: (post: number) => number,
): ClassificationScore | undefined {
  const confusion = Array.from({ length: classes }, () => Array<number>(classes).fill(0));
  for (const post of rows) {
    const verdict = verdictOf(post);
    if (verdict !== NONE) confusion[classOf[post]!]![verdict]!++;
  }
  const sizes = confusion.map((row) => row.reduce((a, b) => a + b));
  const tested = sizes.reduce((a, b) => a + b);
  if (tested === 0) return undefined;
  const accuracy = confusion.reduce((total, row, label) => total + row[label]!, 0) / tested;
  const spread = 1.96 ** 2 / tested;
  const end = (side: number) =>
    (accuracy + spread / 2 + side * Math.sqrt(spread * (accuracy * (1 - accuracy) + spread / 4))) / (1 + spread);
  return {
    accuracy,
    interval: [end(-1), end(1)],
    tested,
    coverage: tested / rows.length,
    baseline: Math.max(...sizes) / tested,
    confusion,
  };
}

/** Unless its words or its language field say otherwise. */
export function isEnglish({ posts, corpus }: Collection, post: number): boolean {
  return (
    corpus.language[posts.text.indices[post]!] === 0 &&
    /^(en|und|q[a-z]{2}|zxx|$)/i.test(cellOf(posts.language, post) ?? '')
  );
}

/** The lexicon's score of a post from −1 to 1, or NaN if it has no known word or is not in English. */
export function feelingOf(collection: Collection, post: number): number {
  return isEnglish(collection, post) ? collection.corpus.feeling[collection.posts.text.indices[post]!]! : NaN;
}

/** The class whose grade is nearest to the lexicon's verdict. With no neutral class, a neutral post has none. */
export function lexiconVerdict(collection: Collection, classes: Category[], post: number): number {
  const feeling = feelingOf(collection, post);
  if (Number.isNaN(feeling)) return NONE;
  const sign = Math.abs(feeling) < NEUTRAL_BAND ? 0 : Math.sign(feeling);
  const distance = ({ grade }: Category) =>
    Math.sign(grade! - 2) === sign ? Math.abs(grade! - 2 - 2 * feeling) : Infinity;
  const best = classes.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return distance(best) < Infinity ? classes.indexOf(best) : NONE;
}

function byLexicon(collection: Collection, labels: Labels, split: PostSplit, notes: string[]): Sentiment {
  const { classes, classOf } = labels;
  const verdicts = classOf.map((_, post) => lexiconVerdict(collection, classes, post));
  // The lexicon learns nothing, so every label can test it.
  const test =
    split.test.collection === collection
      ? { ...split.test, rows: sequence(classOf.length).filter((post) => classOf[post] !== NONE) }
      : split.test;
  const score =
    test.rows.length < FEWEST_TESTED && test.collection === collection
      ? undefined
      : scoreVerdicts(test, classes.length, (post) => lexiconVerdict(test.collection, classes, post));
  return { ...labels, method: 'lexicon', verdicts, score, trainedOn: 0, notes };
}

/** A linear SVM where there are labels to learn from, and otherwise the lexicon. */
export async function judge(
  collection: Collection,
  labels: Labels,
  split: PostSplit,
  settings: { lexicon: boolean; cost: number },
  tools: Tools,
): Promise<Sentiment> {
  const { classes, classOf } = labels;
  const { training, test } = split;
  const labelled = sequence(classOf.length).filter((post) => classOf[post] !== NONE);
  const notes = labels.note ? [labels.note] : [];
  const canLearn = labelled.length >= FEWEST_LABELS && training.some((post) => classOf[post] !== classOf[training[0]!]);
  if (!canLearn && labelled.length > 0)
    notes.push(
      `There ${labelled.length === 1 ? 'is' : 'are'} ${plural(labelled.length, 'label')}. Learning takes at least ${FEWEST_LABELS}, of two kinds or more.`,
    );
  if (!canLearn || settings.lexicon) return byLexicon(collection, labels, split, notes);

  const encoder = Classifier.encoderFor(collection);
  const learnsAgain = labelled.length < classOf.length && labelled.length > training.length;
  const train = (rows: Uint32Array, from: number, to: number) =>
    Classifier.train(encoder, collection, rows, classOf, classes.length, settings.cost, {
      ...tools,
      job: within(tools.job, 'sentiment', from, to),
    });
  const tested = await train(training, 0, learnsAgain ? 0.5 : 1);
  const final = learnsAgain ? await train(labelled, 0.5, 1) : tested;
  const predict = (model: Classifier, { posts, corpus }: Collection, post: number) =>
    model.predict(corpus, posts.text.indices[post]!);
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
  const lexiconScore = scoreVerdicts(test, classes.length, (post) => lexiconVerdict(test.collection, classes, post));
  return { ...labels, method: 'svm', verdicts, score, lexiconScore, tested, final, trainedOn: training.length, notes };
}

/** What a post is taken to be: its label if it has one and labels are in use, and otherwise its verdict. */
export function sentimentOf({ classOf, verdicts }: Pick<Sentiment, 'classOf' | 'verdicts'>, post: number): number {
  return classOf[post] === NONE ? verdicts[post]! : classOf[post]!;
}
