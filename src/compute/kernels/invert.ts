import rescaleSource from '../../../shaders/rescale.wgsl?raw';
import panelSource from '../../../shaders/take_panel.wgsl?raw';
import { zeroDense } from '../dense.ts';
import type { DeviceArray, DeviceMatrix, Kernel, Kernels } from '../kernels.ts';
import { evenWork } from '../slices.ts';
import { gemm, transposed } from './gemm.ts';
import { rowSystems, solveRows } from './solve-rows.ts';

const BLOCK = 64;
/** Rows whose length is a multiple of 1,024 would all fall on the same cache lines. */
const SKEW = 16;

const rescaleKernel: Kernel = { name: 'rescale', shaders: [rescaleSource] };
const panelKernel: Kernel = { name: 'takePanel', shaders: [panelSource] };

/**
 * For r and c below the length of `scales`, with S the symmetric matrix whose upper triangle `from` holds:
 *   to[r][c] = sign · scales[r] · scales[c] · S[r][c], but on the diagonal keep times that, plus diagonal[r]
 */
function rescale(
  k: Kernels,
  from: DeviceMatrix,
  to: DeviceMatrix,
  { scales, diagonal, sign, keep }: Record<'scales' | 'diagonal', DeviceArray> & Record<'sign' | 'keep', number>,
) {
  return k.launch(rescaleKernel, {
    work: evenWork(scales.length, 8 * scales.length),
    arrays: [from.vectors, scales, diagonal, to.vectors],
    integers: [scales.length, from.width, to.width],
    reals: [sign, keep],
    invocations: scales.length,
    grain: 16,
  });
}

/**
 * Replaces a symmetric positive definite matrix A by its inverse. `diagonal` stands in place of the stored one.
 * This is the sweep operator (Goodnight 1979), one block of rows R at a time, whose diagonal part is D: with I taken
 * from that part of R, A ← A − Rᵀ · D⁻¹ · R. The last sweep leaves 2 · I − A⁻¹. Scaling the diagonal to ones keeps that
 * subtraction exact enough in 32 bits.
 */
export function invert(k: Kernels, matrix: DeviceMatrix, diagonal: Float32Array): Promise<void> {
  return k.tidy(async () => {
    const size = BLOCK * Math.ceil(matrix.rows / BLOCK);
    const whole = zeroDense(k, size, size + SKEW);
    const scales = k.upload(diagonal.map((value) => value ** -0.5));
    await rescale(k, matrix, whole, { scales, diagonal: k.upload(diagonal.map(() => 1)), sign: 1, keep: 0 });

    const panel = zeroDense(k, BLOCK, whole.width);
    const solved = zeroDense(k, BLOCK, whole.width);
    const pivot = k.zeros(BLOCK * BLOCK);
    const inverse = zeroDense(k, BLOCK, BLOCK);
    const noEntries = new Uint32Array(BLOCK);
    const systems = rowSystems(k, k.zeros(0), noEntries, noEntries, BLOCK);
    for (let first = 0; first < size; first += BLOCK) {
      await k.launch(panelKernel, {
        work: evenWork(BLOCK, 4 * size),
        arrays: [whole.vectors, panel.vectors, pivot, inverse.vectors],
        integers: [first, BLOCK, matrix.rows, whole.width],
        invocations: whole.width,
        grain: 16,
      });
      await solveRows(k, systems, { values: 0, shared: pivot }, panel, inverse);
      await gemm(k, inverse, panel, solved);
      await gemm(k, transposed(panel), solved, whole, { scale: -1, keep: 1, upper: true });
    }
    await rescale(k, whole, matrix, {
      scales,
      diagonal: k.upload(diagonal.map((value) => 2 / value)),
      sign: -1,
      keep: 1,
    });
  });
}
