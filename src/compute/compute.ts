import { InputError } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { plural } from '../core/text.ts';
import { cpuKernels } from './cpu/kernels.ts';
import type { Machine } from './cpu/machine.ts';
import type { Gpu } from './gpu/gpu.ts';
import { gpuKernels } from './gpu/queue.ts';
import { DeviceFailure, runTask, type Task } from './kernels.ts';

export const BACKENDS = ['auto', 'gpu', 'cpu'] as const;
/** `auto` takes WebGPU for the tasks that it speeds up. `gpu` takes it for all, and accepts a software adapter. */
export type BackendChoice = (typeof BACKENDS)[number];

export interface DeviceInfo {
  backend: 'gpu' | 'cpu';
  name: string;
  /** Why the CPU is in use, unless it was asked for. */
  reason?: string;
}

/** What a task asks of a device. It is reckoned from sizes, so that runs repeat. */
export interface Demand {
  /** The rough time of its kernels on two CPU cores. */
  seconds: number;
  /** The most times that it waits for a GPU's results. */
  waits: number;
}

const SLIGHT: Demand = { seconds: 0, waits: 1 };
/** Compiling shaders and uploading cost about this much for each task. */
const SETUP_MS = 100;
/** Opening a GPU takes about this long, and testing and timing it this long and a few waits. */
const OPENING_MS = 400;
const TRIAL_MS = 100;
const TRIAL_WAITS = 4;
/** No more than this share of a task's time goes on finding out whether the GPU would be faster. */
const CURIOSITY = 0.1;
/** Most kernels gain less on a GPU than the one that is timed. */
const CAUTION = 3;

const TOO_SMALL = 'This job is small, so the CPU is done before a GPU would repay its start.';
const TOO_SLOW = 'The GPU here was timed, and the CPU is faster for this job.';
const tooFar = (waitMs: number) =>
  `Each result takes ${Math.round(waitMs)} ms to come back from the GPU here, so the CPU is faster for this job.`;

/** Runs one job's tasks, each on the device that will finish it sooner. */
export class Compute {
  private usedGpu = false;
  /** Why the largest task so far ran on the CPU. */
  private largest = { seconds: 0, reason: TOO_SMALL };

  private constructor(
    readonly choice: BackendChoice,
    private readonly machine: Machine,
    private readonly gpu: Gpu,
  ) {}

  static async open(choice: BackendChoice, machine: Machine, gpu: Gpu): Promise<Compute> {
    if (choice === 'gpu' && !(await gpu.test()) && !gpu.hasWorked)
      throw new InputError(`The GPU cannot be used. ${gpu.reason}`);
    const compute = new Compute(choice, machine, gpu);
    compute.usedGpu = choice === 'gpu';
    return compute;
  }

  /** The GPU if any of the job ran on it, and it still works. */
  get device(): DeviceInfo {
    const { choice, gpu, machine, usedGpu, largest } = this;
    if (usedGpu && gpu.device) return { backend: 'gpu', name: gpu.device.name };
    const reason = choice === 'cpu' ? undefined : (gpu.reason ?? largest.reason);
    return { backend: 'cpu', name: plural(machine.threads, 'thread'), reason };
  }

  /** The device that a large job would try. It opens the GPU, so that smaller tasks can use it too. */
  async standby(): Promise<DeviceInfo> {
    const device = this.choice !== 'cpu' && (await this.gpu.open());
    return device ? { backend: 'gpu', name: device.name } : this.device;
  }

  /** Starts to choose the device for a task that will come, while other work goes on. */
  expect(demand: Demand): void {
    if (this.choice === 'auto') void this.whyNotGpu(demand);
  }

  /** A task must leave its inputs as they are: if the GPU fails half-way, it starts again on the CPU. */
  async run<T>(job: Job, task: Task<T>, demand = SLIGHT): Promise<T> {
    const { choice, gpu } = this;
    const reason = choice === 'auto' ? await this.whyNotGpu(demand) : undefined;
    if (reason && demand.seconds > this.largest.seconds) this.largest = { seconds: demand.seconds, reason };
    if (choice !== 'cpu' && !reason && gpu.device) {
      try {
        this.usedGpu = true;
        return await runTask(gpuKernels(gpu.device, job), task, () => gpu.speedup());
      } catch (error) {
        if (!(error instanceof DeviceFailure)) throw error;
        gpu.abandon(error.message);
      }
    }
    return this.runOnCpu(job, task);
  }

  /** For a task whose kernels have no WGSL form. */
  runOnCpu<T>(job: Job, task: Task<T>): Promise<T> {
    return runTask(cpuKernels(this.machine, job), task);
  }

  /** Each step of getting the GPU ready is taken only for a task that could repay it. */
  private async whyNotGpu({ seconds, waits }: Demand): Promise<string | undefined> {
    const { gpu, machine } = this;
    // Threads share the memory's bandwidth, so twice as many are not twice as fast.
    const cpuMs = 1000 * seconds * (2 / machine.threads) ** 0.7;
    const repays = (ms: number) => ms < CURIOSITY * cpuMs;
    if (cpuMs < 2 * SETUP_MS || !(gpu.wasOpened || repays(OPENING_MS))) return TOO_SMALL;
    const device = await gpu.open();
    if (!device) return gpu.reason ?? TOO_SMALL;
    const { waitMs } = device;
    const fixedMs = SETUP_MS + waits * waitMs;
    if (fixedMs > cpuMs || !(gpu.wasTimed || repays(TRIAL_MS + TRIAL_WAITS * waitMs)))
      return TRIAL_WAITS * waitMs > SETUP_MS ? tooFar(waitMs) : TOO_SMALL;
    return fixedMs + (CAUTION * 1000 * seconds) / (await gpu.speedup()) < cpuMs ? undefined : TOO_SLOW;
  }
}
