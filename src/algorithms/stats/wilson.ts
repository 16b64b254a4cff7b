export type Interval = [low: number, high: number];

export const Z_95 = 1.96;

/** The 95% interval of a share among `count` draws (Wilson, 1927). */
export function wilson(share: number, count: number): Interval {
  if (count === 0) return [0, 1];
  const spread = Z_95 ** 2 / count;
  const end = (side: number) =>
    (share + spread / 2 + side * Math.sqrt(spread * (share * (1 - share) + spread / 4))) / (1 + spread);
  return [Math.max(0, end(-1)), Math.min(1, end(1))];
}
