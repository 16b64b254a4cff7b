import { passing } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { encodeContent } from '../content/features.ts';
import type { ListFilter } from '../lists/filter.ts';
import { Stock } from '../lists/stock.ts';
import type { Scope } from '../scope.ts';
import { prepareTraining, type Training } from '../training/training.ts';
import { ListTest } from './list-test.ts';
import { laterPurchases } from './split-by-time.ts';
import { type Split, splitByFile, type SplitOptions, splitRows } from './split.ts';

/** Ranking costs users × items. Past this many pairs, a random part of the users stands for all. */
const MOST_RANKED_PAIRS = 2e9;

export interface Round {
  training: Training;
  test: Ratings;
  lists: ListTest;
}

/** The rounds on which models are tested. No test row's value reaches a `Training`. */
export class Experiment {
  readonly split: Split;
  /** A single round is kept, so that further models share its preparation and its fits. */
  private only?: Omit<Round, 'lists'> & { stock: Stock };

  constructor(
    readonly data: RatingsContent,
    readonly seed: number,
    { test, ...options }: SplitOptions & { test?: RatingsContent } = {},
  ) {
    this.split = test ? splitByFile(data, test) : splitRows(data, options, seed);
  }

  /** The lists are tested as they are filtered, and for the users in `scope`. */
  async round(number: number, job: Job, filter: ListFilter = {}, scope: Scope = {}): Promise<Round> {
    const { split, seed } = this;
    const { stock, training, test: fresh } = this.only ?? (await this.prepare(number, job));
    const { lists: kind = 'new' } = filter;
    if (kind !== 'new' && !split.bought)
      throw new InputError('Lists of what people have again can only be tested on dated purchases, split by time.');
    const all = kind === 'new' ? fresh : laterPurchases(stock.owned, split.bought!, fresh.items, kind);
    const isIn = (row: number) => scope.users?.[all.user[row]!] !== 0 && scope.items?.[all.item[row]!] !== 0;
    const test = (scope.users ?? scope.items) ? gatherRatings(all, passing(all.user.length, isIn)) : all;
    if (test.value.length === 0)
      throw new InputError('None of the hidden rows is of the kind that these lists hold, so they cannot be scored.');
    const audience = (users: Uint32Array) => stock.audience(users, filter, scope.items);
    return { training, test, lists: new ListTest(audience, test, MOST_RANKED_PAIRS, new Random(seed, 'ranked users')) };
  }

  private async prepare(number: number, job: Job) {
    const { data, split, seed } = this;
    const { history } = split;
    await checkpoint(job);
    const { train, test } = split.round(number);
    await checkpoint(job);
    const content = encodeContent(data, split.userIds, split.itemIds);
    const training = await prepareTraining({ ratings: train, implicit: data.implicit, content, history }, seed, job);
    const round = { training, test, stock: new Stock(data, train, history) };
    return split.rounds === 1 ? (this.only = round) : round;
  }
}
