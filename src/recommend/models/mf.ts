import { z } from 'zod';
import { zeroFactors } from '../../compute/factors.ts';
import type { Factors, SweepSettings } from '../../compute/kernels.ts';
import type { Csr } from '../../data/csr.ts';
import { InputError } from '../../data/errors.ts';
import type { Epoch } from '../../data/job.ts';
import { Random } from '../../data/random.ts';
import { BIAS_SETTINGS, Descent, type Rows, slowed } from '../descent.ts';
import { defineModel } from '../model.ts';

/** The search starts too strict for any data, and loosens the penalty by this much each epoch. */
const FIRST_PENALTY = 0.12;
const LOOSENING = 0.9;
const MOST_SEARCH_EPOCHS = 60;
const SETTLING_EPOCHS = 4;
/** The factors lag behind a falling penalty, so at rest they need the one of a few epochs earlier. */
const LAG = 1.5;
/** Below this penalty the data has shown itself to be nearly free of noise, and the prior fades too. */
const LIGHT_PENALTY = 0.02;
const PRIOR = 5;
/** The steps of one row in one epoch add up to this many times the rate, at most. */
const REACH_PER_RATE = 115;

const schema = z.object({
  factors: z
    .int()
    .min(1)
    .max(256)
    .default(64)
    .meta({ title: 'Factors', description: 'Hidden tastes per user and item.' }),
  epochs: z.int().min(1).max(10_000).optional().meta({
    title: 'Epochs',
    description: 'Passes over the data. Unset, training stops when validation error rises.',
  }),
  rate: z.number().positive().max(1).default(0.07).meta({
    title: 'Learning rate',
    description: 'The largest step. Users and items with many ratings take smaller ones.',
  }),
  penalty: z.number().min(0).max(100).optional().meta({
    title: 'Penalty',
    description: 'How strongly factors are held near zero. Unset, it is chosen on validation rows.',
  }),
});

function sweepSettings(rate: number, penalty: number): SweepSettings {
  // A slow rate keeps the full reach: the cap is there to quieten busy rows, not to stall them.
  const reach = REACH_PER_RATE * Math.max(rate, schema.shape.rate.parse(undefined));
  return { rate, reach, penalty, prior: PRIOR * Math.min(1, penalty / LIGHT_PENALTY), ...BIAS_SETTINGS };
}

/** Small uniform vectors, of length 0.4 at most on average. A row with no ratings stays zero and predicts the mean. */
function randomFactors({ start }: Csr, factors: number, random: Random): Factors {
  const table = zeroFactors(start.length - 1, factors);
  const span = Math.sqrt(12) * Math.min(0.1, 0.4 / Math.sqrt(factors));
  for (let row = 0; row < table.rows; row++) {
    if (start[row] === start[row + 1]) continue;
    for (let factor = 0; factor < factors; factor++)
      table.vectors[row * table.width + factor] = span * (random.uniform() - 0.5);
  }
  return table;
}

/** Overfitting is training error that falls while validation error does not. Both stall early on, as factors grow. */
function overfits(best: Epoch, latest: Epoch): boolean {
  return latest.epoch - best.epoch >= 3 && !(latest.training > 0.98 * best.training);
}

/**
 * Biased matrix factorization: r_ui = mean + b_u + b_i + p_u · q_i, on standardized ratings.
 * Minimises Σ error² + Σ (penalty · n + prior) · |vector|² + damping · Σ b², where n counts a row's ratings.
 * An unknown user or item has bias 0 and vector 0.
 *
 * One run both chooses the penalty and stops early. It searches without the validation rows, loosening the penalty
 * each epoch, returns to the epoch with the lowest validation error, and settles on all rows with shrinking steps.
 */
export const mf = defineModel({
  id: 'mf',
  label: 'Matrix factorization',
  schema,

  async fit(training, { factors, epochs: fixedEpochs, rate, penalty: fixedPenalty }, { k, seed, job }) {
    const descent = new Descent(k, training, {
      users: randomFactors(training.byUser, factors, new Random(seed, 'users')),
      items: randomFactors(training.byItem, factors, new Random(seed, 'items')),
    });
    const settling = fixedEpochs ? Math.min(SETTLING_EPOCHS, Math.ceil(fixedEpochs / 4)) : SETTLING_EPOCHS;
    const searching = fixedEpochs ? fixedEpochs - settling : MOST_SEARCH_EPOCHS;
    const epochs: Epoch[] = [];

    async function run(rows: Rows, settings: SweepSettings, fraction: number): Promise<Epoch> {
      await descent.epoch(rows, settings);
      const epoch = { epoch: epochs.length + 1, ...(await descent.errors(rows)) };
      if (Number.isNaN(epoch.training)) throw new InputError(`Training diverged. Try a learning rate below ${rate}.`);
      epochs.push(epoch);
      job.onProgress?.({ stage: 'fit', fraction: fixedEpochs ? epoch.epoch / fixedEpochs : fraction, epoch });
      return epoch;
    }

    // A short run loosens faster, so that it too reaches a light penalty.
    const loosening = Math.min(LOOSENING, (LIGHT_PENALTY / FIRST_PENALTY) ** (1 / (searching + 1)));
    const penaltyAt = (epoch: number) => fixedPenalty ?? FIRST_PENALTY * loosening ** (epoch - 1);
    const nothingToChoose = fixedEpochs !== undefined && fixedPenalty !== undefined;
    let best: Epoch | undefined;
    for (let epoch = 1; epoch <= searching; epoch++) {
      const latest = await run(
        nothingToChoose ? 'all' : 'fit',
        sweepSettings(rate, penaltyAt(epoch)),
        0.85 * (1 - 0.9 ** epoch),
      );
      if (nothingToChoose) continue;
      if (!best || latest.validation! < best.validation!) {
        best = latest;
        descent.save();
      } else if (!fixedEpochs && overfits(best, latest)) break;
    }

    descent.restore();
    const penalty = fixedPenalty ?? LAG * penaltyAt(best?.epoch ?? 1);
    const foldIn = sweepSettings(rate, penalty);
    for (let done = 0; done < settling; done++) {
      await run('all', slowed(foldIn, 1 - done / settling), 0.85 + (0.15 * (done + 1)) / settling);
    }
    const settings = { factors, epochs: epochs.length, rate, penalty: Number(penalty.toPrecision(3)) };
    return { ...(await descent.read()), scale: training.scale, foldIn, settings, epochs };
  },
});
