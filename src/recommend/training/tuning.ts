import { z } from 'zod';
import type { DeviceArray } from '../../compute/kernels.ts';
import { EarlyStopping } from '../../compute/kernels/early-stopping.ts';
import { InputError } from '../../core/errors.ts';
import { type Epoch, inOrder } from '../../core/job.ts';
import type { Ratings } from '../../core/ratings.ts';
import type { FitContext } from '../model.ts';
import { type Phase, standardize, type Training } from './training.ts';

export interface Learner {
  /** `pace` falls from 1 towards 0 over the last epochs. */
  epoch(phase: Phase, penalty: number, pace: number): Promise<void>;
  /** Writes the scores of the training's probe, as far as `out` is long. A standardized rating is `offset` more. */
  score(out: DeviceArray): Promise<void>;
  offset?: number;
  /** What must be kept to return to an epoch. */
  state: DeviceArray[];
}

export interface FixedSettings {
  epochs?: number;
  penalty?: number;
}

export interface Schedule {
  /** The search starts too strict for any data. Even a short one gets down to `light`. */
  first: number;
  light: number;
  /** Each epoch multiplies the penalty by this. */
  loosening: number;
  mostEpochs: number;
  /** The epochs without a gain after which the search may end. */
  patience: number;
  /** Whether settling starts from the best epoch, and not from the last. */
  returnsToBest?: boolean;
  settlingEpochs: number;
  /** The factors lag behind a falling penalty, so at rest they need the one of a few epochs earlier. */
  lag: number;
}

export const factorsSetting = (usual: number, most: number) =>
  z.int().min(1).max(most).default(usual).meta({ title: 'Factors', description: 'Hidden tastes per user and item.' });

export const tunedSettings = {
  epochs: z.int().min(1).max(10_000).optional().meta({
    title: 'Epochs',
    description: 'Passes over the data. Unset, training stops when validation error rises.',
  }),
  penalty: z.number().min(0).max(1000).optional().meta({
    title: 'Penalty',
    description: 'How strongly factors are held near zero. Unset, it is chosen on validation rows.',
  }),
};

export function rootMeanSquare(predicted: ArrayLike<number>, { value }: Pick<Ratings, 'value'>): number {
  let squares = 0;
  for (let at = 0; at < value.length; at++) squares += (predicted[at]! - value[at]!) ** 2;
  return Math.sqrt(squares / (value.length || 1));
}

/** With nothing to choose, no rows are set aside. */
export const firstPhase = ({ epochs, penalty }: FixedSettings): Phase =>
  epochs !== undefined && penalty !== undefined ? 'all' : 'fit';

/** A GPU is waited for about once in eight epochs, and after each phase. */
export const tuningWaits = ({ mostEpochs }: Schedule, epochs = mostEpochs) => Math.ceil(epochs / 8) + 3;

/**
 * One run that both chooses the penalty and stops early. It searches without the validation rows, loosening the penalty
 * each epoch, calls `onSearched`, and settles on all rows with the penalty of the lowest validation error.
 * Errors are read while later epochs run.
 */
export async function tune(
  learner: Learner,
  { probe, validation, scale }: Training,
  schedule: Schedule,
  fixed: FixedSettings,
  { k, job }: FitContext,
  onSearched?: () => Promise<void>,
) {
  const { first, light, settlingEpochs, patience } = schedule;
  const settling = fixed.epochs ? Math.min(settlingEpochs, Math.ceil(fixed.epochs / 4)) : settlingEpochs;
  const searching = fixed.epochs ? fixed.epochs - settling : schedule.mostEpochs;
  const loosening = Math.min(schedule.loosening, (light / first) ** (1 / (searching + 1)));
  const penaltyAt = (epoch: number) => fixed.penalty ?? first * loosening ** (epoch - 1);

  const scoreScale = { ...scale, mean: scale.mean + (learner.offset ?? 0) * scale.deviation };
  const [low, high] = standardize(Float32Array.of(scale.min, scale.max), scoreScale);
  const actual = k.upload(standardize(probe.value, scoreScale));
  const trained = actual.length - validation.value.length;
  const predicted = k.zeros(actual.length);
  const stopping = new EarlyStopping(k, fixed.epochs ?? patience, !!schedule.returnsToBest);
  const kept = firstPhase(fixed) === 'fit' && searching > 0 ? learner.state.map(({ length }) => k.zeros(length)) : [];
  const epochs: Epoch[] = [];

  /** Runs up to `count` epochs, and gives the best so far. */
  async function run(
    phase: Phase,
    count: number,
    settingsAt: (done: number) => { penalty: number; pace: number; fraction: number },
  ) {
    // Validation rows are scored only while they are left out.
    const length = phase === 'fit' ? actual.length : trained;
    const measured = {
      predicted: { ...predicted, length },
      actual: { ...actual, length },
      trained,
      low: low!,
      high: high!,
    };
    async function* recorded() {
      for (let done = 0; done < count; done++) {
        const { penalty, pace, fraction } = settingsAt(done);
        await learner.epoch(phase, penalty, pace);
        await learner.score(measured.predicted);
        await stopping.measure(measured, done + 1);
        if (phase === 'fit') for (const [at, array] of learner.state.entries()) await stopping.keep(array, kept[at]!);
        yield async () => ({ ...(await stopping.read()), fraction });
      }
    }
    let best = 1;
    for await (const errors of inOrder(recorded(), k.traits.lookahead, job)) {
      if (Number.isNaN(errors.training))
        throw new InputError('Training diverged. Try a lower rate or a higher penalty.');
      const epoch: Epoch = {
        epoch: epochs.length + 1,
        training: scale.deviation * errors.training,
        ...(phase === 'fit' && { validation: scale.deviation * errors.validation }),
      };
      epochs.push(epoch);
      job.onProgress?.({ stage: 'fit', fraction: fixed.epochs ? epoch.epoch / fixed.epochs : errors.fraction, epoch });
      best = errors.best;
      if (phase === 'fit' && errors.stopped) break;
    }
    return best;
  }

  const best = await run(firstPhase(fixed), searching, (done) => ({
    penalty: penaltyAt(done + 1),
    pace: 1,
    fraction: 0.85 * (1 - 0.9 ** (done + 1)),
  }));
  kept.forEach((array, at) => k.copy(array, learner.state[at]!));
  await onSearched?.();
  const penalty = fixed.penalty ?? schedule.lag * penaltyAt(best);
  await run('all', settling, (done) => ({
    penalty,
    pace: 1 - done / settling,
    fraction: 0.85 + (0.15 * (done + 1)) / settling,
  }));
  return { epochs, chosen: { epochs: epochs.length, penalty: Number(penalty.toPrecision(3)) } };
}
