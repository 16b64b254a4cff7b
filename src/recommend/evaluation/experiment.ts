import { checkpoint, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import type { Ratings } from '../../core/ratings.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { encodeContent } from '../content/features.ts';
import { prepareTraining, type Training } from '../training/training.ts';
import { ListTest } from './list-test.ts';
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
  private only?: Round;

  constructor(
    readonly data: RatingsContent,
    readonly seed: number,
    { test, ...options }: SplitOptions & { test?: RatingsContent } = {},
  ) {
    this.split = test ? splitByFile(data, test) : splitRows(data, options, seed);
  }

  async round(number: number, job: Job): Promise<Round> {
    if (this.only) return this.only;
    const { data, split, seed } = this;
    await checkpoint(job);
    const { train, test } = split.round(number);
    await checkpoint(job);
    const content = encodeContent(data, split.userIds, split.itemIds);
    const training = await prepareTraining({ ratings: train, implicit: data.implicit, content }, seed, job);
    const round = {
      training,
      test,
      lists: new ListTest(training.byUser, test, MOST_RANKED_PAIRS, new Random(seed, 'ranked users')),
    };
    return split.rounds === 1 ? (this.only = round) : round;
  }
}
