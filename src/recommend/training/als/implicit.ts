import { zeroDense } from '../../../compute/dense.ts';
import type { DeviceMatrix, Kernels } from '../../../compute/kernels.ts';
import { gemm, transposed } from '../../../compute/kernels/gemm.ts';
import { rowSystems, solveRows } from '../../../compute/kernels/solve-rows.ts';
import type { Pattern } from '../../../core/csr.ts';

const PENALTY_PER_PICK = 0.2;

/** A user's picks weigh 1 + confidence, against 1 for every other item. */
export interface Confidence {
  confidence: number;
  penalty: number;
}

/** Gives the solve of one side: (Qᵀ · Q + (penalty + 0.2 · n) · I + confidence · Σ q · qᵀ)⁻¹ · (1 + confidence) · Σ q, over a row's n picks. */
export function pickSolver(
  k: Kernels,
  { start, columns }: Pattern,
  own: DeviceMatrix,
  { confidence, penalty }: Confidence,
) {
  const { width } = own;
  const systems = rowSystems(k, k.constant(columns), start, start.subarray(1), width);
  const gram = zeroDense(k, width, width);
  const diagonal = k.upload(new Float32Array(width).fill(penalty));
  const terms = {
    values: 1 + confidence,
    weights: confidence,
    diagonal,
    shared: gram.vectors,
    penalty: PENALTY_PER_PICK,
  };
  return async (other: DeviceMatrix) => {
    await gemm(k, transposed(other), other, gram, { upper: true });
    k.clear(own.vectors);
    await solveRows(k, systems, terms, other, own);
  };
}
