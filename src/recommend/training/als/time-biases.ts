import type { DeviceArray, Kernels } from '../../../compute/kernels.ts';
import { createBasis, dots } from '../../../compute/kernels/basis.ts';
import { drawPrecisions, updateBiases } from '../../../compute/kernels/conjugate.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { spmv, uploadForSpmv } from '../../../compute/kernels/spmv.ts';
import { memoized } from '../../../core/memoized.ts';
import type { Random } from '../../../core/random.ts';
import type { Training } from '../training.ts';
import { type Calendar, calendarOf } from './drift.ts';
import { entriesOf } from './entries.ts';

/** The users' days and the items' periods, with each rating's place among them. None if the ratings have no times. */
export const calendarsOf = memoized((training: Training) => {
  const entries = entriesOf(training);
  return (entries.time ? (['user', 'item'] as const) : []).map((owner) =>
    calendarOf(owner, training.ratings[`${owner}s`], entries),
  );
});

/** Learns the biases of one calendar from what the rest of a model leaves unexplained. */
export class TimeBiases {
  readonly calendar: Calendar;
  readonly biases: DeviceArray;
  private readonly members;
  private readonly sums;
  private readonly spread;

  /** `places` is the device's copy of the calendar's. */
  constructor(
    private readonly k: Kernels,
    { calendar, members }: ReturnType<typeof calendarsOf>[number],
    private readonly places: DeviceArray,
    precision: number,
  ) {
    const { length } = members.start;
    this.calendar = calendar;
    this.biases = k.zeros(length);
    this.members = uploadForSpmv(k, members);
    this.sums = {
      residuals: k.zeros(length),
      weights: k.zeros(length),
      precision: k.upload(Float32Array.of(precision)),
    };
    this.spread = {
      basis: createBasis(k, length, 0),
      counts: k.upload(Float32Array.of(length - 1)),
      squares: k.zeros(1),
    };
  }

  /** Refits the biases, and keeps `residuals` true to them. With `random` they and their precision are draws. */
  async update(residuals: DeviceArray, weights: DeviceArray, spare: DeviceArray, random?: Random): Promise<void> {
    const { k, members, sums, biases, spread } = this;
    await multiplyAdd(k, spare, residuals, { times: weights });
    await spmv(k, members, spare, sums.residuals);
    await spmv(k, members, weights, sums.weights);
    await updateBiases(k, sums, biases, random);
    await multiplyAdd(k, residuals, sums.residuals, { index: this.places, keep: 1, scale: -1 });
    if (!random) return;
    await dots(k, spread.basis, biases, { array: spread.squares, at: 0 });
    await drawPrecisions(k, spread, sums.precision, random);
  }
}
