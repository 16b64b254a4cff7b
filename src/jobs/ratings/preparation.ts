import type { Compute } from '../../compute/compute.ts';
import type { Job } from '../../core/job.ts';
import { keyOf } from '../../core/key.ts';
import type { RatingsData } from '../../io/read.ts';
import { type Choice, select } from '../../recommend/choice.ts';
import { Experiment } from '../../recommend/evaluation/experiment.ts';
import { usualSplit } from '../../recommend/evaluation/split-by-time.ts';
import { FEWEST_ROWS, type SplitOptions } from '../../recommend/evaluation/split.ts';
import type { ModelSelection } from '../../recommend/model.ts';
import { historyOf } from '../../recommend/next/history.ts';
import { Recommender, trainingOf } from '../../recommend/recommender.ts';
import { refuseUnlearnable, type Training } from '../../recommend/training/training.ts';

const MOST_KEPT_ROWS = 2e6;

/** The rows as they are split for the test and grouped for training. Each is made once, for any model. */
export class Preparation {
  private split?: Experiment;
  private all?: Training;

  constructor(
    private readonly data: RatingsData,
    private readonly seed: number,
    private readonly options?: SplitOptions,
  ) {}

  isOf(data: RatingsData, seed: number, options?: SplitOptions): boolean {
    return data === this.data && keyOf([seed, options]) === keyOf([this.seed, this.options]);
  }

  get experiment(): Experiment {
    const { data, seed, options } = this;
    return (this.split ??= new Experiment(data, seed, options?.split || options?.folds ? options : usualSplit(data)));
  }

  /** What the test would choose, so that a model's lists are the same whether or not it is tested. */
  async select(compute: Compute, choice: Choice, job: Job): Promise<ModelSelection | undefined> {
    const { ratings, implicit } = this.data;
    if (!choice.model.select || ratings.value.length < FEWEST_ROWS) return undefined;
    refuseUnlearnable(ratings, implicit);
    const { training } = await this.experiment.round(this.experiment.split.rounds - 1, job);
    return select(compute, training, choice, job);
  }

  /** A model can be tested again in a moment: its fit is still at hand, or is a shop's. */
  get isQuick(): boolean {
    return !!this.split || (!!historyOf(this.data) && this.data.ratings.value.length <= MOST_KEPT_ROWS);
  }

  /** Frees the rows of a large file once no further model is expected. They are prepared again if they are needed. */
  release(): void {
    if (this.data.ratings.value.length > MOST_KEPT_ROWS) this.split = this.all = undefined;
  }

  async train(compute: Compute, choice: Choice, selection: ModelSelection | undefined, job: Job): Promise<Recommender> {
    this.all ??= await trainingOf(this.data, this.seed, job);
    return Recommender.train(compute, this.data, choice, job, { selection, training: this.all });
  }
}
