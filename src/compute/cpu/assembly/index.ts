// The CPU kernels, in AssemblyScript. The files in `compute/kernels` state what each computes.
// Every kernel does the tasks from `first` up to `end` and writes only what those tasks own, so threads need no locks.
export { dots, subtract } from './basis';
export { cholesky } from './cholesky';
export { drawPrecisions, updateBiases } from './conjugate';
export { keepEpoch, trackErrors } from './early-stopping';
export { multiplicativeUpdate, multiplyAdd } from './elementwise';
export { gemm } from './gemm';
export { gram } from './gram';
export { rescale, takePanel } from './invert';
export { moveNodes } from './move-nodes';
export { adam, gatherBatch, relu } from './network';
export { drawLatent, moveCuts } from './probit';
export { cgDirection, cgStep, fitMean, priorPull } from './row-prior';
export { sampledDots } from './sampled-dots';
export { useScratch } from './scratch';
export { sumDependencies } from './dependencies';
export { sumDistances } from './distances';
export { sumWeightedPaths } from './weighted-paths';
export { spgemm, spmm } from './sparse';
export { spmv, sumParts } from './spmv';
export { mergeSegments, sweep } from './sweep';
export { topK } from './top-k';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}
