import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import type { SparseRow } from '../../../core/csr.ts';
import { FEATURES, LIST_FEATURES } from './features.ts';

/** Turns the two margins into log odds: a slope, and an offset for each. */
export type Calibration = [slope: number, negative: number, positive: number];

/** The contents of weights.json. Each feature has two weights: for negative and for positive, both against neutral. */
export interface StoredWeights {
  /** Those of the word lists, which are few and large. */
  lists: number[];
  /** The others are bytes, in units of `step`, gzipped and in base 64. */
  hashed: string;
  step: number;
  /** For English, and for the other languages. */
  calibrations: number[][];
}

/** Most weights then round to zero, which is what makes the file small. */
const STEP = 0.02;

export function quantize(weights: Float32Array): Omit<StoredWeights, 'calibrations'> {
  const bytes = Int8Array.from(weights.subarray(2 * LIST_FEATURES), (weight) =>
    Math.max(-127, Math.min(127, Math.round(weight / STEP))),
  );
  const zipped = gzipSync(new Uint8Array(bytes.buffer), { level: 9, mtime: 0 });
  return {
    lists: Array.from(weights.subarray(0, 2 * LIST_FEATURES), (weight) => Number(weight.toFixed(4))),
    hashed: btoa(strFromU8(zipped, true)),
    step: STEP,
  };
}

export class Weights {
  private readonly stored: StoredWeights;
  private readonly hashed: Int8Array;

  constructor(stored: StoredWeights) {
    const text = atob(stored.hashed);
    const zipped = strToU8(text, true);
    this.stored = stored;
    this.hashed = new Int8Array(gunzipSync(zipped, { out: new Uint8Array(2 * (FEATURES - LIST_FEATURES)) }).buffer);
  }

  /** What a feature says for negative (side 0) or for positive (side 1). */
  of(index: number, side: number): number {
    const { lists, step } = this.stored;
    return index < LIST_FEATURES ? lists[2 * index + side]! : step * this.hashed[2 * (index - LIST_FEATURES) + side]!;
  }

  calibrationOf(language: number): Calibration {
    return this.stored.calibrations[Math.min(1, language)] as Calibration;
  }

  /** The log odds of negative and of positive against neutral, if the three are equally likely beforehand. */
  calibrated(negative: number, positive: number, language: number): [number, number] {
    const [slope, negativeOffset, positiveOffset] = this.calibrationOf(language);
    return [slope * negative + negativeOffset, slope * positive + positiveOffset];
  }

  logOdds({ count, indices, values }: SparseRow, language: number): [number, number] {
    const margins: [number, number] = [0, 0];
    for (let at = 0; at < count; at++)
      for (const side of [0, 1]) margins[side]! += values[at]! * this.of(indices[at]!, side);
    return this.calibrated(...margins, language);
  }
}
