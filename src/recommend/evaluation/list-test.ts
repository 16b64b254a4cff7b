import type { Kernels } from '../../compute/kernels.ts';
import type { Lists } from '../../compute/lists.ts';
import { gather, NONE, sequence, sum, tally, where } from '../../core/columns.ts';
import { gatherRows, type Pattern, rowOf, sortRows, toPattern } from '../../core/csr.ts';
import type { Random } from '../../core/random.ts';
import type { Ratings } from '../../core/ratings.ts';
import { listsFor } from '../lists/best.ts';
import type { Audience, Scorer } from '../scorers/scorer.ts';

const LIST_LENGTH = 10;
const FEWEST_RANKED_USERS = 1000;
const DISCOUNTS = Array.from({ length: LIST_LENGTH }, (_, place) => 1 / Math.log2(place + 2));

/** Scores top-ten lists against rows that were held out. Every such row is relevant, and the whole catalogue is ranked. */
export class ListTest {
  /** The users with a held-out row. */
  readonly tested: Uint32Array;
  /** Those who get lists: all, or past `mostPairs` of a user and an item, a random part of them. */
  readonly users: Uint32Array;
  private readonly audience: Audience;
  private readonly wanted: Pattern;

  /** `known` is what each user has, or gives the audience that some users are. */
  constructor(
    known: Pattern | ((users: Uint32Array) => Audience),
    private readonly hidden: Ratings,
    mostPairs: number,
    random: Random,
  ) {
    const counts = tally(hidden.user, hidden.users);
    const tested = (this.tested = sequence(hidden.users).filter((user) => counts[user]! > 0));
    const affordable = Math.min(tested.length, Math.max(FEWEST_RANKED_USERS, Math.floor(mostPairs / hidden.items)));
    this.users = gather(tested, where(random.choose(affordable, tested.length), 1));
    const { users } = this;
    this.audience = typeof known === 'function' ? known(users) : { users, seen: sortRows(gatherRows(known, users)) };
    this.wanted = gatherRows(toPattern(hidden.users, hidden.user, hidden.item), this.users);
  }

  /** `train` is needed for lists of what users already have. */
  lists(k: Kernels, ranker: Scorer, train?: Ratings): Promise<Lists> {
    return listsFor(k, ranker, this.audience, LIST_LENGTH, train!);
  }

  score(lists: Lists) {
    return scoreLists(lists, this.wanted, this.hidden.items);
  }

  async meanNdcg(k: Kernels, ranker: Scorer): Promise<number> {
    return sum(this.score(await this.lists(k, ranker)).ndcg) / this.users.length;
  }
}

/** Each user's nDCG, recall and precision. */
export function scoreLists({ ids, length }: Lists, wanted: Pattern, items: number) {
  const users = wanted.start.length - 1;
  const scores = { ndcg: new Float64Array(users), recall: new Float64Array(users), precision: new Float64Array(users) };
  const wantedBy = new Uint32Array(items).fill(NONE);
  for (let user = 0; user < users; user++) {
    const relevant = rowOf(wanted, user);
    for (const item of relevant) wantedBy[item] = user;
    const hits = DISCOUNTS.filter((_, place) => place < length && wantedBy[ids[user * length + place]!] === user);
    scores.ndcg[user] = sum(hits) / sum(DISCOUNTS.slice(0, relevant.length));
    scores.recall[user] = hits.length / relevant.length;
    scores.precision[user] = hits.length / LIST_LENGTH;
  }
  return scores;
}
