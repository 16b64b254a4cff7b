import { rowCount, type WeightedRows } from '../../algorithms/text/vectors.ts';
import { readDense, uploadDense, zeroDense, zeroMatrix } from '../../compute/dense.ts';
import { vectorOf } from '../../compute/factors.ts';
import { type DeviceArray, type DeviceMatrix, type Kernels, type Matrix, readReals } from '../../compute/kernels.ts';
import { gemm } from '../../compute/kernels/gemm.ts';
import { invert } from '../../compute/kernels/invert.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { type DeviceRows, spgemm, uploadRows } from '../../compute/kernels/spgemm.ts';
import { gather, sequence, topOf } from '../../core/columns.ts';
import { filterLinks, transpose } from '../../core/graph.ts';
import { inOrder } from '../../core/job.ts';
import { dot } from '../lists/similarity.ts';
import type { Features } from './features.ts';

/** The time to fit grows with the cube of this. */
const MOST_EXAMPLES = 2000;
const ROWS_AT_ONCE = 2048;
/** An example's variance about its content's row is fixed + perRating / count. */
const NOISE = { fixed: 0.02, perRating: 30 };
const INTERACTION = 0.3;

/**
 * Kernel ridge regression from an item's content to its row of a model, learnt from the most rated items.
 *   row(x) = mean + Σ kernel(x, x_i) · a_i, with (K + diag(noise)) · A = rows − mean
 */
export class ContentRegression {
  private constructor(
    private readonly groups: number,
    /** For each feature, the examples that have it. */
    private readonly holders: WeightedRows,
    private readonly mean: Float32Array,
    private readonly coefficients: Matrix,
    private readonly examples: Uint32Array,
    /** What the other examples alone say of each example. */
    private readonly leftOut: Matrix,
  ) {}

  static async fit(k: Kernels, { rows, groupOf, groups }: Features, table: Matrix, counts: Uint32Array) {
    const examples = Uint32Array.from(
      topOf(
        counts,
        MOST_EXAMPLES,
        sequence(counts.length).filter((item) => counts[item]! > 0),
      ),
    );
    const { length: size } = examples;
    const { width } = table;
    const numbers = new Int32Array(counts.length).fill(-1);
    examples.forEach((item, number) => (numbers[item] = number));
    const kept = transpose(
      filterLinks(rows, (item) => numbers[item]! >= 0),
      groupOf.length,
    ) as WeightedRows;
    const holders = { ...kept, columns: kept.columns.map((item) => numbers[item]!) };

    // Items count by their ratings, as they will when their predictions are judged.
    const noises = Array.from(examples, (item) => NOISE.fixed + NOISE.perRating / counts[item]!);
    const targets = { rows: size, width, vectors: gather(table.vectors, examples, width) };
    const mean = new Float32Array(width);
    const total = noises.reduce((all, noise) => all + 1 / noise, 0);
    targets.vectors.forEach((value, at) => (mean[at % width]! += value / noises[Math.floor(at / width)]! / total));
    const centred = { ...targets, vectors: targets.vectors.map((value, at) => value - mean[at % width]!) };

    const ofExamples = transpose(holders, size) as WeightedRows;
    const diagonal = Float32Array.from(noises, (noise, example) => {
      const own = ofExamples.weights.subarray(ofExamples.start[example], ofExamples.start[example + 1]);
      const cosine = dot(own, own) / groups;
      return cosine + INTERACTION * cosine ** 2 + noise;
    });
    const [coefficients, inverseDiagonal] = await k.tidy(async () => {
      const inverse = zeroDense(k, size, size);
      const solved = zeroDense(k, size, width);
      const picked = k.zeros(size);
      await kernelRows(
        k,
        uploadRows(k, ofExamples),
        0,
        uploadRows(k, holders),
        groups,
        inverse,
        k.zeros(inverse.vectors.length),
      );
      await invert(k, inverse, diagonal);
      await gemm(k, inverse, uploadDense(k, centred), solved);
      await multiplyAdd(k, picked, inverse.vectors, {
        index: k.upload(sequence(size).map((at) => at * (inverse.width + 1))),
      });
      return Promise.all([readDense(k, solved), readReals(k, picked)]);
    });
    const leftOut = targets.vectors.map(
      (value, at) => value - coefficients.vectors[at]! / inverseDiagonal[Math.floor(at / width)]!,
    );
    return new ContentRegression(groups, holders, mean, coefficients, examples, { ...targets, vectors: leftOut });
  }

  predict(k: Kernels, rows: WeightedRows): Promise<Matrix> {
    const { mean, groups } = this;
    const predicted = zeroMatrix(rowCount(rows), mean.length);
    return k.tidy(async () => {
      const left = uploadRows(k, rows);
      const holders = uploadRows(k, this.holders);
      const coefficients = uploadDense(k, this.coefficients);
      const room = zeroDense(k, Math.min(ROWS_AT_ONCE, predicted.rows), coefficients.rows);
      const spare = k.zeros(room.vectors.length);
      const out = zeroDense(k, room.rows, mean.length);
      async function* batches() {
        for (let first = 0; first < predicted.rows; first += room.rows) {
          const count = Math.min(room.rows, predicted.rows - first);
          await kernelRows(k, left, first, holders, groups, { ...room, rows: count }, spare);
          await gemm(k, room, coefficients, { ...out, rows: count });
          yield () => readReals(k, out.vectors, count * out.width);
        }
      }
      let at = 0;
      for await (const batch of inOrder(batches(), k.traits.lookahead, k.job))
        for (const value of batch) predicted.vectors[at] = value + mean[at++ % mean.length]!;
      return predicted;
    });
  }

  /** Every item's row as its content and the other items foretell it, so that its own ratings do not count twice. */
  async expect(k: Kernels, rows: WeightedRows): Promise<Matrix> {
    const expected = await this.predict(k, rows);
    this.examples.forEach((item, number) => vectorOf(expected, item).set(vectorOf(this.leftOut, number)));
    return expected;
  }
}

/** kernel = s + 0.3 · s², where s is the mean over the groups of the cosine. The square lets traits act together. */
async function kernelRows(
  k: Kernels,
  rows: DeviceRows,
  first: number,
  holders: DeviceRows,
  groups: number,
  out: DeviceMatrix,
  spare: DeviceArray,
) {
  await spgemm(k, rows, first, holders, { ...out, vectors: spare });
  await multiplyAdd(k, out.vectors, spare, { scale: 1 / groups });
  await multiplyAdd(k, out.vectors, spare, { times: spare, scale: INTERACTION / groups ** 2, keep: 1 });
}
