import { identity, readDense, uploadDense, widthFor, zeroDense, zeroMatrix } from '../../compute/dense.ts';
import type { DeviceMatrix, Kernels, Matrix } from '../../compute/kernels.ts';
import { gemm, transposed } from '../../compute/kernels/gemm.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { adam, gatherBatch, type Parameters, relu } from '../../compute/kernels/network.ts';
import { sequence } from '../../core/columns.ts';
import { inOrder } from '../../core/job.ts';
import type { Random } from '../../core/random.ts';

const ROWS_AT_ONCE = 4096;

/** Rows that are written out when asked for, since a dense copy of all might not fit. */
export interface DenseRows {
  rows: number;
  width: number;
  fill(row: number, into: Float32Array): void;
}

export function writeRows({ width, fill }: DenseRows, rows: Uint32Array): Matrix {
  const matrix = zeroMatrix(rows.length, width);
  rows.forEach((row, at) => fill(row, matrix.vectors.subarray(at * matrix.width, (at + 1) * matrix.width)));
  return matrix;
}

/** out = in · weights + biases. `weights` has a row for each input, and `biases` one row. */
export interface LayerWeights {
  weights: Matrix;
  biases: Matrix;
}

/** He initialization (He et al. 2015), times `gain`. */
export function randomLayer(inputs: number, outputs: number, random: Random, gain = 1): LayerWeights {
  const weights = zeroMatrix(widthFor(inputs), outputs);
  const draw = (at: number) => (at % weights.width < outputs ? gain * Math.sqrt(2 / inputs) * random.normal() : 0);
  return { weights: { ...weights, vectors: weights.vectors.map((_, at) => draw(at)) }, biases: zeroMatrix(1, outputs) };
}

class Trainable {
  readonly values: DeviceMatrix;
  readonly gradients: DeviceMatrix;
  readonly parameters: Parameters;

  constructor(k: Kernels, initial: Matrix) {
    const { length } = initial.vectors;
    this.values = uploadDense(k, initial);
    this.gradients = zeroDense(k, initial.rows, initial.width);
    this.parameters = {
      weights: this.values.vectors,
      gradients: this.gradients.vectors,
      means: k.zeros(length),
      squares: k.zeros(length),
    };
  }
}

/** A multilayer perceptron that takes a fixed number of rows at a time. Every layer but the last is rectified. */
export class Perceptron {
  readonly layers;
  /** The batch. */
  readonly input: DeviceMatrix;
  readonly targets: DeviceMatrix;
  private readonly ones: DeviceMatrix;
  private steps = 0;

  constructor(
    private readonly k: Kernels,
    initial: LayerWeights[],
    readonly batch: number,
  ) {
    this.input = zeroDense(k, batch, initial[0]!.weights.rows);
    this.targets = zeroDense(k, batch, initial.at(-1)!.weights.width);
    this.ones = { rows: batch, width: 1, vectors: k.upload(new Float32Array(batch).fill(1)) };
    this.layers = initial.map(({ weights, biases }, depth) => ({
      weights: new Trainable(k, weights),
      biases: new Trainable(k, biases),
      output: zeroDense(k, batch, weights.width),
      /** The loss's derivative by the layer's output. */
      deltas: zeroDense(k, batch, weights.width),
      transpose: depth > 0 && {
        identity: uploadDense(k, identity(weights.rows)),
        weights: zeroDense(k, weights.width, weights.rows),
      },
    }));
  }

  /** Runs the first `depth` layers on the batch, and gives the last of them. */
  async forward(depth = this.layers.length): Promise<DeviceMatrix> {
    const { k, layers } = this;
    let previous = this.input;
    for (const layer of layers.slice(0, depth)) {
      await gemm(k, this.ones, layer.biases.values, layer.output);
      await gemm(k, previous, layer.weights.values, layer.output, { keep: 1 });
      if (layer !== layers.at(-1)) await relu(k, layer.output.vectors);
      previous = layer.output;
    }
    return previous;
  }

  /** The gradients of ½ · Σ (output − target)², as a mean over the batch, by backpropagation (Rumelhart et al. 1986). */
  async backward(): Promise<void> {
    const { k, layers, ones } = this;
    const { deltas } = layers.at(-1)!;
    await multiplyAdd(k, deltas.vectors, (await this.forward()).vectors);
    await multiplyAdd(k, deltas.vectors, this.targets.vectors, { keep: 1, scale: -1 });
    for (let depth = layers.length - 1; depth >= 0; depth--) {
      const layer = layers[depth]!;
      const before = layers[depth - 1];
      const scale = 1 / this.batch;
      await gemm(k, transposed(before?.output ?? this.input), layer.deltas, layer.weights.gradients, {
        scale,
      });
      await gemm(k, transposed(ones), layer.deltas, layer.biases.gradients, { scale });
      if (!before || !layer.transpose) break;
      await gemm(k, transposed(layer.weights.values), layer.transpose.identity, layer.transpose.weights);
      await gemm(k, layer.deltas, layer.transpose.weights, before.deltas);
      await relu(k, before.deltas.vectors, before.output.vectors);
    }
  }

  /** One step of AdamW (Loshchilov and Hutter 2019). `decay` shrinks the weights, and not the biases. */
  private async update(rate: number, decay: number): Promise<void> {
    await this.backward();
    // Bias correction: the moments start at zero, and are too small at first.
    const corrected = (rate * Math.sqrt(1 - 0.99 ** ++this.steps)) / (1 - 0.9 ** this.steps);
    for (const { weights, biases } of this.layers) {
      await adam(this.k, weights.parameters, corrected, 1 - rate * decay);
      await adam(this.k, biases.parameters, corrected, 1);
    }
  }

  /** Learns from batches of examples in random order, at a rate that falls to zero. `dropout` hides a share of each input. */
  async train(
    inputs: DeviceMatrix,
    targets: DeviceMatrix,
    { steps, rate, decay, dropout = 0 }: Record<'steps' | 'rate' | 'decay', number> & { dropout?: number },
    random: Random,
  ): Promise<void> {
    const { k, batch } = this;
    const order = new Uint32Array(steps * batch);
    for (let at = 0; at < order.length; at += inputs.rows)
      order.set(random.permutation(inputs.rows).subarray(0, order.length - at), at);
    const array = k.upload(order);
    for (let step = 0; step < steps; step++) {
      const place = { array, at: step * batch };
      await gatherBatch(k, inputs, place, this.input, { share: dropout, random });
      await gatherBatch(k, targets, place, this.targets);
      await this.update(rate * (1 - step / steps), decay);
    }
  }

  read(): Promise<LayerWeights[]> {
    return Promise.all(
      this.layers.map(async (layer) => {
        const [weights, biases] = await Promise.all([
          readDense(this.k, layer.weights.values),
          readDense(this.k, layer.biases.values),
        ]);
        return { weights, biases };
      }),
    );
  }
}

/** The output of a network's layer `depth` for each row. */
export function runLayers(
  k: Kernels,
  layers: LayerWeights[],
  input: DenseRows,
  depth = layers.length,
): Promise<Matrix> {
  return k.tidy(async () => {
    const network = new Perceptron(k, layers, Math.min(ROWS_AT_ONCE, input.rows + 1));
    async function* batches() {
      for (let first = 0; first < input.rows; first += network.batch) {
        const rows = sequence(Math.min(network.batch, input.rows - first)).map((at) => first + at);
        k.write(network.input.vectors, writeRows(input, rows).vectors);
        const output = await network.forward(depth);
        yield async () => ({ first, ...(await readDense(k, { ...output, rows: rows.length })) });
      }
    }
    const outputs = zeroMatrix(input.rows, layers[depth - 1]!.weights.width);
    for await (const { first, vectors } of inOrder(batches(), k.traits.lookahead, k.job))
      outputs.vectors.set(vectors, first * outputs.width);
    return outputs;
  });
}
