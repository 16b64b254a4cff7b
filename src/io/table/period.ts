/** The first and the last time, in Unix seconds. */
export type Period = [from: number, to: number];

export function periodOf(times: ArrayLike<number> = []): Period | undefined {
  let from = Infinity;
  let to = -Infinity;
  for (let row = 0; row < times.length; row++) {
    if (times[row]! < from) from = times[row]!;
    if (times[row]! > to) to = times[row]!;
  }
  return from <= to ? [from, to] : undefined;
}
