export const KERNEL_NAMES = [
  'adam',
  'cgDirection',
  'cgStep',
  'cholesky',
  'dots',
  'drawLatent',
  'drawPrecisions',
  'fitMean',
  'gatherBatch',
  'gemm',
  'gram',
  'keepEpoch',
  'mergeSegments',
  'moveCuts',
  'moveNodes',
  'multiplicativeUpdate',
  'multiplyAdd',
  'priorPull',
  'relu',
  'rescale',
  'sampledDots',
  'spgemm',
  'spmm',
  'spmv',
  'subtract',
  'sumDependencies',
  'sumDistances',
  'sumParts',
  'sumWeightedPaths',
  'sweep',
  'takePanel',
  'topK',
  'trackErrors',
  'updateBiases',
] as const;

export type KernelName = (typeof KERNEL_NAMES)[number];

export type Exports = Record<KernelName, (first: number, end: number, ...parameters: number[]) => void> & {
  allocate(bytes: number): number;
  free(address: number): void;
  useScratch(address: number): void;
};

/** The compiled kernels and the memory that they work in. */
export interface Program {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

export async function instantiate({ module, memory }: Program): Promise<Exports> {
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  return exports as unknown as Exports;
}
