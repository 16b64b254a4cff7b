import { largestAt, sum } from '../../core/columns.ts';
import type { History } from '../catalogue.ts';
import type { Scorer } from '../scorers/scorer.ts';

/** Each time an item is given as a reason, its pull counts this much less, so that a close second is heard too. */
const REPEAT_DISCOUNT = 0.6;

/** Rated in the upper half of the scale, and not below the person's own mean. */
export function likedItems(history: History, { min, max }: Record<'min' | 'max', number>): number[] {
  const mean = sum(history.map(({ value }) => value)) / history.length;
  return history.filter(({ value }) => value > (min + max) / 2 && value >= mean - 1e-9).map(({ index }) => index);
}

/** Returns a function that names, for each recommended item in turn, a liked item behind it: the one that pulls hardest. */
export function reasonFinder(ranker: Scorer, user: number, liked: number[]) {
  const weights = liked.map(() => 1);
  return (item: number): number | undefined => {
    const pulls = liked.map((from, at) => weights[at]! * ranker.pull(user, from, item));
    const best = largestAt(pulls);
    if (!(pulls[best]! > 0)) return undefined;
    weights[best]! *= REPEAT_DISCOUNT;
    return liked[best];
  };
}
