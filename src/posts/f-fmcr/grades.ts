import { countTerms, singletons } from '../../algorithms/text/vectors.ts';
import { pairScorer, uploadFactors } from '../../compute/factors.ts';
import type { Factors } from '../../compute/kernels.ts';
import { gather, NONE, orderDescending, sequence } from '../../core/columns.ts';
import { toPattern } from '../../core/csr.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { checkpoint } from '../../core/job.ts';
import type { Ratings } from '../../core/ratings.ts';
import { cellOf } from '../../io/content/posts.ts';
import { chooseModel, fit } from '../../recommend/choice.ts';
import type { Factorization } from '../../recommend/scorers/scorer.ts';
import { prepareTraining } from '../../recommend/training/training.ts';
import { type Collection, type Tools, within } from '../context.ts';
import type { Labels } from '../sentiment/labels.ts';
import { chancesOf, feelingOf } from '../sentiment/ready-made.ts';
import { type ClassificationScore, FEWEST_LABELS, type PostSplit, scoreVerdicts } from '../sentiment/sentiment.ts';
import { type Relevance, type Writers, writersOf } from './miner.ts';

export interface Grades {
  /** From 0 to 4 for each post, or NaN for one that is not relevant. */
  values: Float32Array;
  /** Each author's factors. */
  authors: Factors;
  from: 'labels' | 'built-in' | 'lexicon';
  /** Held-out posts, classed by cuts fitted on the training posts; and by the paper's bands: under 2, under 4, and 4. */
  cuts?: number[];
  fitted?: ClassificationScore;
  bands?: number;
  /** The mean absolute error of the held-out grades. */
  mae?: number;
}

const MODEL = { model: 'mf', settings: { factors: 16, epochs: 6, penalty: 0.1 } };
const POSTS_PER_BATCH = 200_000;

/** Each token's place among the significant ones, for any collection. */
function termsOf({ corpus }: Collection, words: Dictionary): Uint32Array {
  return Uint32Array.from(corpus.vocabulary.ids, (token) => words.indexOf(token));
}

/** G[author, word]: the mean grade of the author's posts that hold the word. */
function meanGrades(
  collection: Collection,
  { writerOf, count }: Writers,
  words: Dictionary,
  rows: Uint32Array,
  gradeOf: (post: number) => number,
): Ratings {
  const held = countTerms(
    collection.corpus.tokens,
    singletons(gather(collection.posts.text.indices, rows)),
    termsOf(collection, words),
    words.size,
  );
  const byWriter = toPattern(count, gather(writerOf, rows));
  const room = held.columns.length;
  const user = new Uint32Array(room);
  const item = new Uint32Array(room);
  const value = new Float32Array(room);
  const posts = new Float32Array(room);
  const after = new Uint32Array(words.size);
  let cells = 0;
  for (let writer = 0; writer < count; writer++) {
    for (let at = byWriter.start[writer]!, first = cells; at < byWriter.start[writer + 1]!; at++) {
      const row = byWriter.columns[at]!;
      for (let entry = held.start[row]!, grade = gradeOf(rows[row]!); entry < held.start[row + 1]!; entry++) {
        const word = held.columns[entry]!;
        if (after[word]! <= first) {
          user[cells] = writer;
          item[cells] = word;
          after[word] = ++cells;
        }
        const cell = after[word]! - 1;
        value[cell]! += (grade - value[cell]!) / ++posts[cell]!;
      }
    }
  }
  // The last user stands for every author that training has not met.
  return {
    users: count + 1,
    items: words.size,
    user: user.subarray(0, cells),
    item: item.subarray(0, cells),
    value: value.subarray(0, cells),
  };
}

/** A post's grade is the mean of the predictions for its author and each of its significant words. */
async function predict(
  collection: Collection,
  writerOf: Uint32Array,
  words: Dictionary,
  { users, items, scale }: Factorization,
  { compute, job }: Tools,
) {
  const grades = new Float32Array(writerOf.length);
  const termOf = termsOf(collection, words);
  for (let first = 0; first < grades.length; first += POSTS_PER_BATCH) {
    const texts = collection.posts.text.indices.subarray(first, first + POSTS_PER_BATCH);
    const { start, columns } = countTerms(collection.corpus.tokens, singletons(texts), termOf, words.size);
    const writers = new Uint32Array(columns.length);
    texts.forEach((_, row) => writers.fill(writerOf[first + row]!, start[row], start[row + 1]));
    const scores = await compute.run(job, (k) =>
      pairScorer(k, writers, columns)(uploadFactors(k, users), uploadFactors(k, items)),
    );
    texts.forEach((_, row) => {
      let total = 0;
      for (let at = start[row]!; at < start[row + 1]!; at++) total += scores[at]!;
      grades[first + row] = Math.min(
        4,
        Math.max(0, scale.mean + (scale.deviation * total) / (start[row + 1]! - start[row]!)),
      );
    });
  }
  return grades;
}

/** For each boundary between classes, the cut with the fewest posts on its wrong side. */
function fitCuts(grades: Float32Array, rows: Uint32Array, { classes, classOf }: Labels): number[] {
  const graded = rows.filter((post) => !Number.isNaN(grades[post]));
  const order = gather(graded, orderDescending(gather(grades, graded)));
  const cuts = classes.slice(1).map((_, boundary) => {
    let gain = 0;
    let most = 0;
    let cut = 4;
    order.forEach((post, place) => {
      gain += classOf[post]! > boundary ? 1 : -1;
      if (gain > most) {
        most = gain;
        cut = (grades[post]! + (grades[order[place + 1]!] ?? 0)) / 2;
      }
    });
    return cut;
  });
  return cuts.sort((a, b) => a - b);
}

/** F-FMCR's third agent: `mf` on authors × words, from the training posts' labels or else from the built-in model or the lexicon. */
export async function grade(
  collection: Collection,
  { significant }: Relevance,
  labels: Labels,
  split: PostSplit,
  tools: Tools,
): Promise<Grades | undefined> {
  const { classes, classOf } = labels;
  const { seed, job, compute } = tools;
  const words = new Dictionary(Array.from(significant, (token) => collection.corpus.vocabulary.ids[token]!));
  const writers = writersOf(collection);
  const ready = collection.corpus.reading ? 'built-in' : 'lexicon';
  const from = split.training.length >= FEWEST_LABELS && classes[0]!.grade !== undefined ? 'labels' : ready;
  function scoreOf(post: number): number {
    const [negative = NaN, , positive = NaN] = chancesOf(collection, post) ?? [];
    return ready === 'lexicon' ? feelingOf(collection, post) : positive - negative;
  }
  const gradeOf = (post: number) => (from === 'labels' ? classes[classOf[post]!]!.grade! : 2 + 2 * scoreOf(post));
  const rows =
    from === 'labels' ? split.training : sequence(classOf.length).filter((post) => !Number.isNaN(gradeOf(post)));
  if (rows.length < FEWEST_LABELS) return undefined;
  await checkpoint(job);
  const ratings = meanGrades(collection, writers, words, rows, gradeOf);
  if (ratings.value.length < 10) return undefined;
  const training = await prepareTraining({ ratings, implicit: false, content: {} }, seed, within(job, 'grade', 0, 0.2));
  const { scorer } = await fit(compute, training, chooseModel({ ...MODEL, seed }), within(job, 'grade', 0.2, 1));
  const model = scorer.factors;
  const values = await predict(collection, writers.writerOf, words, model, tools);
  if (from !== 'labels') return { values, from, authors: model.users };

  const { test } = split;
  const known = (post: number) =>
    collection.posts.author?.dictionary.indexOf(cellOf(test.collection.posts.author, post) ?? '') ?? -1;
  const strangers = () =>
    test.classOf.map((_, post) => (known(post) < 0 || writers.count === classOf.length ? writers.count : known(post)));
  const tested =
    test.collection === collection ? values : await predict(test.collection, strangers(), words, model, tools);
  // Held-out posts are mostly by authors that the model has not met, so the cuts are fitted as if it had met none.
  const cuts = fitCuts(
    await predict(
      collection,
      classOf.map(() => writers.count),
      words,
      model,
      tools,
    ),
    split.training,
    labels,
  );
  await checkpoint(job);
  const by = (classOfGrade: (grade: number) => number) =>
    scoreVerdicts(test, classes.length, (post) => (Number.isNaN(tested[post]) ? NONE : classOfGrade(tested[post]!)));
  const errors = Array.from(test.rows, (post) => Math.abs(tested[post]! - classes[test.classOf[post]!]!.grade!)).filter(
    (error) => !Number.isNaN(error),
  );
  const inBand = (value: number) =>
    classes.findIndex(({ grade }) => Math.sign(grade! - 2) === (value < 2 ? -1 : value < 4 ? 0 : 1));
  const rightInBands = test.rows.filter(
    (post) => !Number.isNaN(tested[post]) && inBand(tested[post]!) === test.classOf[post],
  ).length;
  await checkpoint(job);
  return {
    values,
    authors: model.users,
    from,
    cuts,
    fitted: by((value) => cuts.filter((cut) => value > cut).length),
    bands: errors.length > 0 ? rightInBands / errors.length : undefined,
    mae: errors.length > 0 ? errors.reduce((a, b) => a + b) / errors.length : undefined,
  };
}
