import { sum } from '../../core/columns.ts';
import type { Random } from '../../core/random.ts';

const RESAMPLES = 1000;
/** More units than this are pooled into this many groups, which keeps the interval and bounds the time. */
const MOST_GROUPS = 1000;

export interface Estimate {
  value: number;
  /** A 95% interval. */
  low: number;
  high: number;
}

/**
 * Percentile bootstrap (Efron and Tibshirani 1993) of statistics that depend on the totals of some columns. Whole units
 * (users) are drawn, since one user's errors are alike, and all columns share each draw, so that a comparison of two
 * models is paired.
 */
export function bootstrap<Column extends string, Statistic extends string>(
  byUnit: Record<Column, ArrayLike<number>>,
  statistics: (totals: Record<Column, number>) => Record<Statistic, number>,
  random: Random,
): Record<Statistic, Estimate> {
  const names = Object.keys(byUnit) as Column[];
  const units = byUnit[names[0]!].length;
  const groups = Math.min(units, MOST_GROUPS);
  const pooled = names.map((name) => {
    const totals = new Float64Array(groups);
    for (let unit = 0; unit < units; unit++) totals[unit % groups]! += byUnit[name][unit]!;
    return totals;
  });
  const evaluate = (total: (column: Float64Array) => number) =>
    statistics(Object.fromEntries(names.map((name, at) => [name, total(pooled[at]!)])) as Record<Column, number>);

  const drawn = new Uint32Array(groups);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    for (let draw = 0; draw < groups; draw++) drawn[draw] = random.below(groups);
    return evaluate((column) => {
      let total = 0;
      for (let draw = 0; draw < groups; draw++) total += column[drawn[draw]!]!;
      return total;
    });
  });

  const estimates = Object.entries<number>(evaluate(sum)).map(([name, value]) => {
    const sorted = Float64Array.from(resamples, (resample) => resample[name as Statistic]).sort();
    return [name, { value, low: sorted[0.025 * RESAMPLES]!, high: sorted[0.975 * RESAMPLES - 1]! }];
  });
  return Object.fromEntries(estimates);
}
