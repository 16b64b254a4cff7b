import { z } from 'zod';
import { gather, NONE, passing, sum, summarize, where } from '../../core/columns.ts';
import { rowOf, sortRows, toPattern } from '../../core/csr.ts';
import { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import { mergeRepeats } from '../../core/graph.ts';
import { Random } from '../../core/random.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import { plural } from '../../core/text.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { boughtBetween, DAY, historyOf } from '../next/history.ts';
import { laterPurchases, splitByTime, type Timed } from './split-by-time.ts';
import { type SplitKind, SPLITS, TEST_SHARE } from './split-kinds.ts';

export const FEWEST_ROWS = 10;
const NEARLY_COLD_RATINGS = 3;
const USUAL_FOLDS = 5;

export const splitOptions = z.object({
  /** Which rows are held out. */
  split: z.enum(Object.keys(SPLITS) as SplitKind[]).optional(),
  /** The number of rounds. It implies the split `folds`. */
  folds: z.int().min(2).max(20).optional(),
});

export type SplitOptions = z.output<typeof splitOptions>;

/** One or more rounds of training rows and test rows, over the same users and items. */
export interface Split extends Partial<Pick<Timed, 'period' | 'history' | 'bought'>> {
  kind: SplitKind | 'file';
  rounds: number;
  round(number: number): { train: Ratings; test: Ratings };
  userIds: string[];
  itemIds: string[];
  warnings: string[];
}

/** Marks the rows of a share of the items, but for each one's `kept` earliest. */
export function holdOutItems(
  { items, item, time }: Ratings,
  share: number,
  kept: (item: number) => number,
  random: Random,
): Uint8Array {
  const held = new Uint8Array(item.length);
  const rowsByItem = toPattern(items, item);
  for (const chosen of where(random.choose(Math.ceil(share * items), items), 1)) {
    const rows = rowOf(rowsByItem, chosen).sort((a, b) => (time ? time[a]! - time[b]! : 0) || a - b);
    for (const row of rows.subarray(kept(chosen))) held[row] = 1;
  }
  return held;
}

function refuseLopsided(kind: SplitKind, learnt: number, tested: number): void {
  if (tested === 0 || learnt < FEWEST_ROWS / 2)
    throw new InputError(
      `The split "${kind}" leaves ${plural(tested, 'row')} to test on and ${learnt} to learn from. Choose another.`,
    );
}

function markRounds(ratings: Ratings, kind: SplitKind, rounds: number, random: Random): (round: number) => Uint8Array {
  const { length } = ratings.value;
  if (kind === 'folds') {
    const order = random.permutation(length);
    return (round) => new Uint8Array(length).map((_, row) => +(order[row]! % rounds === round));
  }
  const held =
    kind === 'random'
      ? random.choose(Math.round(TEST_SHARE * length), length)
      : holdOutItems(ratings, TEST_SHARE, () => (kind === 'cold' ? 0 : NEARLY_COLD_RATINGS), random);
  refuseLopsided(kind, length - sum(held), sum(held));
  return () => held;
}

export function splitRows(
  data: RatingsContent,
  { folds, split: kind = folds ? 'folds' : 'random' }: SplitOptions,
  seed: number,
): Split {
  if (folds && kind !== 'folds') throw new InputError(`A number of folds does not go with the split "${kind}".`);
  const { ratings, users, items } = data;
  const rounds = kind === 'folds' ? (folds ?? USUAL_FOLDS) : 1;
  const { length } = ratings.value;
  const needed = Math.max(FEWEST_ROWS, rounds);
  if (length < needed)
    throw new InputError(`The file has ${length} usable rows. Testing a model needs at least ${needed}.`);
  const about = { kind, rounds, userIds: users.ids, itemIds: items.ids, warnings: [] };
  if (kind === 'month' || kind === 'date') {
    const { train, test, ...timed } = splitByTime(data, kind);
    refuseLopsided(kind, train.value.length, test.value.length);
    return { ...about, ...timed, round: () => ({ train, test }) };
  }
  const mark = markRounds(ratings, kind, rounds, new Random(seed, 'split'));
  function round(number: number) {
    const held = mark(number);
    return { train: gatherRatings(ratings, where(held, 0)), test: gatherRatings(ratings, where(held, 1)) };
  }
  return { ...about, round };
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

/** Marks the rows whose user and item are in `other` too. */
function markShared({ users, items, user, item }: Ratings, other: Ratings): Uint8Array {
  const own = toPattern(users, user);
  const theirs = toPattern(users, other.user, other.item);
  const heldBy = new Uint32Array(items).fill(NONE);
  const shared = new Uint8Array(user.length);
  for (let who = 0; who < users; who++) {
    for (let at = theirs.start[who]!; at < theirs.start[who + 1]!; at++) heldBy[theirs.columns[at]!] = who;
    for (const row of rowOf(own, who)) shared[row] = +(heldBy[item[row]!] === who);
  }
  return shared;
}

/** Tests on a second file, matched to the first by id. */
export function splitByFile(trainFile: RatingsContent, testFile: RatingsContent): Split {
  function join(known: Dictionary, other: Dictionary, indices: Uint32Array) {
    const all = new Dictionary(known.ids);
    const renamed = Uint32Array.from(other.ids, (id) => all.add(id));
    return {
      renamed,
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

  const about = { kind: 'file' as const, rounds: 1, userIds: users.ids, itemIds: items.ids };
  const known = { ...train, users: all.users, items: all.items };
  const past = trainFile.anonymous ? undefined : historyOf(trainFile);
  const later = testFile.lines ?? testFile.ratings;
  // A test file that follows the training file is a split by time, in which buying again is no leak.
  if (past && later.time?.every((moment) => !(moment < past.now - DAY))) {
    const history = { ...past, lines: { ...past.lines, users: all.users, items: all.items } };
    const rows = passing(later.value.length, (row) => later.user[row] !== NONE && later.value[row]! > 0);
    const renamed = (side: typeof users, indices: Uint32Array) => gather(side.renamed, gather(indices, rows));
    const bought = mergeRepeats(sortRows(toPattern(all.users, renamed(users, later.user), renamed(items, later.item))));
    const test = laterPurchases(boughtBetween(history.lines, -Infinity, past.now), bought, all.items, 'new');
    return { ...about, history, bought, round: () => ({ train: known, test }), warnings: [] };
  }

  const leaked = markShared(all, train);
  const test = leaked.includes(1) ? gatherRatings(all, where(leaked, 0)) : all;
  if (test.value.length === 0)
    throw new InputError('Every row of the test file is also in the training file, so nothing is held out.');
  const overlap = all.value.length - test.value.length;
  const warnings = findMismatches(train, test, trainFile.implicit);
  if (overlap > 0)
    warnings.push(`Left out ${plural(overlap, 'test row')} whose user and item are also in the training file.`);
  return { ...about, round: () => ({ train: known, test }), warnings };
}
