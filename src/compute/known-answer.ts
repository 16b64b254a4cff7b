import { sequence } from '../data/columns.ts';
import { pairScorer, uploadFactors, zeroFactors } from './factors.ts';
import type { Kernels } from './kernels.ts';
import { segmentRows } from './segments.ts';

/** The default width, so that the pipelines compiled for the check are the ones that the first job needs. */
const WIDTH = 64;
const ROWS = 19;

/** A small sweep and its scores. An adapter is trusted only if it gets what the CPU gets. */
export async function knownAnswer(k: Kernels): Promise<Float32Array> {
  const wave = (length: number, phase: number) => Float32Array.from({ length }, (_, at) => Math.sin(at * phase) / 4);
  const table = (phase: number) =>
    uploadFactors(k, { ...zeroFactors(ROWS, WIDTH), vectors: wave(ROWS * WIDTH, phase) });
  const [own, other] = [table(1), table(2)];
  const start = sequence(ROWS + 1).map((row) => (row * (row + 1)) / 2);
  const count = start[ROWS]!;
  const entries = { columns: k.upload(sequence(count).map((at) => at % ROWS)), values: k.upload(wave(count, 3)) };
  const settings = { rate: 0.1, reach: 8, penalty: 0.1, prior: 1, biasRate: 0.1, biasReach: 1, biasPrior: 1 };
  await k.sweep(segmentRows(k, entries, start, start.subarray(1), WIDTH), own, other, settings);
  return pairScorer(k, sequence(ROWS), sequence(ROWS))(own, other);
}

export function agree(a: Float32Array, b: Float32Array): boolean {
  return a.every((value, at) => Math.abs(value - b[at]!) < 1e-4);
}
