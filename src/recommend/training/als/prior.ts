import { zeroDense } from '../../../compute/dense.ts';
import type { DeviceMatrix, Kernels } from '../../../compute/kernels.ts';
import { drawPrecisions } from '../../../compute/kernels/conjugate.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { cgDirection, cgStep, fitMean, priorPull, type RowPrior } from '../../../compute/kernels/row-prior.ts';
import { spmm, uploadForSpmm } from '../../../compute/kernels/spmm.ts';
import type { SegmentedMatrix } from '../../../compute/segments.ts';
import { concatenate, sum, tally } from '../../../core/columns.ts';
import { toPattern } from '../../../core/csr.ts';
import { type Adjacency, transpose } from '../../../core/graph.ts';
import type { Random } from '../../../core/random.ts';
import type { Features } from '../../content/features.ts';

/** Each solve starts from the last, so a few are enough. */
const CG_STEPS = 3;
const FIRST_RIDGE = 20;

/** The features of a side's rows, and which rows have ratings. */
export interface Design {
  features: Features;
  rated: Float32Array;
  /** The features that a row with no ratings is given besides its own: having no partners would put it far from all that was learnt. */
  usual: Float32Array;
}

function withRow({ start, columns, weights }: Adjacency, values: Float32Array): Adjacency {
  return {
    start: concatenate(start, Uint32Array.of(columns.length + values.length)),
    columns: concatenate(columns, Uint32Array.from(values.keys())),
    weights: concatenate(weights!, values),
  };
}

/** Row r of a side is expected at mean + Bᵀ · f_r, where f_r holds its features. Only rows with ratings teach it. */
export class Prior {
  readonly arrays: RowPrior;
  private readonly forward: SegmentedMatrix;
  private readonly backward: SegmentedMatrix;
  private readonly byRow: DeviceMatrix;
  private readonly byFeature: DeviceMatrix;
  private readonly groups;

  /** `learnt` holds the arrays that it shares with the prior of an earlier phase. */
  constructor(
    private readonly k: Kernels,
    { features: { rows, groupOf, groups }, rated, usual }: Design,
    learnt: Pick<RowPrior, 'scalars'> & Partial<Pick<RowPrior, 'weights' | 'ridges'>>,
  ) {
    const { width } = learnt.scalars;
    const count = groupOf.length;
    const squares = new Float32Array(count);
    for (let row = 0; row < rated.length; row++) {
      for (let at = rows.start[row]!, end = rows.start[row + 1]!; at < end; at++)
        squares[rows.columns[at]!]! += rated[row]! * rows.weights[at]! ** 2;
    }
    const zeros = (length: number) => zeroDense(k, length, width);

    this.forward = uploadForSpmm(k, withRow(rows, usual), width);
    this.backward = uploadForSpmm(k, transpose(rows, count), width);
    this.byRow = zeros(rated.length + 1);
    this.byFeature = zeros(count);
    const sizes = tally(groupOf, groups);
    this.groups = {
      matrix: uploadForSpmm(k, toPattern(groups, groupOf), width),
      counts: k.upload(Float32Array.from({ length: groups * width }, (_, at) => sizes[Math.floor(at / width)]!)),
      squares: zeros(groups),
    };
    this.arrays = {
      scalars: learnt.scalars,
      weights: learnt.weights ?? zeros(count),
      ridges: learnt.ridges ?? zeros(groups),
      teaches: k.upload(concatenate(rated, Float32Array.of(0))),
      teachers: sum(rated),
      explained: zeros(rated.length + 1),
      residuals: zeros(rated.length + 1),
      groupOf: k.upload(groupOf),
      squares: k.upload(squares),
      origin: zeros(count).vectors,
      direction: zeros(count),
    };
  }

  start(precision: Float32Array, mean: Float32Array): void {
    const { k } = this;
    const { scalars, ridges, weights, explained } = this.arrays;
    k.write(scalars.vectors, concatenate(precision, mean));
    k.write(ridges.vectors, new Float32Array(ridges.vectors.length).fill(FIRST_RIDGE));
    k.clear(weights.vectors);
    k.clear(explained.vectors);
  }

  /** Brings F · B up to date with weights that were learnt on other features. */
  explain(): Promise<void> {
    return spmm(this.k, this.forward, this.arrays.weights, this.arrays.explained);
  }

  pull(table: DeviceMatrix): Promise<void> {
    return priorPull(this.k, this.arrays, table);
  }

  /** Moves the mean and B to where the table puts them. With `random` it draws them, and the precisions too. */
  async learn(table: DeviceMatrix, random?: Random): Promise<void> {
    const { k, arrays, byRow, byFeature, groups } = this;
    await fitMean(k, arrays, table, random);
    if (byFeature.rows === 0) return;
    for (let step = 0; step < CG_STEPS; step++) {
      await spmm(k, this.backward, arrays.residuals, byFeature);
      await cgDirection(k, arrays, byFeature, step === 0, random);
      await spmm(k, this.forward, arrays.direction, byRow);
      await cgStep(k, arrays, byRow);
    }
    if (!random) return;
    await multiplyAdd(k, byFeature.vectors, arrays.weights.vectors, { times: arrays.weights.vectors });
    await spmm(k, groups.matrix, byFeature, groups.squares);
    await drawPrecisions(k, { counts: groups.counts, squares: groups.squares.vectors }, arrays.ridges.vectors, random);
  }
}
