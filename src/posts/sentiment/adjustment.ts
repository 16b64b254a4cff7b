// What the user's own labels do to a model. They are mostly its mistakes, so a model of them alone would learn its opposite.
import { FeatureHasher } from '../../algorithms/text/features.ts';
import { gather, largestAt, NONE, passing } from '../../core/columns.ts';
import { inTurns } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Collection, Tools } from '../context.ts';
import { Classifier } from './classifier.ts';
import { feelingOf, FEWEST_LABELS, lexiconVerdict, type Sentiment } from './sentiment.ts';

export type SentimentModel = Pick<Sentiment, 'classes' | 'final' | 'adjustment'>;

const COST = 0.3;
const WORD_BITS = 18;
/** The lexicon's margin is this and the size of its score, so a faint verdict is the first to change. */
const LEAST_MARGIN = 0.1;
/** Together the anchors weigh 8 · m · (m / n)⁴ labels, where m of the n labels on posts with a verdict contradict it. */
const ANCHOR_WEIGHT = 8;
const ANCHOR_FADING = 4;
const MOST_ANCHORS = 20_000;

/** The verdict of the SVM or the lexicon, before any adjustment. */
export function baseVerdict({ classes, final }: SentimentModel, collection: Collection, post: number): number {
  return final
    ? final.predict(collection.corpus, collection.posts.text.indices[post]!)
    : lexiconVerdict(collection, classes, post);
}

const marginsFor = ({ classes }: SentimentModel, verdict: number, size: number) =>
  classes.map((_, label) => (verdict === NONE ? 0 : label === verdict ? size : -size));

function baseMargins(model: SentimentModel, collection: Collection, post: number, verdict: number): number[] {
  return model.final && verdict !== NONE
    ? model.final.margins(collection.corpus, collection.posts.text.indices[post]!)
    : marginsFor(model, verdict, LEAST_MARGIN + Math.abs(feelingOf(collection, post)));
}

/** The verdict on a post of any collection, or `NONE`. */
export function verdictOf(
  model: SentimentModel,
  collection: Collection,
  post: number,
  base = baseVerdict(model, collection, post),
): number {
  if (!model.adjustment) return base;
  const { residual, judgesUnscored } = model.adjustment;
  const text = collection.posts.text.indices[post]!;
  if (base === NONE) return judgesUnscored ? residual.predict(collection.corpus, text) : NONE;
  const shifts = residual.margins(collection.corpus, text);
  return largestAt(baseMargins(model, collection, post, base).map((margin, label) => margin + shifts[label]!));
}

/**
 * Fits w in margin(x) = base(x) + w · x to the labels of `examples`, which the base has not learnt from (Yang, Yan and
 * Hauptmann's adaptive SVM). The unlabelled posts are anchors: each pays for any shift against its present verdict. They
 * stand in for the right verdicts that a user passes over, so they count less as more labels confirm a verdict.
 */
export async function adjust(
  sentiment: Sentiment,
  collection: Collection,
  examples: Uint32Array,
  tools: Tools,
): Promise<Sentiment> {
  const { classes, classOf, verdicts: before } = sentiment;
  const judged = examples.filter((post) => before[post] !== NONE);
  const mistakes = judged.filter((post) => before[post] !== classOf[post]).length;
  const open = passing(classOf.length, (post) => classOf[post] === NONE && before[post] !== NONE);
  const drawn = new Random(tools.seed, 'anchors').permutation(open.length).subarray(0, mistakes && MOST_ANCHORS);
  const anchors = gather(open, drawn);
  const anchorCost = (COST * ANCHOR_WEIGHT * mistakes * (mistakes / judged.length) ** ANCHOR_FADING) / anchors.length;
  const offsets = [
    ...Array.from(examples, (post) => baseMargins(sentiment, collection, post, before[post]!)),
    ...Array.from(anchors, (post) => marginsFor(sentiment, before[post]!, 1)),
  ];
  const residual = await Classifier.train(
    new FeatureHasher(collection.corpus, WORD_BITS),
    collection,
    examples,
    classOf,
    classes.length,
    {
      costOf: (example) => (example < examples.length ? COST : anchorCost),
      offsetOf: (example, label) => offsets[example]![label]!,
    },
    tools,
    { rows: anchors, classOf: before },
  );
  const judgesUnscored = examples.length - judged.length >= FEWEST_LABELS;
  const verdicts = before.slice();
  const adjusted = { ...sentiment, verdicts, adjustment: { residual, examples: examples.length, judgesUnscored } };
  await inTurns(classOf.length, tools.job, (post) => {
    if (classOf[post] === NONE) verdicts[post] = verdictOf(adjusted, collection, post, before[post]);
  });
  return adjusted;
}
