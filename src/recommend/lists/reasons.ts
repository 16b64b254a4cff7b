import { vectorOf } from '../../compute/factors.ts';
import type { Factors } from '../../compute/kernels.ts';
import { largestAt, sum } from '../../core/columns.ts';
import type { Rated } from '../catalogue.ts';
import type { Scorer } from '../scorers/scorer.ts';
import { dot } from './similarity.ts';

/** A cause gives at least this share of all that a user's items add to a score, or so many times an even share. */
const LEAST_SHARE = 0.2;
const EVEN_SHARES = 6;
/** Popular items are linked to nearly all others, so a cause must also be this similar. */
const LEAST_SIMILARITY = 0.45;

/** Rated in the upper half of the scale, and not below the person's own mean. */
export function likedItems(history: Rated[], { min, max }: Record<'min' | 'max', number>): number[] {
  const mean = sum(history.map(({ value }) => value)) / history.length;
  return history.filter(({ value }) => value > (min + max) / 2 && value >= mean - 1e-9).map(({ index }) => index);
}

/** The liked item that raises another's score most, if there is one that can be called its cause. */
export function causeOf(ranker: Scorer, user: number, liked: number[], item: number, directions?: Factors) {
  const pulls = liked.map((from) => Math.max(0, ranker.pull(user, from, item)));
  const isAlike = (from: number) =>
    !directions || dot(vectorOf(directions, from), vectorOf(directions, item)) >= LEAST_SIMILARITY;
  const least = Math.min(LEAST_SHARE, EVEN_SHARES / liked.length) * sum(pulls);
  const causes = pulls.map((pull, at) => (pull >= least && isAlike(liked[at]!) ? pull : 0));
  const best = largestAt(causes);
  return causes[best]! > 0 ? liked[best] : undefined;
}
