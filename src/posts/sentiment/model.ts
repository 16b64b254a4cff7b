import { rowOf } from '../../core/csr.ts';
import { largestAt, NONE } from '../../core/columns.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { Collection } from '../context.ts';
import type { Classifier, Reason } from './classifier.ts';
import type { Category } from './labels.ts';
import { builtInMargins, chancesOf, lexiconMargins, loadBuiltIn, sideOf } from './ready-made.ts';

/** A further linear model, whose margins are added to those before it. */
export interface Adjustment {
  residual: Classifier;
  /** The labels that it learnt from. */
  examples: number;
  /** Whether enough of them were of posts with no verdict for it to judge those too. */
  judgesUnscored: boolean;
}

/** All that is needed to judge a post of any collection. */
export interface SentimentModel {
  classes: Category[];
  method: 'svm' | 'built-in' | 'lexicon';
  /** The SVM, once it has learnt from every label. */
  final?: Classifier;
  /** Set if the model is a saved classifier: the adjustments that it came with. */
  inherited?: Adjustment[];
  /** What the user's own labels have added to all that. */
  adjustment?: Adjustment;
}

export const adjustmentsOf = ({ inherited = [], adjustment }: SentimentModel) =>
  adjustment ? [...inherited, adjustment] : inherited;

function baseMargins({ classes, method, final }: SentimentModel, collection: Collection, post: number) {
  if (final) return final.margins(collection.corpus, collection.posts.text.indices[post]!);
  return (method === 'lexicon' ? lexiconMargins : builtInMargins)(collection, classes, post);
}

/** An adjustment must overcome this lead, or the noise in a few labels would turn every close verdict. */
const HELD_BY = 0.2;

/** Margins as an adjustment finds them. */
export function held(margins?: number[]): number[] | undefined {
  const verdict = toVerdict(margins);
  return margins?.map((margin, label) => margin + (label === verdict ? HELD_BY : -HELD_BY) / 2);
}

/** How strongly a post speaks for each class, if there is anything to go on. */
export function marginsOf(model: SentimentModel, collection: Collection, post: number): number[] | undefined {
  const { corpus, posts } = collection;
  const text = posts.text.indices[post]!;
  let margins = baseMargins(model, collection, post);
  for (const { residual, judgesUnscored } of adjustmentsOf(model)) {
    const before = held(margins);
    if (before) margins = residual.shifts(corpus, text).map((shift, label) => before[label]! + shift);
    else if (judgesUnscored) margins = residual.margins(corpus, text);
  }
  return margins;
}

const toVerdict = (margins?: number[]) => (margins ? largestAt(margins) : NONE);

/** The verdict on a post, or `NONE`. */
export const verdictOf = (model: SentimentModel, collection: Collection, post: number) =>
  toVerdict(marginsOf(model, collection, post));

/** What each word of a post adds to the verdict that a model gave it. */
export async function explain(
  model: SentimentModel,
  collection: Collection,
  post: number,
  verdict: number,
): Promise<Reason[]> {
  if (verdict === NONE) return [];
  const { posts, corpus } = collection;
  const text = posts.text.indices[post]!;
  const side = sideOf(model.classes[verdict]!);
  const adjustment = adjustmentsOf(model).at(-1);
  const isAdjusted = adjustment && verdict !== toVerdict(baseMargins(model, collection, post));
  const classifier = isAdjusted ? adjustment.residual : model.final;
  if (!classifier && model.method === 'lexicon') {
    const { explainFeeling } = await import('../../algorithms/text/lexicon.ts');
    return explainFeeling(cellOf(posts.text, post)!).map(({ word, weight }) => ({
      word,
      weight: (side || 1) * weight,
    }));
  }
  const reasons =
    classifier?.explain(corpus, text, verdict) ??
    Array.from(rowOf(corpus.tokens, text), (token) => ({ word: corpus.vocabulary.ids[token]!, weight: 0 }));
  if (!chancesOf(collection, post)) return reasons;
  // A class's log odds, less the mean of the other two.
  const multiples = classifier?.relianceOnReading(verdict) ?? [-1, 1].map((own) => (own === side ? 1 : -0.5));
  const pulls = (await loadBuiltIn()).explain(corpus, text, multiples);
  return reasons.map(({ word, weight }, place) => ({ word, weight: weight + pulls[place]! }));
}
