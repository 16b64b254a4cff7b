import { Matrix, solve } from 'ml-matrix';

const MOST_STEPS = 12;
const TOLERANCE = 1e-4;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

/** One for each example: a row of features, an outcome of 0 or 1, and a weight. */
export type Examples = Record<'features' | 'outcomes' | 'weights', Float32Array>;

/**
 * Logistic regression by Newton's method. It minimises the weighted log loss + ½ Σ penalty_j · (w_j − prior_j)², so that
 * few examples leave the prior as it is. A step that does not lower that is halved.
 */
export function fitLogistic({ features, outcomes, weights }: Examples, prior: number[], penalties: number[]): number[] {
  const width = prior.length;

  function measure(own: number[]) {
    const gradient = Float64Array.from(own, (value, at) => penalties[at]! * (value - prior[at]!));
    const hessian = new Float64Array(width * width);
    let loss = own.reduce((total, value, at) => total + (gradient[at]! * (value - prior[at]!)) / 2, 0);
    for (let row = 0, first = 0; row < outcomes.length; row++, first += width) {
      let logit = 0;
      for (let at = 0; at < width; at++) logit += own[at]! * features[first + at]!;
      const chance = sigmoid(logit);
      const slope = weights[row]! * (chance - outcomes[row]!);
      const curvature = weights[row]! * chance * (1 - chance);
      loss -= weights[row]! * Math.log(1e-300 + (outcomes[row] ? chance : 1 - chance));
      for (let at = 0; at < width; at++) {
        const value = features[first + at]!;
        gradient[at]! += slope * value;
        for (let other = 0; other <= at; other++)
          hessian[at * width + other]! += curvature * value * features[first + other]!;
      }
    }
    const rows = prior.map((_, a) =>
      prior.map((__, b) => hessian[Math.max(a, b) * width + Math.min(a, b)]! + (a === b ? penalties[a]! : 0)),
    );
    return { own, loss, step: solve(rows, Matrix.columnVector([...gradient])).to1DArray() };
  }

  let best = measure(prior);
  for (let steps = 0, length = 1; steps < MOST_STEPS; steps++) {
    const next = measure(best.own.map((value, at) => value - length * best.step[at]!));
    const gain = 1 - next.loss / best.loss;
    if (gain > 0) best = next;
    if (Math.abs(gain) < TOLERANCE || !best.loss) break;
    length = gain > 0 ? 1 : length / 2;
  }
  return best.own;
}
