import source from '../../../shaders/top_k.wgsl?raw';
import type { DeviceArray, DeviceFactors, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork, slices } from '../slices.ts';

/** WGSL has no infinity. */
export const LOWEST_SCORE = -3e38;

/** Columns per row, each row in ascending order. */
export interface DevicePattern {
  start: DeviceArray;
  columns: DeviceArray;
}

/** `length` places per query, best first. An empty place has the id `NONE` and the score `LOWEST_SCORE`. */
export interface DeviceLists {
  length: number;
  ids: DeviceArray;
  scores: DeviceArray;
}

/** The queries from `first` on, each with a row of numbers to add to the candidates' scores. */
export interface Boosts extends DeviceMatrix {
  first: number;
}

/** One invocation walks its candidates in turn, so few queries take as long as this many. */
const QUERIES_THAT_FILL_A_DEVICE = 4096;
/** Queries that pass over a tile of candidates together, so that a CPU fetches the tile once for all of them. */
const QUERIES_PER_TILE = 128;

const kernel: Kernel = { name: 'topK', shaders: [source] };

/**
 * Lists for each query the candidates that score highest by candidate.bias + query.vector · candidate.vector, less
 * those in the query's row of `skip`. Of equal scores the lower id comes first. With `boosts`, only its queries are listed.
 */
export async function topK(
  k: Kernels,
  queries: DeviceMatrix,
  { rows, width, vectors, biases }: DeviceFactors,
  skip: DevicePattern,
  { ids, scores, length }: DeviceLists,
  boosts?: Boosts,
): Promise<void> {
  if (length === 0) return;
  const count = (boosts ?? queries).rows;
  // A list is a heap until the end, so that even a candidate that enters it costs only its depth.
  const heapCost = 4 * Math.log2(length);
  const pairCost = width / 4 + 4 + heapCost;
  // Cutting the candidates, not the queries, keeps every dispatch wide.
  const candidates = evenWork(rows, pairCost * Math.max(count, QUERIES_THAT_FILL_A_DEVICE));
  for (const { first, end } of slices(candidates, k.traits.budget)) {
    await k.launch(kernel, {
      work: evenWork(count, (end - first) * pairCost + (end === rows ? length * heapCost : 0)),
      arrays: [queries.vectors, vectors, biases, skip.start, skip.columns, ids, scores, boosts?.vectors],
      integers: [width / 4, first, end, rows, length, boosts?.first ?? 0, boosts?.width ?? 0],
      reals: [LOWEST_SCORE],
      constants: { VECTORS: width / 4 },
      grain: QUERIES_PER_TILE,
    });
  }
}
