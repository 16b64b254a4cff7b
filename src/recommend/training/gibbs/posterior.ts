import { zeroFactors } from '../../../compute/factors.ts';
import { type DeviceArray, type Factors, type Kernels, readReals } from '../../../compute/kernels.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import type { Side } from '../als/side.ts';
import { biasColumn } from '../als/table.ts';

/** The mean of an array over some sweeps, or of its squares. */
export class RunningMean {
  private readonly total: DeviceArray;
  draws = 0;

  constructor(
    private readonly k: Kernels,
    private readonly source: DeviceArray,
    private readonly squared = false,
  ) {
    this.total = k.zeros(source.length);
  }

  add(): Promise<void> {
    const { k, total, source } = this;
    this.draws++;
    return multiplyAdd(k, total, source, { keep: 1, times: this.squared ? source : undefined });
  }

  async read(): Promise<Float32Array> {
    const mean = await readReals(this.k, this.total);
    for (let at = 0; at < mean.length; at++) mean[at]! /= this.draws;
    return mean;
  }
}

/**
 * A side's draws, averaged. The factors turn slowly as the chain runs, which would blur one mean of all draws. So each
 * stretch of the chain has its own mean, and the means side by side give the mean of the stretches' scores.
 */
export class Posterior {
  private readonly stretches: RunningMean[];
  private readonly squares: RunningMean;

  constructor(
    k: Kernels,
    private readonly side: Side,
    private readonly factors: number,
    stretches: number,
  ) {
    this.stretches = Array.from({ length: stretches }, () => new RunningMean(k, side.table.vectors));
    this.squares = new RunningMean(k, side.table.vectors, true);
  }

  async add(stretch: number): Promise<void> {
    await this.stretches[stretch]!.add();
    await this.squares.add();
  }

  async read() {
    const { side, factors, stretches } = this;
    const { rows, width } = side.table;
    const bias = biasColumn(side.name, width);
    const [squares, ...means] = await Promise.all([this.squares.read(), ...stretches.map((own) => own.read())]);
    // The mean square of the stretches' means. The rest of the mean square is variance.
    const steady = new Float32Array(squares.length);
    means.forEach((mean, stretch) => {
      const share = stretches[stretch]!.draws / this.squares.draws;
      for (let at = 0; at < mean.length; at++) steady[at]! += share * mean[at]! ** 2;
    });

    return {
      /** Factors whose scores are the mean scores times `unit`. */
      means(unit: number): Factors {
        const joined = zeroFactors(rows, factors * means.length);
        const share = unit / means.length;
        means.forEach((mean, stretch) => {
          for (let row = 0; row < rows; row++) {
            joined.biases[row]! += share * mean[row * width + bias]!;
            for (let factor = 0, to = row * joined.width + stretch * factors; factor < factors; factor++)
              joined.vectors[to + factor] = Math.sqrt(share) * mean[row * width + factor]!;
          }
        });
        return joined;
      },

      /** Factors whose scores are the variances times `unit`²: var(p · q) = Σ var p · E[q²] + E[p]² · var q. */
      variances(unit: number): Factors {
        const joined = zeroFactors(rows, 2 * factors);
        const isItems = side.name === 'items';
        const varianceAt = (at: number) => Math.max(0, squares[at]! - steady[at]!);
        for (let row = 0; row < rows; row++) {
          joined.biases[row] = unit ** 2 * varianceAt(row * width + bias);
          for (let from = row * width, to = row * joined.width; from < row * width + factors; from++, to++) {
            joined.vectors[to] = unit * (isItems ? squares[from]! : varianceAt(from));
            joined.vectors[to + factors] = unit * (isItems ? varianceAt(from) : steady[from]!);
          }
        }
        return joined;
      },
    };
  }
}
