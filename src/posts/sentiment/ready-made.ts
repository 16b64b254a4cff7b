// The two models that need none of the user's labels: the built-in one and VADER.
import { softmax } from '../../algorithms/stats/softmax.ts';
import type { Job } from '../../core/job.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Collection } from '../context.ts';
import type { Category } from './labels.ts';

const NEUTRAL_BAND = 0.05;
/** VADER's margin is this and the size of its score, so a faint verdict is the first to change. */
const LEAST_MARGIN = 0.1;

export const loadBuiltIn = () => import('./built-in/model.ts');

/** Has the built-in model read a collection, once. */
export async function addReading(collection: Collection, job: Job): Promise<void> {
  collection.corpus.reading ??= await (await loadBuiltIn()).read(collection, job);
}

/** The built-in model's probabilities of negative, neutral and positive, if it scores the post. */
export function chancesOf({ posts, corpus: { reading } }: Collection, post: number): number[] | undefined {
  const at = 2 * posts.text.indices[post]!;
  if (!reading || Number.isNaN(reading.logOdds[at])) return undefined;
  return softmax([reading.logOdds[at]!, 0, reading.logOdds[at + 1]!]);
}

/** Unless its words or its language field say otherwise. */
export function isEnglish({ posts, corpus }: Collection, post: number): boolean {
  return (
    corpus.language[posts.text.indices[post]!] === 0 &&
    /^(en|und|q[a-z]{2}|zxx|$)/i.test(cellOf(posts.language, post) ?? '')
  );
}

/** VADER's score of a post from −1 to 1, or NaN if it has no known word or is not in English. */
export function feelingOf(collection: Collection, post: number): number {
  return isEnglish(collection, post) ? collection.corpus.feeling[collection.posts.text.indices[post]!]! : NaN;
}

/** −1 for negative, 0 for neutral and 1 for positive. NaN if the class is no feeling. */
export const sideOf = ({ grade }: Category) => Math.sign(grade! - 2);

/** Of the classes on one side, the one whose grade is nearest to a score from −1 to 1, or else −1. */
function nearestClass(classes: Category[], side: number, score: number): number {
  let best = -1;
  const distance = (at: number) => Math.abs(classes[at]!.grade! - 2 - 2 * score);
  for (let at = 0; at < classes.length; at++)
    if (sideOf(classes[at]!) === side && (best < 0 || distance(at) < distance(best))) best = at;
  return best;
}

export const marginsFor = (classes: Category[], verdict: number, size: number) =>
  classes.map((_, label) => (label === verdict ? size : -size));

/** With no neutral class, a neutral post has no verdict. */
export function lexiconMargins(collection: Collection, classes: Category[], post: number): number[] | undefined {
  const feeling = feelingOf(collection, post);
  const verdict = nearestClass(classes, Math.abs(feeling) < NEUTRAL_BAND ? 0 : Math.sign(feeling), feeling);
  return verdict < 0 ? undefined : marginsFor(classes, verdict, LEAST_MARGIN + Math.abs(feeling));
}

/** Each class's probability less that of its strongest rival. */
export function builtInMargins(collection: Collection, classes: Category[], post: number): number[] | undefined {
  const chances = chancesOf(collection, post);
  if (!chances || classes[0]!.grade === undefined) return undefined;
  const score = chances[2]! - chances[0]!;
  const own = classes.map((category, label) =>
    nearestClass(classes, sideOf(category), score) === label ? chances[1 + sideOf(category)]! : 0,
  );
  const [first, second] = own.toSorted((a, b) => b - a) as [number, number];
  return own.map((chance) => chance - (chance === first ? second : first));
}
