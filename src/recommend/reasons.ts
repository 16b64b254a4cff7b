import { vectorOf } from '../compute/factors.ts';
import type { Factors } from '../compute/kernels.ts';
import { sum } from '../data/columns.ts';
import type { History } from './catalogue.ts';
import type { Fitted } from './model.ts';
import { dot } from './similarity.ts';

/** A liked item less similar than this to a recommendation is not given as its reason. */
const LEAST_RESEMBLANCE = 0.2;
/** Each time an item is given as a reason, its pull counts this much less, so that a close second is heard too. */
const REPEAT_DISCOUNT = 0.6;

/** Rated in the upper half of the scale, and not below the person's own mean. */
function likedItems(history: History, { scale }: Fitted): History {
  const mean = sum(history.map(({ value }) => value)) / history.length;
  return history.filter(({ value }) => value > (scale.min + scale.max) / 2 && value >= mean - 1e-9);
}

/**
 * Returns a function that names, for each recommended item in turn, a liked item behind it. Liking j moves the user's
 * vector along q_j, and so raises the score of i in proportion to q_i · q_j: that is j's pull.
 * There is no reason if the user's own tastes do not raise the score.
 */
export function reasonFinder(
  fitted: Fitted,
  directions: Factors | undefined,
  user: Factors,
  history: History,
  implicit: boolean,
) {
  const liked = (implicit ? history : likedItems(history, fitted)).map(({ index }) => ({ index, weight: 1 }));
  return (item: number): number | undefined => {
    if (!directions || dot(user.vectors, vectorOf(fitted.items, item)) <= 0) return undefined;
    const product = (table: Factors, other: number) => dot(vectorOf(table, item), vectorOf(table, other));
    let [best, strongest] = [-1, 0];
    liked.forEach(({ index, weight }, at) => {
      const pull = weight * product(fitted.items, index);
      if (pull > strongest && product(directions, index) > LEAST_RESEMBLANCE) [best, strongest] = [at, pull];
    });
    const reason = liked[best];
    if (reason) reason.weight *= REPEAT_DISCOUNT;
    return reason?.index;
  };
}
