import { readFactors, uploadFactors } from '../../compute/factors.ts';
import type { DeviceArray, DeviceFactors, Factors, Kernels } from '../../compute/kernels.ts';
import { type DevicePairs, sampledDots } from '../../compute/kernels/sampled-dots.ts';
import { sweep, type SweepSettings } from '../../compute/kernels/sweep.ts';
import { type SegmentedMatrix, segmentRows } from '../../compute/segments.ts';
import type { Csr } from '../../core/csr.ts';
import { type Phase, rowEnds, type Training } from './training.ts';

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

interface Side {
  factors: DeviceFactors;
  matrix(phase: Phase): SegmentedMatrix;
}

function uploadSide(k: Kernels, csr: Csr, initial: Factors): Side {
  const entries = { columns: k.constant(csr.columns), values: k.constant(csr.values) };
  const matrices: Partial<Record<Phase, SegmentedMatrix>> = {};
  return {
    factors: uploadFactors(k, initial),
    matrix: (phase) => (matrices[phase] ??= segmentRows(k, entries, csr.start, rowEnds(csr, phase), initial.width)),
  };
}

/** User and item factors on the device, and the steps that train them. */
export class Descent {
  private readonly users: Side;
  private readonly items: Side;
  private readonly probe: DevicePairs;

  constructor(
    private readonly k: Kernels,
    training: Training,
    initial: { users: Factors; items: Factors },
  ) {
    const { byUser, byItem, probe } = training;
    this.users = uploadSide(k, byUser, initial.users);
    this.items = uploadSide(k, byItem, initial.items);
    this.probe = { left: k.constant(probe.user), right: k.constant(probe.item) };
  }

  /** Items first: users then end each epoch fitted to the final items, as a new user will be. */
  async epoch(phase: Phase, settings: SweepSettings): Promise<void> {
    const { k, users, items } = this;
    await sweep(k, items.matrix(phase), items.factors, users.factors, settings);
    await sweep(k, users.matrix(phase), users.factors, items.factors, settings);
  }

  score(out: DeviceArray): Promise<void> {
    return sampledDots(this.k, this.probe, this.users.factors, this.items.factors, out);
  }

  get state(): DeviceArray[] {
    return [this.users, this.items].flatMap(({ factors }) => [factors.vectors, factors.biases]);
  }

  async read(): Promise<{ users: Factors; items: Factors }> {
    const { k } = this;
    const [users, items] = await Promise.all([readFactors(k, this.users.factors), readFactors(k, this.items.factors)]);
    return { users, items };
  }
}
