import { z } from 'zod';
import { Perceptron, randomLayer, writeRows } from '../../algorithms/learning/perceptron.ts';
import { uploadDense, zeroMatrix } from '../../compute/dense.ts';
import { sequence } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';
import { inTurn } from '../fit.ts';
import { defineModel } from '../model.ts';
import { HeadScorer } from '../scorers/head-scorer.ts';
import { fitEmbeddings } from '../training/als/embeddings.ts';
import { svdPlusPlusDemand } from '../training/als/svd-plus-plus.ts';
import { standardize } from '../training/training.ts';
import { factorsSetting } from '../training/tuning.ts';

const BATCH = 128;
const LEARNING = { rate: 0.002, decay: 10 };

/**
 * A perceptron with two hidden layers reads a pair's embeddings and content, and corrects their score. It learns from
 * the validation rows while the embeddings have not seen them: on their own training rows they seem to need no help.
 */
export const mlp = defineModel({
  id: 'mlp',
  label: 'Neural network (MLP)',
  about: 'A small neural network over tastes and traits',
  learns: 'ratings',
  schema: z.object({
    factors: factorsSetting(30, 62),
    hidden: z
      .int()
      .min(2)
      .max(512)
      .default(64)
      .meta({ title: 'Hidden units', description: 'In the first hidden layer. The second has half as many.' }),
    passes: z.int().min(1).max(1000).default(4).meta({ title: 'Passes', description: "Over the network's examples." }),
  }),
  demand: (size, { factors }) => inTurn(svdPlusPlusDemand(size, { factors }), { seconds: 0.1, waits: 2 }),

  async fit(training, settings, context) {
    const { k, seed } = context;
    const { factors, hidden, passes } = settings;
    const { validation, scale } = training;
    const { embeddings, epochs, traits, examples } = await fitEmbeddings(training, factors, context);
    const { rows, width } = examples;
    const inputs = writeRows(examples, sequence(rows));
    const targets = zeroMatrix(rows, 1);
    standardize(validation.value, scale).forEach(
      (target, row) => (targets.vectors[row * targets.width] = target - inputs.vectors[row * inputs.width]!),
    );
    const random = new Random(seed, 'network');
    const second = Math.ceil(hidden / 2);
    const network = new Perceptron(
      k,
      [randomLayer(width, hidden, random), randomLayer(hidden, second, random), randomLayer(second, 1, random, 0)],
      BATCH,
    );
    const steps = Math.ceil((passes * rows) / BATCH);
    await network.train(uploadDense(k, inputs), uploadDense(k, targets), { steps, ...LEARNING }, random);
    return { scorer: new HeadScorer(embeddings, { layers: await network.read(), traits }), settings, epochs };
  },
});
