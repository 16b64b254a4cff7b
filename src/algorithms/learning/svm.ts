import { tally } from '../../core/columns.ts';
import type { SparseRow } from '../../core/csr.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Random } from '../../core/random.ts';

/** Builds an example when it is asked for, so that all of them need never be in memory. The row may be reused. */
export type Examples = (example: number) => SparseRow;

/** A linear classifier. With two classes there is one margin, which is positive for class 1; otherwise one a class. */
export class Svm {
  readonly classes: number;
  readonly margins: number;
  /** `margins` weights for each feature. */
  readonly weights: Float32Array;

  constructor(features: number, classes: number) {
    this.classes = classes;
    this.margins = classes === 2 ? 1 : classes;
    this.weights = new Float32Array(features * this.margins);
  }

  margin({ count, indices, values }: SparseRow, which: number): number {
    const { weights, margins } = this;
    let total = 0;
    for (let at = 0; at < count; at++) total += values[at]! * weights[indices[at]! * margins + which]!;
    return total;
  }

  /** How strongly a row speaks for a class. */
  support(row: SparseRow, label: number): number {
    return this.margins === 1 ? (2 * label - 1) * this.margin(row, 0) : this.margin(row, label);
  }

  predict(row: SparseRow): number {
    if (this.margins === 1) return +(this.margin(row, 0) > 0);
    let best = 0;
    let most = -Infinity;
    for (let label = 0; label < this.classes; label++) {
      const margin = this.margin(row, label);
      if (margin > most) {
        best = label;
        most = margin;
      }
    }
    return best;
  }

  add({ count, indices, values }: SparseRow, which: number, multiple: number): void {
    const { weights, margins } = this;
    for (let at = 0; at < count; at++) weights[indices[at]! * margins + which]! += multiple * values[at]!;
  }
}

/** Entries of one index are added up first: too short a length would make every step overshoot. `scratch` stays zero. */
function squaredLength({ count, indices, values }: SparseRow, scratch: Float32Array): number {
  let square = 0;
  for (let at = 0; at < count; at++) scratch[indices[at]!]! += values[at]!;
  for (let at = 0; at < count; at++) {
    square += scratch[indices[at]!]! ** 2;
    scratch[indices[at]!] = 0;
  }
  return square;
}

/** Each example's own C, and a fixed part b of its margin for each class, which makes that margin b + w · x. */
export interface Costs {
  costOf(example: number): number;
  offsetOf?(example: number, label: number): number;
}

const MOST_EPOCHS = 30;
/** Training ends when the root mean square of the projected gradient, in margins, is below this. */
const TOLERANCE = 0.15;

/**
 * A C-SVM with squared hinge loss, each class against the rest: min ‖w‖² / 2 + C · Σ max(0, 1 − y · w · x)².
 * Dual coordinate descent (Hsieh and others, 2008) sets one example's α at a time, and keeps w = Σ α · y · x.
 */
export async function trainSvm(
  svm: Svm,
  examples: Examples,
  labels: ArrayLike<number>,
  cost: number | Costs,
  random: Random,
  job: Job,
  onEpoch?: (epoch: number) => void,
): Promise<void> {
  const { margins } = svm;
  const alphas = new Float32Array(labels.length * margins);
  const curvatures = new Float32Array(labels.length);
  const scratch = new Float32Array(svm.weights.length / margins);
  const sizes = tally(Uint32Array.from(labels), svm.classes);
  // An example of a rare class costs more, by the root of its rarity, or the common class would take most close calls.
  const rarities = Array.from(sizes, (size) => Math.sqrt((svm.classes * size) / labels.length));
  const own = typeof cost === 'number' ? undefined : cost;
  const ridgeOf = (example: number) =>
    typeof cost === 'number' ? rarities[labels[example]!]! / (2 * cost) : 1 / (2 * cost.costOf(example));
  // Among many examples that are content from the start, the few that are not would pass for converged.
  const enough = TOLERANCE ** 2 * (own ? margins : alphas.length);
  for (let epoch = 1, squares = Infinity; epoch <= MOST_EPOCHS && squares > enough; epoch++) {
    const order = random.permutation(labels.length);
    squares = 0;
    await inTurns(order.length, job, (turn) => {
      const example = order[turn]!;
      const row = examples(example);
      const ridge = ridgeOf(example);
      const curvature = (curvatures[example] ||= ridge + squaredLength(row, scratch));
      for (let which = 0; which < margins; which++) {
        const label = margins === 1 ? 1 : which;
        const sign = labels[example] === label ? 1 : -1;
        const alpha = alphas[example * margins + which]!;
        const gradient = sign * (svm.margin(row, which) + (own?.offsetOf?.(example, label) ?? 0)) - 1 + ridge * alpha;
        if (alpha === 0 && gradient >= 0) continue;
        squares += gradient ** 2;
        const next = Math.max(0, alpha - gradient / curvature);
        alphas[example * margins + which] = next;
        svm.add(row, which, sign * (next - alpha));
      }
    });
    onEpoch?.(epoch);
  }
}
