import { orderDescending, sum } from '../../core/columns.ts';

/**
 * The area under the ROC curve: the chance that a positive example scores above a negative one, a tie counting half
 * (Hanley and McNeil 1982). With one class only it is ½.
 */
export function areaUnderCurve(scores: Float32Array, isPositive: Float32Array): number {
  const order = orderDescending(scores);
  let above = 0;
  let wins = 0;
  for (let first = 0, end = 0; first < order.length; first = end) {
    let positives = 0;
    for (; end < order.length && (end === first || scores[order[end]!] === scores[order[first]!]); end++)
      positives += isPositive[order[end]!]!;
    wins += (end - first - positives) * (above + positives / 2);
    above += positives;
  }
  const pairs = sum(isPositive) * (scores.length - sum(isPositive));
  return pairs > 0 ? wins / pairs : 0.5;
}
