// What the user's own labels do to a model. They are mostly its mistakes, so a model of them alone would learn its opposite.
import { FeatureHasher } from '../../algorithms/text/features.ts';
import { gather, NONE, passing } from '../../core/columns.ts';
import { inTurns } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Collection, Tools } from '../context.ts';
import { Classifier } from './classifier.ts';
import type { Corrections } from './corrections.ts';
import { held, marginsOf, verdictOf } from './model.ts';
import { marginsFor } from './ready-made.ts';
import { FEWEST_LABELS, type Sentiment } from './sentiment.ts';

const COST = 0.3;
const WORD_BITS = 18;
/** Together the anchors weigh 8 · m · (m / n)⁴ labels, where m of the n labels on posts with a verdict contradict it. */
const ANCHOR_WEIGHT = 8;
const ANCHOR_FADING = 4;
const MOST_ANCHORS = 20_000;

/**
 * Fits w in margin(x) = base(x) + w · x to the labels of `examples`, which the base has not learnt from (Yang, Yan and
 * Hauptmann's adaptive SVM). The unlabelled posts are anchors: each pays for any shift against its present verdict. They
 * stand in for the right verdicts that a user passes over, so they count less as more labels confirm a verdict. The `blind`
 * labels were given with no verdict in sight, so nothing was passed over for them.
 */
export async function adjust(
  sentiment: Sentiment,
  collection: Collection,
  examples: Uint32Array,
  blind: Corrections | undefined,
  tools: Tools,
): Promise<Sentiment> {
  const { classes, classOf, verdicts: before } = sentiment;
  const judged = examples.filter((post) => before[post] !== NONE);
  const mistakes = judged.filter((post) => before[post] !== classOf[post] && !blind?.has(post)).length;
  const open = passing(classOf.length, (post) => classOf[post] === NONE && before[post] !== NONE);
  const drawn = new Random(tools.seed, 'anchors').permutation(open.length).subarray(0, mistakes && MOST_ANCHORS);
  const anchors = gather(open, drawn);
  const anchorCost = (COST * ANCHOR_WEIGHT * mistakes * (mistakes / judged.length) ** ANCHOR_FADING) / anchors.length;
  const offsets = [
    ...Array.from(examples, (post) => held(marginsOf(sentiment, collection, post)) ?? classes.map(() => 0)),
    ...Array.from(anchors, (post) => marginsFor(classes, before[post]!, 1)),
  ];
  const residual = await Classifier.train(
    // From labels that are mostly its mistakes, it would learn to turn the built-in model round.
    new FeatureHasher(collection.corpus, WORD_BITS, mistakes <= judged.length / 2),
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
    if (classOf[post] === NONE) verdicts[post] = verdictOf(adjusted, collection, post);
  });
  return adjusted;
}
