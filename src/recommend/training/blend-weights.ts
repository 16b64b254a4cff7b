import { sum } from '../../core/columns.ts';

const ROUNDS = 100;

/**
 * The weights, none negative and adding up to 1, whose mean of some models' predictions has the least squared error.
 * Row r counts `emphasis(r)` times. `evenness` charges that share of the error for Σ weight², since few rows cannot
 * tell close models apart.
 */
export function blendWeights(
  predictions: Float32Array[],
  actual: Float32Array,
  emphasis: (row: number) => number,
  evenness: number,
): number[] {
  const errors = predictions.map((own) => own.map((value, row) => Math.sqrt(emphasis(row)) * (value - actual[row]!)));
  const products = errors.map((a) => errors.map((b) => a.reduce((total, error, row) => total + error * b[row]!, 0)));
  const ridge = evenness * Math.min(...products.map((row, at) => row[at]!)) + 1e-9;
  products.forEach((row, at) => (row[at]! += ridge));
  const weights = predictions.map(() => 1 / predictions.length);
  const slope = (model: number) => sum(products[model]!.map((product, at) => product * weights[at]!));
  // Each step moves the best amount of weight between two models.
  for (let round = 0; round < ROUNDS; round++) {
    for (let a = 0; a < weights.length; a++) {
      for (let b = 0; b < a; b++) {
        const best = (slope(b) - slope(a)) / (products[a]![a]! + products[b]![b]! - 2 * products[a]![b]!);
        const moved = Math.min(weights[b]!, Math.max(-weights[a]!, best));
        weights[a]! += moved;
        weights[b]! -= moved;
      }
    }
  }
  return weights;
}
