import { z } from 'zod';
import { Svm, trainSvm } from '../../algorithms/learning/svm.ts';
import { widthFor, zeroMatrix } from '../../compute/dense.ts';
import { sequence, summarize } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { inTurn } from '../fit.ts';
import { defineModel } from '../model.ts';
import { HeadScorer } from '../scorers/head-scorer.ts';
import { fitEmbeddings } from '../training/als/embeddings.ts';
import { svdPlusPlusDemand } from '../training/als/svd-plus-plus.ts';
import { standardize } from '../training/training.ts';
import { factorsSetting } from '../training/tuning.ts';

/** The score and the constant are multiplied by this, which all but frees their weights from the penalty. */
const EMPHASIS = 4;

/**
 * A linear C-SVM on what `mlp` reads says whether a rating will be above a line. Its margin is also turned into a
 * rating, by a straight line fitted to the same rows.
 */
export const svm = defineModel({
  id: 'svm',
  label: 'Liked or not (linear SVM)',
  about: 'Tells liked from not liked',
  learns: 'ratings',
  schema: z.object({
    factors: factorsSetting(30, 62),
    cost: z
      .number()
      .positive()
      .max(1000)
      .default(0.002)
      .meta({ title: 'Cost', description: 'C: how much a wrong answer costs, against large weights.' }),
    liked: z.number().optional().meta({
      title: 'Liked above',
      description: 'A higher rating than this means "liked". Unset, it is the mean rating.',
    }),
  }),
  demand: (size, { factors }) => inTurn(svdPlusPlusDemand(size, { factors }), { seconds: 0, waits: 1 }),

  async fit(training, { factors, cost, liked }, context) {
    const { validation, scale } = training;
    const line = liked ?? scale.mean;
    if (!(line >= scale.min && line < scale.max))
      throw new InputError(`Ratings go from ${scale.min} to ${scale.max}, so ${line} does not divide them.`);
    const { embeddings, epochs, traits, examples } = await fitEmbeddings(training, factors, context);
    const { rows, width, fill } = examples;
    const row = { count: width + 1, indices: sequence(width + 1), values: new Float32Array(width + 1) };
    function example(at: number) {
      fill(at, row.values.fill(0).fill(EMPHASIS, width));
      row.values[0]! *= EMPHASIS;
      return row;
    }
    const machine = new Svm(width + 1, 2);
    const labels = Uint32Array.from(validation.value, (value) => +(value > line));
    await trainSvm(machine, example, labels, cost, new Random(context.seed, 'svm'), context.job);

    const margins = Float32Array.from({ length: rows }, (_, at) => machine.margin(example(at), 0));
    const targets = standardize(validation.value, scale);
    const { mean, deviation } = summarize(margins);
    const covariance = targets.reduce((total, target, at) => total + target * (margins[at]! - mean), 0) / rows;
    const slope = Math.max(1e-3, covariance / (deviation ** 2 || 1));
    const atZero = summarize(targets).mean - slope * mean;
    const layer = { weights: zeroMatrix(widthFor(width), 1), biases: zeroMatrix(1, 1) };
    for (let at = 1; at < width; at++) layer.weights.vectors[at * layer.weights.width] = slope * machine.weights[at]!;
    // A head's output is added to the score, which this one replaces.
    layer.weights.vectors[0] = slope * EMPHASIS * machine.weights[0]! - 1;
    layer.biases.vectors[0] = slope * EMPHASIS * machine.weights[width]! + atZero;
    return {
      scorer: new HeadScorer(embeddings, { layers: [layer], traits }),
      epochs,
      liking: { line, cut: scale.mean + scale.deviation * atZero },
      settings: { factors, cost, liked: Number(line.toPrecision(3)) },
    };
  },
});
