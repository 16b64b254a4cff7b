import type { SweepSettings } from '../../compute/kernels/sweep.ts';

/** WGSL has no infinity. */
const ENDLESS = 1e30;

/** Textbook SGD: every step has the same rate, and biases stay at zero. */
export function plainSteps(rate: number, penalty: number): SweepSettings {
  return { rate, reach: ENDLESS, penalty, prior: 0, biasRate: 1 / ENDLESS, biasReach: 1, biasPrior: 0 };
}
