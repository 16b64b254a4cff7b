import source from '../../../shaders/gemm.wgsl?raw';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';

/** A matrix whose number in row r and column s lies at r · rowStride + s · stepStride, so that transposing is free. */
export interface Strided {
  vectors: DeviceArray;
  rowStride: number;
  stepStride: number;
}

/** A product is summed this many terms at a time, which keeps them in the cache and each dispatch short. */
const TERMS_AT_ONCE = 512;

const kernel: Kernel = { name: 'gemm', shaders: [source] };

export const transposed = ({ vectors, width }: DeviceMatrix): Strided => ({ vectors, rowStride: 1, stepStride: width });

/** out ← keep · out + scale · a · b. With `upper`, blocks of 4 × 4 below the diagonal stay as they are. */
export async function gemm(
  k: Kernels,
  a: DeviceMatrix | Strided,
  b: DeviceMatrix,
  out: DeviceMatrix,
  { scale = 1, keep = 0, upper = false } = {},
): Promise<void> {
  const { rowStride, stepStride } = 'rowStride' in a ? a : { rowStride: a.width, stepStride: 1 };
  const vectors = out.width / 4;
  const blocksBefore = (tasks: number) => tasks * (upper ? vectors - (tasks - 1) / 2 : vectors);
  for (let first = 0; first < b.rows; first += TERMS_AT_ONCE) {
    const steps = Math.min(b.rows - first, TERMS_AT_ONCE);
    await k.launch(kernel, {
      // A task is four rows. Neighbours read the same numbers, so a multiply-add costs a quarter of a scattered one.
      work: { count: Math.ceil(out.rows / 4), costBefore: (tasks) => 4 * steps * blocksBefore(tasks) },
      arrays: [a.vectors, b.vectors, out.vectors],
      integers: [first, steps, rowStride, stepStride, out.rows, vectors, +upper],
      reals: [scale, first > 0 ? 1 : keep],
      invocations: vectors,
    });
  }
}
