import type { Job } from '../core/job.ts';
import type { KernelName } from './cpu/program.ts';
import type { Work } from './slices.ts';

/** An array of 32-bit numbers in a back end's memory, with zeros after it up to a multiple of 4. */
export interface DeviceArray {
  readonly handle: number;
  readonly length: number;
}

/** A dense matrix, row after row. `width` is a multiple of 4; padding is zero and stays zero. */
export interface Matrix<Storage = Float32Array> {
  rows: number;
  width: number;
  vectors: Storage;
}

/** One vector and one bias per row. */
export interface Factors<Storage = Float32Array> extends Matrix<Storage> {
  biases: Storage;
}

export type DeviceMatrix = Matrix<DeviceArray>;
export type DeviceFactors = Factors<DeviceArray>;

/** The two forms of a kernel: a function in `cpu/assembly`, and WGSL files, of which the last has `main`. */
export interface Kernel {
  name: KernelName;
  shaders: string[];
  workgroupSize?: number;
}

/**
 * One call of a kernel. The CPU form takes the first and the end task, the arrays, the integers and the reals. In WGSL
 * the arrays are bindings 1 and up, and the rest are the fields of `Params`.
 */
export interface Launch {
  work: Work;
  /** One that is absent has the address 0 on the CPU. */
  arrays: (DeviceArray | undefined)[];
  integers?: number[];
  reals?: number[];
  /** GPU invocations for each task. */
  invocations?: number;
  /** Prepended to the WGSL, since `override` cannot size an array. */
  constants?: Record<string, number>;
  /** The fewest tasks that a CPU thread should take at once. */
  grain?: number;
}

/** The ways in which back ends differ that the host must plan for. */
export interface Traits {
  /** The most work in one launch of tasks that are too few to fill the device. */
  budget: number;
  /** Steps to record before waiting for the result of the first. It is 0 where waiting is free. */
  lookahead: number;
  /** The invocations that best share a row. */
  lanes: number;
  /** The numbers that a batch may pass from one kernel to the next. */
  batchLength: number;
}

/** A back end, as one task sees it. Calls take effect in the order in which they are awaited. Arrays end with the task. */
export interface Kernels {
  /** The job that they serve, for work on the host between two calls. */
  job: Job;
  traits: Traits;
  /** How many times as fast as two CPU cores the device is. Any CPU counts as 1, so that no result follows its threads. */
  speedup(): Promise<number>;
  zeros(length: number): DeviceArray;
  upload(array: Float32Array | Uint32Array): DeviceArray;
  /** Uploads an array that neither side will change. A GPU keeps it for later tasks, as long as the host does. */
  constant(array: Float32Array | Uint32Array): DeviceArray;
  /** Frees the arrays that `work` makes as soon as it ends. */
  tidy<T>(work: () => Promise<T>): Promise<T>;
  /** Overwrites the start of `array`. */
  write(array: DeviceArray, contents: Float32Array | Uint32Array): void;
  /** Copies all of `from` into `to`, from position `at` on. */
  copy(from: DeviceArray, to: DeviceArray, at?: number): void;
  clear(array: DeviceArray): void;
  /** The contents as they are at the call. Reads that are awaited together cost one wait. */
  read(array: DeviceArray, first?: number, length?: number): Promise<ArrayBuffer>;
  launch(kernel: Kernel, launch: Launch): Promise<void>;
}

/** The kernels of one task, as a back end gives them. `release` frees the task's arrays, but for the first `kept`. */
export interface KernelScope extends Omit<Kernels, 'tidy' | 'speedup'> {
  arrayCount(): number;
  release(kept?: number): void;
}

export type Task<T> = (k: Kernels) => Promise<T>;

export async function runTask<T>(scope: KernelScope, task: Task<T>, speedup = async () => 1): Promise<T> {
  function tidy<Result>(work: () => Promise<Result>): Promise<Result> {
    const kept = scope.arrayCount();
    return work().finally(() => scope.release(kept));
  }
  try {
    return await task({ ...scope, tidy, speedup });
  } finally {
    scope.release();
  }
}

export async function readReals(k: Kernels, array: DeviceArray, length = array.length): Promise<Float32Array> {
  return new Float32Array(await k.read(array, 0, length));
}

/** The GPU was lost, ran out of memory or cannot hold the data. The task can be repeated on the CPU. */
export class DeviceFailure extends Error {
  override name = 'DeviceFailure';
}
