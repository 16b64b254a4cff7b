/** Probabilities in proportion to the exponentials of some scores. */
export function softmax(scores: number[]): number[] {
  const most = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - most));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((own) => own / total);
}
