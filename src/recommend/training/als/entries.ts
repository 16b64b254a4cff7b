import { gather } from '../../../core/columns.ts';
import { type Pattern, rowOfEntries, toPattern } from '../../../core/csr.ts';
import { memoized } from '../../../core/memoized.ts';
import type { Pairs } from '../../../core/ratings.ts';
import type { Training } from '../training.ts';

/** For each entry of a matrix that is `width` wide, the place of the same row and column among some pairs. */
function matchEntries({ start, columns }: Pattern, width: number, rowOf: Uint32Array, columnOf: Uint32Array) {
  const pairs = toPattern(start.length - 1, rowOf).columns;
  const byColumn = new Uint32Array(width);
  const matches = new Uint32Array(columns.length);
  for (let row = 0; row < start.length - 1; row++) {
    const end = start[row + 1]!;
    for (let at = start[row]!; at < end; at++) byColumn[columnOf[pairs[at]!]!] = pairs[at]!;
    for (let at = start[row]!; at < end; at++) matches[at] = byColumn[columns[at]!]!;
  }
  return matches;
}

/** The ratings in the order of `byUser`, which every array with a number for each rating follows. */
export const entriesOf = memoized(({ ratings, byUser }: Training): Pairs & { value: Float32Array } => {
  const rows = matchEntries(byUser, ratings.items, ratings.user, ratings.item);
  return {
    user: rowOfEntries(byUser),
    item: byUser.columns,
    value: gather(ratings.value, rows),
    time: ratings.time && gather(ratings.time, rows),
  };
});

/** The entry of `byUser` that each entry of `byItem` is. */
export const itemOrderOf = memoized((training: Training) => {
  const { user, item } = entriesOf(training);
  return matchEntries(training.byItem, training.ratings.users, item, user);
});
