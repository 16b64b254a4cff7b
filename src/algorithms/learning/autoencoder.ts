import { uploadDense } from '../../compute/dense.ts';
import { vectorOf } from '../../compute/factors.ts';
import type { Kernels, Matrix } from '../../compute/kernels.ts';
import type { Random } from '../../core/random.ts';
import { type DenseRows, Perceptron, randomLayer, runLayers, writeRows } from './perceptron.ts';

const BATCH = 64;
const LEARNING = { rate: 0.01, decay: 0.01 };

/**
 * A stacked denoising autoencoder (Vincent et al. 2010). Each layer in turn learns to rebuild its input from a copy with
 * the share `noise` of it set to zero, and its code is the next layer's input. Gives the last codes.
 */
export async function encodeRows(
  k: Kernels,
  first: DenseRows,
  sizes: number[],
  noise: number,
  steps: number,
  random: Random,
): Promise<Matrix> {
  let input = first;
  let codes: Matrix | undefined;
  for (const size of sizes) {
    const { rows, width } = input;
    // Training meets no more rows than these.
    const examples = writeRows(input, random.permutation(rows).subarray(0, steps * BATCH));
    const layers = await k.tidy(async () => {
      const network = new Perceptron(
        k,
        [randomLayer(width, size, random), randomLayer(size, width, random, 0.1)],
        BATCH,
      );
      const clean = uploadDense(k, examples);
      await network.train(clean, clean, { steps, ...LEARNING, dropout: noise }, random);
      return network.read();
    });
    const found = await runLayers(k, layers, input, 1);
    input = { ...found, fill: (row, into) => into.set(vectorOf(found, row)) };
    codes = found;
  }
  return codes!;
}
