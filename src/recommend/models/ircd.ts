import { z } from 'zod';
import { encodeRows } from '../../algorithms/learning/autoencoder.ts';
import { zeroMatrix } from '../../compute/dense.ts';
import { vectorOf } from '../../compute/factors.ts';
import type { Factors, Matrix } from '../../compute/kernels.ts';
import { bestCandidates, listOf, onlyAllowed } from '../../compute/lists.ts';
import { sequence, sum, tally } from '../../core/columns.ts';
import { Random } from '../../core/random.ts';
import { centreItems, itemTable, requireContent } from '../content/cold.ts';
import { asDense, commonest } from '../content/commonest.ts';
import { demandOf, fitModel, inTurn, step } from '../fit.ts';
import { dot } from '../lists/similarity.ts';
import { defineModel } from '../model.ts';
import { timesvdpp } from './svdpp.ts';

const MOST_FEATURES = 1024;
/** Batches for each layer of the autoencoder. */
const STEPS = 300;
/** A neighbour counts by its ratings, times its correlation to this power. */
const SHARPNESS = 4;

/** Each code less the mean code and its own mean, at length 1, so that dot products are correlations. */
function standardizeCodes(codes: Matrix): Factors {
  const { rows, width, vectors } = codes;
  const usual = new Float32Array(width);
  vectors.forEach((value, at) => (usual[at % width]! += value / rows));
  for (let row = 0; row < rows; row++) {
    const own = vectorOf(codes, row).map((value, at) => value - usual[at]!);
    const mean = sum(own) / width;
    const centred = own.map((value) => value - mean);
    const length = Math.sqrt(dot(centred, centred)) || 1;
    vectorOf(codes, row).set(centred.map((value) => value / length));
  }
  return { ...codes, biases: new Float32Array(rows) };
}

/**
 * A stacked denoising autoencoder gives each item a code. An item's row is expected at the mean of the rated items whose
 * codes correlate most with its own. That is all there is for a new item, and timeSVD++'s penalty is centred there.
 */
export const ircd = defineModel({
  id: 'ircd',
  label: 'Autoencoder with timeSVD++ (IRCD)',
  about: 'Places new items by their descriptions',
  learns: 'ratings',
  schema: z.object({
    neighbours: z
      .int()
      .min(1)
      .max(500)
      .default(50)
      .meta({ title: 'Neighbours', description: 'The similar items that a new one is predicted from.' }),
    code: z
      .int()
      .min(4)
      .max(128)
      .multipleOf(4)
      .default(64)
      .meta({ title: 'Code', description: "The numbers in an item's code." }),
    noise: z
      .number()
      .min(0)
      .max(0.9)
      .default(0.3)
      .meta({ title: 'Noise', description: 'The share of its input that the autoencoder must do without.' }),
  }),
  demand: (size) => inTurn(demandOf(timesvdpp, size, {}), { seconds: 0.7 + 5e-9 * size.items ** 2, waits: 5 }),

  async fit(training, settings, context) {
    const { k, seed } = context;
    const { neighbours, code, noise } = settings;
    const input = asDense(commonest(requireContent(training, 'ircd'), MOST_FEATURES));
    const { scorer, epochs } = await fitModel(timesvdpp, training, {}, step(context, 0, 0.4, true));
    const codes = standardizeCodes(
      await encodeRows(k, input, [2 * code, code], noise, STEPS, new Random(seed, 'autoencoder')),
    );
    const counts = tally(training.ratings.item, codes.rows);
    const lists = await bestCandidates(
      k,
      codes,
      onlyAllowed(codes, counts),
      { start: sequence(codes.rows + 1), columns: sequence(codes.rows) },
      neighbours,
    );

    const table = itemTable(scorer);
    const expected = zeroMatrix(table.rows, table.width);
    for (let item = 0; item < table.rows; item++) {
      const near = listOf(lists, item).map(({ index, score }) => ({
        index,
        weight: Math.max(1e-3, score) ** SHARPNESS * counts[index]!,
      }));
      const total = sum(near.map(({ weight }) => weight));
      const row = vectorOf(expected, item);
      for (const { index, weight } of near)
        vectorOf(table, index).forEach((value, at) => (row[at]! += (weight / total) * value));
    }
    return { scorer: await centreItems(k, training, scorer, expected), settings, epochs };
  },
});
