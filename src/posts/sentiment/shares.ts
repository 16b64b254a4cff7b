import type { Estimate } from '../../algorithms/stats/prediction-powered.ts';
import { wilson } from '../../algorithms/stats/wilson.ts';
import { NONE, sum } from '../../core/columns.ts';
import type { PostQuery } from '../query.ts';
import type { Sample } from './check.ts';

export interface Share extends Estimate {
  label: string;
}

/** Where shares come from: a label on every post, the model as it reads them, or the model corrected by a random sample. */
export type Basis = 'labels' | 'model' | 'sample';

export function basisOf({ study }: PostQuery, sample?: Sample): Basis {
  return study.labels.classOf.includes(NONE) ? (sample ? 'sample' : 'model') : 'labels';
}

/**
 * Each class's share of some posts. With a sample, the interval is for the true share among these posts. Without one, it
 * is a share of the scored posts, and its interval covers only the chance in their number, and none of the model's errors.
 */
export function sharesOf(query: PostQuery, posts: Uint32Array, sample?: Sample): { shares: Share[]; checked?: number } {
  const { classes } = query.study.labels;
  const named = (shares: Estimate[]) => shares.map((own, at) => ({ label: classes[at]!.label, ...own }));
  if (sample && posts.length > 0) {
    const { shares, checked } = sample.estimate(posts);
    return { shares: named(shares), checked };
  }
  const counts = query.countMoods(posts).slice(0, -1);
  const scored = sum(counts);
  return { shares: scored > 0 ? named(counts.map((count) => toEstimate(count, scored))) : [] };
}

export const toEstimate = (count: number, total: number): Estimate => ({
  share: count / total,
  interval: wilson(count / total, total),
});
