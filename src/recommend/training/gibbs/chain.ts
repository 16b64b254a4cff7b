import type { DeviceArray, Kernels } from '../../../compute/kernels.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { sampledDots } from '../../../compute/kernels/sampled-dots.ts';
import { gather, where } from '../../../core/columns.ts';
import type { Random } from '../../../core/random.ts';
import type { Pairs } from '../../../core/ratings.ts';
import { TimedPairs } from '../als/drift.ts';
import { entriesOf } from '../als/entries.ts';
import { Side } from '../als/side.ts';
import { calendarsOf, TimeBiases } from '../als/time-biases.ts';
import type { Training } from '../training.ts';
import { Noise } from './noise.ts';
import { Probit } from './probit.ts';

const MOST_WATCHED = 2000;
const FIRST_TIME_PRECISION = 100;

/** The state of the Gibbs sampler, all of it on the device. Each sweep draws every part once, given the rest. */
export class Chain {
  readonly users: Side;
  readonly items: Side;
  readonly timing: TimeBiases[];
  readonly probit?: Probit;
  readonly noise: Noise;
  /** Each rating's latent score: a draw with `probit`, and otherwise the standardized rating. */
  readonly latent: DeviceArray;
  /** Some of the ratings, and their predictions as the last sweep began. */
  readonly watched: Pairs & Record<'index' | 'predicted', DeviceArray>;
  private readonly entries: TimedPairs;
  /** For each rating. Its weight is its user's noise precision. */
  private readonly each: Record<'scores' | 'residuals' | 'weights' | 'spare', DeviceArray>;

  constructor(
    private readonly k: Kernels,
    training: Training,
    factors: number,
    private readonly random: Random,
  ) {
    const { content, byUser } = training;
    const entries = entriesOf(training);
    const calendars = calendarsOf(training);
    const { length } = entries.value;
    this.users = new Side(k, 'users', training, { factors, usesPartners: true, content: content.users }, 'all');
    this.items = new Side(k, 'items', training, { factors, usesPartners: true, content: content.items }, 'all');
    this.entries = new TimedPairs(
      k,
      entries,
      calendars.map(({ places }) => places),
    );
    this.timing = calendars.map((own, at) => new TimeBiases(k, own, this.entries.places[at]!, FIRST_TIME_PRECISION));
    this.probit = Probit.of(k, entries.value);
    this.noise = new Noise(k, byUser, !!this.probit);
    this.latent = this.probit ? k.zeros(length) : k.constant(byUser.values);
    const watched = where(random.choose(Math.min(MOST_WATCHED, length), length), 1);
    this.watched = {
      user: gather(entries.user, watched),
      item: gather(entries.item, watched),
      index: k.upload(watched),
      predicted: k.zeros(watched.length),
    };
    const weights = k.upload(new Float32Array(length).fill(1));
    this.each = { scores: k.zeros(length), residuals: k.zeros(length), weights, spare: k.zeros(length) };
  }

  /** Begins a new chain. The cuts, the noise and the biases of time settle at once, and go on from where they are. */
  start(): void {
    this.users.start(this.random);
    this.items.start();
  }

  async sweep(): Promise<void> {
    const { k, users, items, entries, latent, watched, random } = this;
    const { scores, residuals, weights, spare } = this.each;
    await sampledDots(k, entries.pairs, users.table, items.table, scores);
    // The residuals' array first holds the predictions.
    await multiplyAdd(k, residuals, scores);
    await entries.addBiases(
      residuals,
      this.timing.map(({ biases }) => biases),
    );
    await multiplyAdd(k, watched.predicted, residuals, { index: watched.index });
    await this.probit?.draw(residuals, weights, latent, random);
    await multiplyAdd(k, residuals, latent, { keep: -1 });

    await this.noise.draw(residuals, entries.pairs.left, weights, random);
    for (const learner of this.timing) await learner.update(residuals, weights, spare, random);
    await multiplyAdd(k, residuals, scores, { keep: 1 });
    await multiplyAdd(k, spare, residuals, { times: weights });
    const targets = { values: spare, weights };
    await items.update(users, { targets, random });
    await users.update(items, { targets, random });
  }
}
