import { inverse, Matrix } from 'ml-matrix';
import { NONE, sum } from '../../core/columns.ts';
import { type Interval, wilson } from './wilson.ts';

/** Some numbers for every row, such as a model's probabilities. They must not depend on the sample's labels. */
export interface Predictions {
  width: number;
  /** `width` of them a row. */
  values: Float32Array;
}

export interface Estimate {
  share: number;
  interval: Interval;
}

const RIDGE = 0.5;
/** With fewer labels than this, a group's own correction is mostly noise, and it takes that of the whole sample. */
const FEWEST_FOR_A_GROUP = 10;

/**
 * Shares of classes from predictions for all rows and labels for a random sample (Angelopoulos and others, 2023):
 * share = mean over all rows of f(x) + mean over the sample of y − f(x). Here f is the ridge regression of the labels on
 * the predictions, as in a survey's regression estimator, so predictions that say nothing do no harm.
 */
export class PredictionPowered {
  /** For each class, the variance that is left as a part of the labels' own, by leave-one-out errors. */
  private readonly unexplained: number[];
  private readonly coefficients: Matrix;

  /** `labelOf` has `NONE` for a row outside the sample. */
  constructor(
    private readonly predictions: Predictions,
    private readonly labelOf: Uint32Array,
    private readonly classes: number,
  ) {
    const sample = [...labelOf.keys()].filter((row) => labelOf[row] !== NONE);
    const x = new Matrix(sample.map((row) => this.meanOf([row])));
    const y = new Matrix(sample.map((row) => Array.from({ length: classes }, (_, label) => +(labelOf[row] === label))));
    const penalty = Matrix.diag([0, ...Array<number>(predictions.width).fill(RIDGE)]);
    const solver = x.mmul(inverse(x.transpose().mmul(x).add(penalty)));
    this.coefficients = solver.transpose().mmul(y);
    const leverages = solver.mul(x).sum('row');
    const errors = x.mmul(this.coefficients).sub(y);
    this.unexplained = y.variance('column').map((variance, label) => {
      const squares = errors.getColumn(label).map((error, at) => (error / (1 - leverages[at]!)) ** 2);
      return variance > 0 ? Math.min(1, sum(squares) / (sample.length * variance)) : 1;
    });
  }

  /**
   * Each class's share of some rows. The interval is Wilson's for the number of plain labels that would be as exact.
   * `labels` asks what it would be with that many.
   */
  estimate(rows: Uint32Array, labels?: number): { shares: Estimate[]; checked: number } {
    const sample = rows.filter((row) => this.labelOf[row] !== NONE);
    const checked = sample.length;
    const fitted = this.fittedTo(rows);
    const expected = this.fittedTo(checked > 0 ? sample : rows);
    const found = Array<number>(this.classes).fill(0);
    for (const row of sample) found[this.labelOf[row]!]! += 1 / checked;
    const corrected = toShares(fitted.map((share, at) => (checked > 0 ? share + found[at]! - expected[at]! : share)));
    const shown = checked < Math.min(rows.length, FEWEST_FOR_A_GROUP) ? toShares(fitted) : corrected;
    const count = Math.min(rows.length, labels ?? checked);
    const shares = shown.map((share, label): Estimate => {
      // A larger group is taken to gain from the predictions as the whole does.
      const gain = checked < FEWEST_FOR_A_GROUP ? 1 : this.unexplained[label]!;
      const [low, high] = wilson(corrected[label]!, count / (gain * (1 - count / rows.length)));
      return { share, interval: [Math.min(low, share), Math.max(high, share)] };
    });
    return { shares, checked };
  }

  /** A constant, and then the mean of each prediction. */
  private meanOf(rows: ArrayLike<number>): number[] {
    const { width, values } = this.predictions;
    const totals = Array<number>(width).fill(0);
    for (let at = 0; at < rows.length; at++)
      for (let column = 0; column < width; column++) totals[column]! += values[rows[at]! * width + column]!;
    return [1, ...totals.map((total) => total / rows.length)];
  }

  private fittedTo(rows: Uint32Array): number[] {
    return Matrix.rowVector(this.meanOf(rows)).mmul(this.coefficients).getRow(0);
  }
}

function toShares(values: number[]): number[] {
  const kept = values.map((value) => Math.max(0, value));
  return kept.map((value) => value / sum(kept));
}
