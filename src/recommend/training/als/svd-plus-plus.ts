import { readDense, zeroDense } from '../../../compute/dense.ts';
import { type DeviceArray, type Kernels, readReals } from '../../../compute/kernels.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { sampledDots } from '../../../compute/kernels/sampled-dots.ts';
import { solveRows } from '../../../compute/kernels/solve-rows.ts';
import { Random } from '../../../core/random.ts';
import type { Content } from '../../content/features.ts';
import type { Fit, FitContext, Size } from '../../model.ts';
import { FactorScorer } from '../../scorers/factor-scorer.ts';
import type { Factorization } from '../../scorers/scorer.ts';
import { withDrift } from '../../scorers/temporal-scorer.ts';
import { type Phase, rowEnds, type Training } from '../training.ts';
import { firstPhase, type FixedSettings, type Learner, type Schedule, tune, tuningWaits } from '../tuning.ts';
import { deviations, type Drift, TimedPairs, timeSpans } from './drift.ts';
import { entriesOf } from './entries.ts';
import { precisionRow, Side, type Targets } from './side.ts';
import { toFactors } from './table.ts';
import { calendarsOf, TimeBiases } from './time-biases.ts';

const SCHEDULE: Schedule = {
  first: 0.08,
  light: 0.02,
  loosening: 0.85,
  mostEpochs: 30,
  patience: 2,
  settlingEpochs: 3,
  lag: 1.25,
};
/** Each squared term costs this much, beside the squared errors of the standardized ratings. */
const PRECISIONS = { users: 16, items: 5, bias: 5, user: 20, item: 150, factorDrift: 10_000, biasDrift: 500 };
/** Content's weights are held this many times as firmly as the rows that they foretell. y is held just as firmly. */
const CONTENT_FIRMNESS = 3;

export interface SvdTerms {
  factors: number;
  /** Biases by day and by period, and drift. They need a time column. */
  timed?: boolean;
  content?: Content;
}

/** The terms of timeSVD++. A user's drift is a row like their own, which counts in a rating's score dev times. */
class TimeTerms {
  readonly spans: Float64Array;
  readonly learners: TimeBiases[];
  readonly trend;
  private readonly entries: TimedPairs;
  private readonly precision: DeviceArray;
  /** For each rating. `counted` is 1 if the phase learns from it. */
  private readonly each;

  constructor(
    private readonly k: Kernels,
    private readonly training: Training,
    private readonly factors: number,
  ) {
    const entries = entriesOf(training);
    const calendars = calendarsOf(training);
    this.spans = timeSpans(training.ratings.users, entries);
    const devs = deviations(this.spans, entries);
    this.entries = new TimedPairs(
      k,
      entries,
      calendars.map(({ places }) => places),
      devs,
    );
    this.learners = calendars.map(
      (own, at) => new TimeBiases(k, own, this.entries.places[at]!, PRECISIONS[own.calendar.owner]),
    );
    this.precision = k.upload(precisionRow('users', factors, PRECISIONS.factorDrift, PRECISIONS.biasDrift));
    this.trend = zeroDense(k, training.ratings.users, this.precision.length);
    const zeros = () => k.zeros(devs.length);
    this.each = {
      ratings: k.constant(training.byUser.values),
      squaredDevs: k.upload(devs.map((dev) => dev * dev)),
      counted: zeros(),
      scores: zeros(),
      residuals: zeros(),
      spare: zeros(),
    };
  }

  get biases(): DeviceArray[] {
    return this.learners.map(({ biases }) => biases);
  }

  enter(phase: Phase): void {
    const { byUser } = this.training;
    const counted = new Float32Array(byUser.columns.length);
    rowEnds(byUser, phase).forEach((end, user) => counted.fill(1, byUser.start[user], end));
    this.k.write(this.each.counted, counted);
  }

  /** Fits the time terms to what the rows miss, and gives what they leave for the rows to explain. */
  async update(users: Side, { table: items }: Side): Promise<Targets> {
    const { k, entries, trend } = this;
    const { ratings, squaredDevs, counted, scores, residuals, spare } = this.each;
    await sampledDots(k, entries.pairs, users.table, items, scores);
    await multiplyAdd(k, residuals, ratings);
    await multiplyAdd(k, residuals, scores, { keep: 1, scale: -1 });
    await entries.addBiases(residuals, this.biases, -1);
    await entries.addTrend(residuals, trend, items, -1);
    for (const learner of this.learners) await learner.update(residuals, counted, spare);

    await entries.addTrend(residuals, trend, items);
    await multiplyAdd(k, spare, residuals, { times: entries.devs });
    k.clear(trend.vectors);
    await solveRows(k, users.systems, { values: spare, weights: squaredDevs, diagonal: this.precision }, items, trend);
    await entries.addTrend(residuals, trend, items, -1);
    await multiplyAdd(k, residuals, scores, { keep: 1 });
    return { values: residuals };
  }

  async read(): Promise<Drift> {
    const { k, spans } = this;
    const [trend, ...offsets] = await Promise.all([
      readDense(k, this.trend),
      ...this.learners.map(async ({ calendar, biases }) => ({ ...calendar, biases: await readReals(k, biases) })),
    ]);
    return { offsets, trend: { spans, users: toFactors('users', trend, this.factors) } };
  }
}

/**
 * SVD++ (Koren 2008) by alternating least squares. A user's row w = p + |N|^−½ · Σ y is solved for as a whole, with the
 * sum as the centre of its penalty; y then follows from a ridge regression of the rows on the items in N.
 */
class SvdPlusPlus implements Learner {
  private readonly users: Side;
  private readonly items: Side;
  private readonly time?: TimeTerms;
  private readonly probe: TimedPairs;

  constructor(
    private readonly k: Kernels,
    private readonly training: Training,
    private readonly terms: SvdTerms,
    seed: number,
    private phase: Phase,
  ) {
    const { factors, timed, content } = terms;
    this.users = new Side(k, 'users', training, { factors, usesPartners: true, content: content?.users }, phase);
    this.items = new Side(k, 'items', training, { factors, usesPartners: false, content: content?.items }, phase);
    this.users.start(new Random(seed, 'factors'));
    this.items.start();
    if (timed && training.ratings.time) this.time = new TimeTerms(k, training, factors);
    this.time?.enter(phase);
    this.probe = TimedPairs.of(
      k,
      training.probe,
      this.time?.learners.map(({ calendar }) => calendar),
      this.time?.spans,
    );
  }

  get state(): DeviceArray[] {
    const { users, items, time } = this;
    return [...users.state, ...items.state, ...(time ? [...time.biases, time.trend.vectors] : [])];
  }

  async epoch(phase: Phase, penalty: number): Promise<void> {
    const { k, users, items, time } = this;
    for (const side of [users, items]) {
      if (phase !== this.phase) await side.enter(phase);
      // Data that wants a very light penalty is nearly free of noise, and the rest of the penalty fades too.
      const fade = Math.min(1, 0.01 + penalty / SCHEDULE.light);
      const precision = precisionRow(side.name, this.terms.factors, fade * PRECISIONS[side.name], PRECISIONS.bias);
      const { scalars, ridges } = side.prior.arrays;
      const firmness = (at: number) => (side === users && at < ridges.width ? 1 : CONTENT_FIRMNESS);
      k.write(scalars.vectors, precision);
      k.write(
        ridges.vectors,
        Float32Array.from({ length: ridges.vectors.length }, (_, at) => firmness(at) * precision[at % ridges.width]!),
      );
    }
    if (phase !== this.phase) time?.enter(phase);
    this.phase = phase;
    const targets = await time?.update(users, items);
    await items.update(users, { targets, penalty });
    await users.update(items, { targets, penalty });
  }

  async score(out: DeviceArray): Promise<void> {
    const { k, probe, users, items, time } = this;
    await sampledDots(k, probe.pairs, users.table, items.table, out);
    if (!time) return;
    await probe.addBiases(out, time.biases);
    await probe.addTrend(out, time.trend, items.table);
  }

  async read(): Promise<FactorScorer> {
    const [users, items, drift] = await Promise.all([this.users.read(), this.items.read(), this.time?.read()]);
    return withDrift({ users, items, scale: this.training.scale }, drift);
  }
}

export function svdPlusPlusDemand({ ratings, ids }: Size, { factors, timed, epochs }: SvdTerms & FixedSettings) {
  const blocks = ((factors + 2) / 32) ** 2 * (timed ? 1.5 : 1);
  return { seconds: (epochs ?? 20) * blocks * (6e-8 * ratings + 7e-7 * ids), waits: tuningWaits(SCHEDULE, epochs) + 1 };
}

/** Chooses the penalty on validation rows, and fits all rows. `onSearched` is given the model before it sees the validation rows. */
export async function fitSvdPlusPlus(
  training: Training,
  terms: SvdTerms,
  fixed: FixedSettings,
  context: FitContext,
  onSearched?: (early: Factorization) => void,
): Promise<Fit<FactorScorer>> {
  const learner = new SvdPlusPlus(context.k, training, terms, context.seed, firstPhase(fixed));
  const { epochs, chosen } = await tune(
    learner,
    training,
    SCHEDULE,
    fixed,
    context,
    onSearched && (async () => onSearched((await learner.read()).factors)),
  );
  return { scorer: await learner.read(), settings: { factors: terms.factors, ...chosen }, epochs };
}
