import { gather, summarize, where } from '../data/columns.ts';
import { Dictionary } from '../data/dictionary.ts';
import { hasEntry, type Pattern, sortRows, toPattern } from '../data/csr.ts';
import { InputError } from '../data/errors.ts';
import { Random } from '../data/random.ts';
import { gatherRatings, type Ratings } from '../data/ratings.ts';
import { plural } from '../data/text.ts';
import type { RatingsContent } from '../io/ratings.ts';

const FEWEST_ROWS = 10;

export interface Split {
  train: Ratings;
  /** May have more users and items than `train`; they come after its own. */
  test: Ratings;
  /** Each user's training items, sorted. */
  seen: Pattern;
  userIds: string[];
  itemIds: string[];
  warnings: string[];
}

/** Holds out a seeded fifth of the rows. */
export function splitAtRandom({ ratings, users, items }: RatingsContent, seed: number): Split {
  const { length } = ratings.value;
  if (length < FEWEST_ROWS) {
    throw new InputError(`The file has ${length} usable rows. Testing a model needs at least ${FEWEST_ROWS}.`);
  }
  const held = new Random(seed, 'split').choose(Math.round(length / 5), length);
  const [train, test] = [gatherRatings(ratings, where(held, 0)), gatherRatings(ratings, where(held, 1))];
  const seen = sortRows(toPattern(train.users, train.user, train.item));
  return { train, test, seen, userIds: users.ids, itemIds: items.ids, warnings: [] };
}

/** Signs that a test file writes its ids or its ratings differently from the training file. */
function findMismatches(train: Ratings, test: Ratings, implicit: boolean): string[] {
  const { min, max } = summarize(train.value);
  const counts = { user: 0, item: 0, value: 0 };
  for (let row = 0; row < test.value.length; row++) {
    counts.user += +(test.user[row]! >= train.users);
    counts.item += +(test.item[row]! >= train.items);
    counts.value += +(!implicit && (test.value[row]! < min || test.value[row]! > max));
  }
  const signs: [count: number, worryingShare: number, what: string][] = [
    [counts.user, 0.25, 'a user that the training file lacks'],
    [counts.item, 0.25, 'an item that the training file lacks'],
    [counts.value, 0.05, "a rating outside the training file's scale"],
  ];
  return signs
    .filter(([count, share]) => count > share * test.value.length)
    .map(([count, , what]) => `${Math.round((100 * count) / test.value.length)}% of the test rows have ${what}.`);
}

/** Tests on a second file, matched to the first by id. */
export function splitByFile(trainFile: RatingsContent, testFile: RatingsContent): Split {
  function join(known: Dictionary, other: Dictionary, indices: Uint32Array) {
    const all = new Dictionary(known.ids);
    const renamed = Uint32Array.from(other.ids, (id) => all.add(id));
    return {
      ids: all.ids,
      indices: gather(renamed, indices),
      shared: known.size + other.size - all.size,
    };
  }
  const train = trainFile.ratings;
  const users = join(trainFile.users, testFile.users, testFile.ratings.user);
  const items = join(trainFile.items, testFile.items, testFile.ratings.item);
  if (users.shared + items.shared === 0) {
    throw new InputError(
      'The test file shares no user and no item with the training file. Are their ids written alike?',
    );
  }
  const all = {
    ...testFile.ratings,
    users: users.ids.length,
    items: items.ids.length,
    user: users.indices,
    item: items.indices,
  };

  const seen = sortRows(toPattern(all.users, train.user, train.item));
  const leaked = new Uint8Array(all.value.length);
  for (let row = 0; row < leaked.length; row++) leaked[row] = +hasEntry(seen, all.user[row]!, all.item[row]!);
  const test = leaked.includes(1) ? gatherRatings(all, where(leaked, 0)) : all;
  if (test.value.length === 0)
    throw new InputError('Every row of the test file is also in the training file, so nothing is held out.');
  const overlap = all.value.length - test.value.length;
  const warnings = findMismatches(train, test, trainFile.implicit);
  if (overlap > 0)
    warnings.push(`Left out ${plural(overlap, 'test row')} whose user and item are also in the training file.`);
  return { train, test, seen, userIds: users.ids, itemIds: items.ids, warnings };
}
