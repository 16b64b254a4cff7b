import { softmax } from '../../src/algorithms/stats/softmax.ts';
import { largestAt, sum } from '../../src/core/columns.ts';
import { LANGUAGES } from '../../src/posts/sentiment/built-in/languages.ts';
import type { Weights } from '../../src/posts/sentiment/built-in/weights.ts';
import { CLASSES, type Example } from './examples.ts';

const BINS = 10;

const rounded = (value: number) => Number(value.toFixed(3));

/** How well the weights do on the examples of one language. */
export function measure(weights: Weights, examples: Example[]) {
  const confusion = CLASSES.map(() => CLASSES.map(() => 0));
  const excess = Array<number>(BINS).fill(0);
  for (const { row, label, language } of examples) {
    const [negative, positive] = weights.logOdds(row, language);
    const chances = softmax([negative, 0, positive]);
    const verdict = largestAt(chances);
    confusion[label]![verdict]!++;
    excess[Math.min(BINS - 1, Math.floor(BINS * chances[verdict]!))]! += chances[verdict]! - +(verdict === label);
  }
  const mean = (of: (right: number, labelled: number, judged: number) => number) =>
    sum(confusion.map((row, at) => of(row[at]!, sum(row), sum(confusion.map((own) => own[at]!))))) / CLASSES.length;
  return {
    language: LANGUAGES[examples[0]!.language]!,
    tested: examples.length,
    accuracy: rounded(sum(confusion.map((row, at) => row[at]!)) / examples.length),
    macroRecall: rounded(mean((right, labelled) => right / labelled)),
    macroF1: rounded(mean((right, labelled, judged) => (2 * right) / (labelled + judged))),
    /** The mean gap between the confidence and the accuracy, over ten bins of confidence. */
    calibrationError: rounded(sum(excess.map(Math.abs)) / examples.length),
  };
}
