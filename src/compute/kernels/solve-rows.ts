import choleskySource from '../../../shaders/cholesky.wgsl?raw';
import gramSource from '../../../shaders/gram.wgsl?raw';
import type { Random } from '../../core/random.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { cutRows, type Segments } from '../segments.ts';
import { evenWork } from '../slices.ts';
import { nextKey, randomShader } from './random.ts';

/** The least-squares problems of a sparse matrix's rows, and room to solve a batch of them. */
export interface RowSystems extends Segments {
  columns: DeviceArray;
  /** The slots, then a batch. Each is the 4 × 4 blocks of an upper triangle, column by column, and a right-hand side. */
  room: DeviceArray;
  batch: number;
}

export interface Terms {
  /** For each entry, or one number for all. A weight is never negative. */
  values: DeviceArray | number;
  weights?: DeviceArray | number;
  /** Added to every row's matrix: a vector to the diagonal, and a symmetric matrix to the whole. */
  diagonal?: DeviceArray;
  shared?: DeviceArray;
  /** Each of a row's entries adds `penalty` to the first `penalized` numbers of the diagonal. */
  penalty?: number;
  penalized?: number;
  /** The noise is normal with this deviation. */
  noise?: { deviation: number; random: Random };
}

const gram: Kernel = { name: 'gram', shaders: [gramSource] };
const cholesky: Kernel = { name: 'cholesky', shaders: [randomShader, choleskySource] };

const blocksOf = (width: number) => (width * (width + 4)) / 32;

export function rowSystems(k: Kernels, columns: DeviceArray, start: Uint32Array, end: Uint32Array, width: number) {
  // A segment is long enough that its slot takes less room than its entries.
  const rows = cutRows(k, start, end, { limit: Math.max(256, width ** 2) });
  const length = 16 * blocksOf(width) + width;
  const batch = Math.min(rows.segmentCount, Math.ceil(k.traits.batchLength / length));
  return { ...rows, columns, batch, room: k.zeros((rows.slotCount + batch) * length) } satisfies RowSystems;
}

/**
 * For each row of n entries, with x_j the row of `other` that entry j names, and h the row of `own` on entry:
 *   P = shared + diag(diagonal + n · penalty) + Σ weight_j · x_j · x_jᵀ = Uᵀ · U
 *   own ← P⁻¹ · (h + Σ value_j · x_j) + U⁻¹ · noise
 * Standard normal noise makes that a draw whose covariance is P⁻¹.
 */
export async function solveRows(k: Kernels, systems: RowSystems, terms: Terms, other: DeviceMatrix, own: DeviceMatrix) {
  const { segments, segmentCount, splits, splitCount, slotCount, entriesBefore, columns, room, batch } = systems;
  const { diagonal, shared, penalty = 0, penalized = own.width, noise } = terms;
  const { width } = own;
  const [values, weights] = [terms.values, terms.weights ?? 1].map((term) =>
    typeof term === 'number' ? { all: term } : { all: 1, each: term },
  );
  const key = nextKey(noise?.random);
  const entryCost = 4 * blocksOf(width) + width;

  const solve = (records: DeviceArray, first: number, count: number) =>
    k.launch(cholesky, {
      work: evenWork(count, entryCost * (width / 3 + 12)),
      arrays: [records, room, diagonal, shared, own.vectors],
      integers: [width / 4, first, slotCount, +(records === splits), +!!diagonal, +!!shared, penalized, ...key],
      reals: [penalty, noise?.deviation ?? 0],
    });

  for (let first = 0; first < segmentCount; first += batch) {
    const count = Math.min(batch, segmentCount - first);
    await k.launch(gram, {
      work: { count, costBefore: (tasks) => entryCost * (entriesBefore[first + tasks]! + 4 * tasks) },
      arrays: [segments, columns, values!.each, weights!.each, other.vectors, room],
      integers: [width / 4, first, slotCount, +!!values!.each, +!!weights!.each],
      reals: [values!.all, weights!.all],
      invocations: blocksOf(width),
    });
    await solve(segments, first, count);
  }
  await solve(splits, 0, splitCount);
}
