import { concatenate, summarize, type Summary, where } from '../../core/columns.ts';
import { type Csr, shuffleRows, toCsr } from '../../core/csr.ts';
import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { Random } from '../../core/random.ts';
import { gatherRatings, type Ratings } from '../../core/ratings.ts';
import type { Content } from '../content/features.ts';
import type { PurchaseHistory } from '../next/history.ts';

/** A tenth of the rows, up to this many, tell a model when to stop. */
const MOST_VALIDATION_ROWS = 50_000;
/** The training error is measured on this many rows at most. */
const MOST_PROBE_ROWS = 10_000;

/** What a model may learn from. */
export interface Evidence {
  ratings: Ratings;
  /** Each row only says "did this". */
  implicit: boolean;
  content: Content;
  /** The dated lines behind `ratings`, unless some were held out at random. */
  history?: PurchaseHistory;
}

/** Evidence as models want it. Built once and shared by all models. */
export interface Training extends Evidence {
  scale: Summary;
  /** Standardized values, so that one set of defaults suits every scale. Validation rows are set aside in each row. */
  byUser: Csr;
  byItem: Csr;
  /** Marks the validation rows. */
  aside: Uint8Array;
  validation: Ratings;
  /** The rows on which errors are followed: some that are not set aside, and then the validation rows. */
  probe: Ratings;
}

/** Which rows an epoch learns from: those not set aside for validation, or all. */
export type Phase = 'fit' | 'all';

/** Where the entries of a phase end in each row. */
export const rowEnds = ({ start, aside }: Csr, phase: Phase) => (phase === 'fit' ? aside : start.subarray(1));

export function refuseUnlearnable({ users, items, value }: Ratings, implicit: boolean): void {
  if (users < 2) {
    throw new InputError(
      "The file holds one person's ratings. Recommending needs several people who rated the same items.",
    );
  }
  if (items < 2) throw new InputError('The file has only one item, so there is nothing else to recommend.');
  if (!implicit && value.every((rating) => rating === value[0])) {
    throw new InputError(
      `Every rating is ${value[0]}, so there is nothing to predict. Read the rows as "did this" (implicit) to rank items.`,
    );
  }
}

export function standardize(values: Float32Array, { mean, deviation }: Summary): Float32Array {
  const standardized = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) standardized[at] = (values[at]! - mean) / (deviation || 1);
  return standardized;
}

export async function prepareTraining(
  { ratings, implicit, content, history }: Evidence,
  seed: number,
  job: Job,
): Promise<Training> {
  job.onProgress?.({ stage: 'prepare', fraction: 0 });
  const { users, items, user, item, value } = ratings;
  const random = new Random(seed, 'training');
  const aside = random.choose(Math.min(MOST_VALIDATION_ROWS, Math.ceil(value.length / 10)), value.length);
  const probed = random.choose(Math.min(MOST_PROBE_ROWS, value.length), value.length);
  await checkpoint(job);
  const scale = summarize(value);
  await checkpoint(job);
  const standardized = standardize(value, scale);

  async function group(rows: number, rowOf: Uint32Array, columnOf: Uint32Array, fraction: number): Promise<Csr> {
    await checkpoint(job);
    const matrix = toCsr(rows, rowOf, columnOf, standardized, aside);
    await checkpoint(job);
    // Files come sorted, and SGD would end each row biased towards its last ratings.
    shuffleRows(matrix, random);
    job.onProgress?.({ stage: 'prepare', fraction });
    await checkpoint(job);
    return matrix;
  }

  const validation = where(aside, 1);
  return {
    ratings,
    implicit,
    content,
    history,
    aside,
    scale,
    byUser: await group(users, user, item, 0.5),
    byItem: await group(items, item, user, 1),
    validation: gatherRatings(ratings, validation),
    probe: gatherRatings(
      ratings,
      concatenate(
        where(probed, 1).filter((row) => !aside[row]),
        validation,
      ),
    ),
  };
}

export const withoutValidation = ({ ratings, aside }: Training) => gatherRatings(ratings, where(aside, 0));

/** The same users, items and content with other rows, as a step of a fit. */
export function retrain(
  evidence: Evidence,
  ratings: Ratings,
  { seed, job }: { seed: number; job: Job },
): Promise<Training> {
  return prepareTraining({ ...evidence, ratings, history: undefined }, seed, { signal: job.signal });
}
