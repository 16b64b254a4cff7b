import { sequence } from '../../core/columns.ts';
import { pairScorer, uploadFactors, zeroFactors } from '../factors.ts';
import type { Kernels } from '../kernels.ts';
import { sweep } from '../kernels/sweep.ts';
import { segmentRows } from '../segments.ts';

/** The default width, so that the pipelines compiled for a trial are the ones that the first job needs. */
const WIDTH = 64;
const SMALL = 19;
const SETTINGS = { rate: 0.1, reach: 8, penalty: 0.1, prior: 1, biasRate: 0.1, biasReach: 1, biasPrior: 1 };

function wave(length: number, phase: number): Float32Array {
  const values = new Float32Array(length);
  for (let at = 0; at < length; at++) values[at] = ((at * phase) % 1) - 0.5;
  return values;
}

/** Gives a function that sweeps made-up rows some number of times, and scores a few. */
function sweeper(k: Kernels, start: Uint32Array, others: number) {
  const rows = start.length - 1;
  const count = start.at(-1)!;
  const table = (size: number, phase: number) =>
    uploadFactors(k, { ...zeroFactors(size, WIDTH), vectors: wave(size * WIDTH, phase) });
  const own = table(rows, Math.SQRT2);
  const other = table(others, Math.PI);
  const columns = sequence(count).map((at) => (at * 7919) % others);
  const entries = { columns: k.upload(columns), values: k.upload(wave(count, Math.E)) };
  const matrix = segmentRows(k, entries, start, start.subarray(1), WIDTH);
  const score = pairScorer(k, sequence(SMALL), sequence(SMALL));
  return async (times: number) => {
    for (let done = 0; done < times; done++) await sweep(k, matrix, own, other, SETTINGS);
    return score(own, other);
  };
}

/** A small run of every kernel that uses subgroups. An adapter is trusted only if it gets what the CPU gets. */
export function knownAnswer(k: Kernels): Promise<Float32Array> {
  const start = sequence(SMALL + 1).map((row) => (row * (row + 1)) / 2);
  return sweeper(k, start, SMALL)(1);
}

export function agree(a: Float32Array, b: Float32Array): boolean {
  return a.every((value, at) => Math.abs(value - b[at]!) < 1e-4);
}

const ROWS = 8192;
const ENTRIES_PER_ROW = 32;
/** A time is trusted once it is this long, and stands out from the wait. */
const LEAST_MS = 10;
const REPEATS = [1, 12, 144];

/** The work that a back end does in a millisecond. */
export async function measureSpeed(k: Kernels, waitMs: number): Promise<number> {
  const start = sequence(ROWS + 1).map((row) => row * ENTRIES_PER_ROW);
  const run = sweeper(k, start, ROWS);
  let speed = 0;
  for (const times of REPEATS) {
    const started = performance.now();
    await run(times);
    const ms = Math.max(performance.now() - started - waitMs, 0.1);
    speed = (times * ROWS * ENTRIES_PER_ROW * (WIDTH + 16)) / ms;
    // The first run also uploads, so it settles only a device that is far too slow.
    if (ms > (times > 1 ? 1 : 4) * Math.max(LEAST_MS, waitMs / 4)) break;
  }
  return speed;
}
