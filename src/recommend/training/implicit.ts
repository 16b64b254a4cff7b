import { NONE } from '../../core/columns.ts';
import { rowOf, toPattern } from '../../core/csr.ts';
import { Random } from '../../core/random.ts';
import type { Ratings } from '../../core/ratings.ts';

export const ZEROS_PER_ROW = 4;
/** Fewer zeros are drawn for a large file, to stay near this many rows. */
const MOST_EXAMPLES = 60_000_000;

/** Makes "did this" rows learnable: each counts as 1, and random items that the user lacks count as 0. */
export function withSampledZeros({ users, items, user, item }: Ratings, seed: number): Ratings {
  const draws = Math.max(1, Math.min(ZEROS_PER_ROW, Math.floor(MOST_EXAMPLES / user.length) - 1));
  const room = user.length * (1 + draws);
  const examples = { user: new Uint32Array(room), item: new Uint32Array(room), value: new Float32Array(room) };
  examples.user.set(user);
  examples.item.set(item);
  examples.value.fill(1, 0, user.length);

  const random = new Random(seed, 'zeros');
  const byUser = toPattern(users, user, item);
  const takenBy = new Uint32Array(items).fill(NONE);
  let length = user.length;
  for (let owner = 0; owner < users; owner++) {
    const owned = rowOf(byUser, owner);
    for (const index of owned) takenBy[index] = owner;
    for (let draw = 0; draw < draws * owned.length; draw++) {
      const index = random.below(items);
      if (takenBy[index] === owner) continue;
      takenBy[index] = owner;
      examples.user[length] = owner;
      examples.item[length++] = index;
    }
  }
  const used = <T extends Uint32Array | Float32Array>(column: T) => column.subarray(0, length) as T;
  return { users, items, user: used(examples.user), item: used(examples.item), value: used(examples.value) };
}
