import { copyFactors, pairScorer, readFactors, uploadFactors } from '../compute/factors.ts';
import type { DeviceFactors, Factors, Kernels, SegmentedMatrix, SweepSettings } from '../compute/kernels.ts';
import { segmentRows } from '../compute/segments.ts';
import { concatenate } from '../data/columns.ts';
import type { Csr } from '../data/csr.ts';
import type { Epoch } from '../data/job.ts';
import { toRating } from './model.ts';
import type { Training } from './training.ts';

/** Biases go about half-way to their best value in one sweep, and are damped as if by four ratings at the mean. */
export const BIAS_SETTINGS = { biasRate: 0.1, biasReach: 0.5, biasPrior: 4 };

/** The same settings with all steps shortened by `pace`. */
export function slowed(settings: SweepSettings, pace: number): SweepSettings {
  const { rate, reach, biasRate, biasReach } = settings;
  return {
    ...settings,
    rate: rate * pace,
    reach: reach * pace,
    biasRate: biasRate * pace,
    biasReach: biasReach * pace,
  };
}

/** Which rows an epoch learns from: those not set aside for validation, or all. */
export type Rows = 'fit' | 'all';

interface Side {
  factors: DeviceFactors;
  saved?: DeviceFactors;
  matrix(rows: Rows): SegmentedMatrix;
}

function uploadSide(k: Kernels, { start, aside, columns, values }: Csr, initial: Factors): Side {
  const entries = { columns: k.upload(columns), values: k.upload(values) };
  const matrices: Partial<Record<Rows, SegmentedMatrix>> = {};
  return {
    factors: uploadFactors(k, initial),
    matrix: (rows) =>
      (matrices[rows] ??= segmentRows(k, entries, start, rows === 'fit' ? aside : start.subarray(1), initial.width)),
  };
}

/** User and item factors on the device, and the steps that train them. */
export class Descent {
  private readonly users: Side;
  private readonly items: Side;
  private readonly scorers: Record<Rows, ReturnType<typeof pairScorer>>;

  constructor(
    private readonly k: Kernels,
    private readonly training: Training,
    initial: { users: Factors; items: Factors },
  ) {
    const { byUser, byItem, probe, validation } = training;
    this.users = uploadSide(k, byUser, initial.users);
    this.items = uploadSide(k, byItem, initial.items);
    this.scorers = {
      all: pairScorer(k, probe.user, probe.item),
      fit: pairScorer(k, concatenate(probe.user, validation.user), concatenate(probe.item, validation.item)),
    };
  }

  /** Items first: users then end each epoch fitted to the final items, as a new user will be. */
  async epoch(rows: Rows, settings: SweepSettings): Promise<void> {
    const { k, users, items } = this;
    await k.sweep(items.matrix(rows), items.factors, users.factors, settings);
    await k.sweep(users.matrix(rows), users.factors, items.factors, settings);
  }

  /** Root mean squared errors, in the units of the ratings. Validation rows are scored only while they are left out. */
  async errors(rows: Rows): Promise<Omit<Epoch, 'epoch'>> {
    const { probe, validation, scale } = this.training;
    const scores = await this.scorers[rows](this.users.factors, this.items.factors);
    function error(values: Float32Array, offset: number): number {
      let squares = 0;
      for (let at = 0; at < values.length; at++) squares += (toRating(scale, scores[offset + at]!) - values[at]!) ** 2;
      return Math.sqrt(squares / (values.length || 1));
    }
    const training = error(probe.value, 0);
    return rows === 'all' ? { training } : { training, validation: error(validation.value, probe.value.length) };
  }

  save(): void {
    for (const side of [this.users, this.items]) {
      const { vectors, biases } = side.factors;
      side.saved ??= { ...side.factors, vectors: this.k.zeros(vectors.length), biases: this.k.zeros(biases.length) };
      copyFactors(this.k, side.factors, side.saved);
    }
  }

  restore(): void {
    for (const { saved, factors } of [this.users, this.items]) if (saved) copyFactors(this.k, saved, factors);
  }

  async read(): Promise<{ users: Factors; items: Factors }> {
    return {
      users: await readFactors(this.k, this.users.factors),
      items: await readFactors(this.k, this.items.factors),
    };
  }
}
