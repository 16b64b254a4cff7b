// Labels for a random sample of the posts, which test the model and correct its shares. They never teach it.
import { type Estimate, PredictionPowered, type Predictions } from '../../algorithms/stats/prediction-powered.ts';
import { wilson } from '../../algorithms/stats/wilson.ts';
import { joined } from '../../algorithms/text/hashing.ts';
import { NONE, orderDescending, passing, sum } from '../../core/columns.ts';
import type { Study } from '../study.ts';
import type { Corrections } from './corrections.ts';
import { adjustmentsOf } from './model.ts';
import { chancesOf } from './ready-made.ts';
import { FEWEST_CHECKED, USUAL_SAMPLE } from './sample-sizes.ts';
import { scoreVerdicts, sentimentOf } from './sentiment.ts';

/**
 * The order in which posts are drawn. Each post's place follows from its own ticket, such as its line of the file, so a part
 * of the file is drawn in the order of the whole.
 */
export function drawOrder(tickets: Uint32Array): Uint32Array {
  const scramble = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
  return orderDescending(tickets.map((ticket) => scramble(scramble(joined(1, ticket)))));
}

/**
 * How many posts at the start of the order have an answer. Only these are a random sample: answers that were given under
 * a filter lie scattered in the order of the whole, and count once the sample has come to them.
 */
export function countDrawn(order: Uint32Array, answers: Corrections): number {
  const open = order.findIndex((post) => !answers.has(post));
  return open < 0 ? order.length : open;
}

/** The built-in model's probabilities, and where another model has the last word, its verdicts. */
function predictionsOf(study: Study, withVerdicts: boolean): Predictions {
  const { posts, sentiment, labels } = study;
  const width = 2 + (withVerdicts ? labels.classes.length : 0);
  const values = new Float32Array(posts.count * width);
  for (let post = 0; post < posts.count; post++) {
    const [negative = 0, , positive = 0] = chancesOf(study, post) ?? [];
    const mood = withVerdicts ? sentimentOf(sentiment!, post) : NONE;
    values[post * width] = negative;
    values[post * width + 1] = positive;
    if (mood !== NONE) values[post * width + 2 + mood] = 1;
  }
  return { width, values };
}

/** A random sample with enough labels to go on. */
export class Sample {
  private constructor(
    private readonly study: Study,
    /** `NONE` for a post outside it. */
    readonly labelOf: Uint32Array,
    /** The labels are the file's, which the model may have learnt from. */
    readonly isInFile: boolean,
    private readonly estimator: PredictionPowered,
  ) {}

  static of(study: Study, labelOf: Uint32Array, isInFile: boolean): Sample | undefined {
    const { sentiment, labels } = study;
    if (!sentiment || labelOf.filter((label) => label !== NONE).length < FEWEST_CHECKED) return undefined;
    const hasLabels = labels.classOf.some((label) => label !== NONE);
    const isBuiltIn = sentiment.method === 'built-in' && adjustmentsOf(sentiment).length === 0 && !hasLabels;
    const predictions = predictionsOf(study, !isInFile && !isBuiltIn);
    return new Sample(study, labelOf, isInFile, new PredictionPowered(predictions, labelOf, labels.classes.length));
  }

  estimate(posts: Uint32Array) {
    return this.estimator.estimate(posts);
  }

  /** The model's accuracy on this file, and how exact the shares are now and would be with more labels. */
  describe(posts: Uint32Array) {
    const { sentiment, labels } = this.study;
    const { labelOf } = this;
    const { shares, checked } = this.estimate(posts);
    const rows = posts.filter((post) => labelOf[post] !== NONE && labels.classOf[post] === NONE);
    const margin = (own: Estimate[]) => Math.max(...own.map(({ interval: [low, high] }) => (high - low) / 2));
    const own = labels.classes.map((_, label) => passing(posts.length, (at) => labelOf[posts[at]!] === label).length);
    const counts = new Set(
      [2, 4, 10].map((times) => Math.min(posts.length, times * Math.max(checked, USUAL_SAMPLE / 2))),
    );
    return {
      checked,
      score: scoreVerdicts({ rows, classOf: labelOf }, labels.classes.length, (post) => sentiment!.verdicts[post]!),
      /** Half the width of the widest interval. */
      margin: margin(shares),
      /** The same from the labels alone, without the model. */
      marginOfLabels: margin(
        own
          .map((count) => count / (sum(own) || 1))
          .map((share) => ({ share, interval: wilson(share, checked / (1 - checked / posts.length)) })),
      ),
      withMore: Array.from(counts, (count) => ({
        labels: count,
        margin: margin(this.estimator.estimate(posts, count).shares),
      })),
    };
  }
}
