import source from '../../../shaders/spgemm.wgsl?raw';
import { type Adjacency, degreeOf, nodesOf } from '../../core/graph.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import type { DevicePattern } from './top-k.ts';

/** Whole rows of a sparse matrix, in which no column comes twice. */
export interface DeviceRows extends DevicePattern {
  values: DeviceArray;
  /** The host's copy of `start`. */
  entriesBefore: Uint32Array;
  longest: number;
  /** The length of the row that a random entry lies in. */
  usualLength: number;
}

/** A workgroup takes the steps of a row one after another, at up to a microsecond each. */
const MOST_STEPS = 2 ** 17;

const workgroupSize = 64;
const kernel: Kernel = { name: 'spgemm', shaders: [source], workgroupSize };

/** Rows with no weights get 1 in each entry. */
export function uploadRows(k: Kernels, rows: Adjacency): DeviceRows {
  const { start, columns, weights } = rows;
  let longest = 0;
  let squares = 0;
  for (let row = 0; row < nodesOf(rows); row++) {
    longest = Math.max(longest, degreeOf(rows, row));
    squares += degreeOf(rows, row) ** 2;
  }
  return {
    start: k.constant(start),
    columns: k.constant(columns),
    values: weights ? k.constant(weights) : k.upload(new Float32Array(columns.length).fill(1)),
    entriesBefore: start,
    longest,
    usualLength: squares / (columns.length || 1),
  };
}

/**
 * out = scale · (the rows of `left` from `firstRow` on) · right, for two sparse matrices, or with `adds` out plus that.
 * Long rows are added in several rounds.
 */
export async function spgemm(
  k: Kernels,
  left: DeviceRows,
  firstRow: number,
  right: DeviceRows,
  out: DeviceMatrix,
  { scale = 1, adds = false } = {},
) {
  const perRound = Math.ceil(MOST_STEPS / (1 + right.longest / workgroupSize));
  const rounds = Math.ceil(left.longest / perRound) || 1;
  const entryCost = 4 * (1 + right.usualLength);
  const costBefore = (tasks: number) => entryCost * left.entriesBefore[firstRow + tasks]! + (tasks * out.width) / 4;
  for (let round = 0; round < rounds; round++) {
    await k.launch(kernel, {
      work: { count: out.rows, costBefore: (tasks) => costBefore(tasks) / rounds },
      arrays: [left.start, left.columns, left.values, right.start, right.columns, right.values, out.vectors],
      integers: [firstRow, out.width, round, rounds, +(round === 0 && !adds)],
      reals: [scale],
      invocations: workgroupSize,
    });
  }
}
