import {
  bestCandidates,
  gatherFactors,
  type Lists,
  pairScorer,
  uploadFactors,
  zeroFactors,
} from '../compute/factors.ts';
import type { Factors, Kernels } from '../compute/kernels.ts';
import { gather, NONE, sequence, sum, tally, where } from '../data/columns.ts';
import { gatherRows, type Pattern, rowOf, toPattern } from '../data/csr.ts';
import type { Random } from '../data/random.ts';
import type { Ratings } from '../data/ratings.ts';
import { type Fitted, toRating } from './model.ts';
import type { Split } from './split.ts';

const LIST_LENGTH = 10;
/** Ranking costs users × items. Past this many pairs, a random part of the users stands for all. */
const MOST_RANKED_PAIRS = 6e9;
const FEWEST_RANKED_USERS = 2000;
const DISCOUNTS = Array.from({ length: LIST_LENGTH }, (_, place) => 1 / Math.log2(place + 2));

/** Adds rows of zeros for the users or items that only the test file has. */
function extend(factors: Factors, rows: number): Factors {
  if (rows === factors.rows) return factors;
  const extended = zeroFactors(rows, factors.width);
  extended.vectors.set(factors.vectors);
  extended.biases.set(factors.biases);
  return extended;
}

export async function predict(k: Kernels, { users, items, scale }: Fitted, rows: Ratings): Promise<Float32Array> {
  const score = pairScorer(k, rows.user, rows.item);
  const scores = await score(uploadFactors(k, extend(users, rows.users)), uploadFactors(k, extend(items, rows.items)));
  for (let row = 0; row < scores.length; row++) scores[row] = toRating(scale, scores[row]!);
  return scores;
}

/** Each user's total absolute and squared error. */
export interface Errors {
  absolute: Float64Array;
  squared: Float64Array;
}

export function meanErrors({ absolute, squared, rows }: Record<'absolute' | 'squared' | 'rows', number>) {
  return { rmse: Math.sqrt(squared / rows), mae: absolute / rows };
}

/** Scores models on a split's test rows. Errors have one entry per user with a test row; nDCG, per ranked user. */
export class Scorer {
  readonly rowCounts: Uint32Array;
  private readonly tested: Uint32Array;
  readonly ranked: Uint32Array;
  private readonly seen: Pattern;
  private readonly wanted: Pattern;

  constructor(
    private readonly split: Split,
    random: Random,
  ) {
    const { test, seen } = split;
    const counts = tally(test.user, test.users);
    this.tested = sequence(test.users).filter((user) => counts[user]! > 0);
    this.rowCounts = gather(counts, this.tested);
    const { length } = this.tested;
    const affordable = Math.min(length, Math.max(FEWEST_RANKED_USERS, Math.floor(MOST_RANKED_PAIRS / test.items)));
    this.ranked = gather(this.tested, where(random.choose(affordable, length), 1));
    this.seen = gatherRows(seen, this.ranked);
    this.wanted = gatherRows(toPattern(test.users, test.user, test.item), this.ranked);
  }

  errors(predicted: Float32Array): Errors {
    const { users, user, value } = this.split.test;
    const [absolute, squared] = [new Float64Array(users), new Float64Array(users)];
    for (let row = 0; row < value.length; row++) {
      const error = predicted[row]! - value[row]!;
      absolute[user[row]!]! += Math.abs(error);
      squared[user[row]!]! += error * error;
    }
    return { absolute: gather(absolute, this.tested), squared: gather(squared, this.tested) };
  }

  means({ absolute, squared }: Errors): { rmse: number; mae: number } {
    return meanErrors({ absolute: sum(absolute), squared: sum(squared), rows: this.split.test.value.length });
  }

  /** Each user's nDCG@10 over the whole catalogue less their training items, with every test row relevant. */
  async ndcg(k: Kernels, { users, items }: Fitted): Promise<Float64Array> {
    const { test } = this.split;
    const queries = gatherFactors(extend(users, test.users), this.ranked);
    const lists = await bestCandidates(k, queries, extend(items, test.items), this.seen, LIST_LENGTH);
    return ndcgByUser(lists, this.wanted, test.items);
  }
}

export function ndcgByUser({ ids, length }: Lists, wanted: Pattern, items: number): Float64Array {
  const wantedBy = new Uint32Array(items).fill(NONE);
  return Float64Array.from({ length: wanted.start.length - 1 }, (_, user) => {
    const relevant = rowOf(wanted, user);
    for (const item of relevant) wantedBy[item] = user;
    let [gain, ideal] = [0, 0];
    DISCOUNTS.forEach((discount, place) => {
      if (place < length && wantedBy[ids[user * length + place]!] === user) gain += discount;
      if (place < relevant.length) ideal += discount;
    });
    return gain / ideal;
  });
}
