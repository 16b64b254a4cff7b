import { NONE, passing, summarize } from '../../core/columns.ts';
import { memoized } from '../../core/memoized.ts';
import { cellOf, type PostsContent } from '../../io/content/posts.ts';
import type { TablePreview } from '../../io/preview.ts';
import { toNumber } from '../../io/table/cells.ts';

export type LabelledPosts = PostsContent & { preview?: TablePreview };

const NAMES_A_FEELING = /sentim|polari|valence|stars?\b|rating|sterne|bewertung|estrellas|étoiles/i;
const MOST_SAMPLED = 2000;
/** Pearson's r, and how many standard errors it must be above zero. */
const LEAST_CORRELATION = 0.2;
const LEAST_Z = 3;

function correlation(xs: Float32Array, ys: Float32Array): number {
  const x = summarize(xs);
  const y = summarize(ys);
  const covariance = xs.reduce((total, value, at) => total + (value - x.mean) * (ys[at]! - y.mean), 0) / xs.length;
  return covariance / (x.deviation * y.deviation);
}

/** 1 may as well mean a complaint. Numbers are feelings if their column says so, or if they rise with the word list's score. */
export const numbersAreFeelings = memoized(async (posts: LabelledPosts): Promise<boolean> => {
  const { label, text, count, preview } = posts;
  if (NAMES_A_FEELING.test(preview?.plan.header?.[preview.plan.roles.label!] ?? '')) return true;
  const labelled = passing(count, (post) => label!.indices[post] !== NONE);
  const step = Math.ceil(labelled.length / MOST_SAMPLED);
  const sample = labelled.filter((_, at) => at % step === 0);
  const { tokenizeShard } = await import('../../algorithms/text/shard.ts');
  const { feeling } = tokenizeShard(Array.from(sample, (post) => cellOf(text, post)!));
  const numbers = Float32Array.from(sample, (post) => toNumber(cellOf(label, post)!));
  const isKnown = (_: number, at: number) => !Number.isNaN(feeling[at]! + numbers[at]!);
  const scores = feeling.filter(isKnown);
  const r = correlation(scores, numbers.filter(isKnown));
  return r > LEAST_CORRELATION && r * Math.sqrt(scores.length) > LEAST_Z;
});
