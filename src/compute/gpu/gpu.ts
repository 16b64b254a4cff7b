import { cpuKernels } from '../cpu/kernels.ts';
import type { Machine } from '../cpu/machine.ts';
import { DeviceFailure, runTask } from '../kernels.ts';
import type { AdapterSource } from './adapter.ts';
import { Device, type DeviceOptions } from './device.ts';
import { gpuKernels } from './queue.ts';
import { agree, knownAnswer, measureSpeed } from './trials.ts';

/** The work that two CPU cores do in a millisecond of `measureSpeed`. */
const TWO_CORES = 8e6;

/**
 * The GPU of an engine, which is got ready in steps, each only when first needed: it is opened, tested and timed.
 * Once any step fails there is no device, and `reason` says why.
 */
export class Gpu {
  device?: Device;
  reason?: string;
  /** It passed its test, whatever has become of it since. */
  hasWorked = false;
  private opening?: Promise<void>;
  private testing?: Promise<void>;
  private timing?: Promise<void>;
  private isClosed = false;

  constructor(
    private readonly machine: Machine,
    private readonly source: () => ReturnType<AdapterSource>,
    private readonly options?: DeviceOptions,
  ) {}

  get wasOpened(): boolean {
    return !!this.opening;
  }

  get wasTimed(): boolean {
    return !!this.timing;
  }

  async open(): Promise<Device | undefined> {
    await (this.opening ??= this.attempt(async () => {
      const adapter = await this.source();
      if (typeof adapter === 'string') this.reason = adapter;
      else this.device = await Device.open(adapter, this.options);
      if (this.isClosed) this.close();
    }));
    return this.device;
  }

  async test(): Promise<Device | undefined> {
    const device = await this.open();
    if (!device) return;
    await (this.testing ??= this.attempt(async () => {
      const expected = await runTask(cpuKernels(this.machine, {}), knownAnswer);
      const passes = async () => agree(await runTask(gpuKernels(device, {}), knownAnswer), expected);
      if (device.subgroupLanes > 1 && (await passes().catch(() => false))) return;
      // WebGPU does not promise that neighbouring invocations are neighbours in a subgroup.
      device.subgroupLanes = 1;
      if (!(await passes())) throw new DeviceFailure('it gave a wrong answer to a test sum');
    }));
    this.hasWorked ||= !!this.device;
    return this.device;
  }

  /** How many times as fast as two CPU cores it is. */
  async speedup(): Promise<number> {
    const device = await this.test();
    if (!device) return 0;
    await (this.timing ??= this.attempt(async () => {
      device.speed = await runTask(gpuKernels(device, {}), (k) => measureSpeed(k, device.waitMs));
    }));
    return device.speed / TWO_CORES;
  }

  abandon(cause: string): void {
    this.close();
    this.reason ??= `The GPU failed: ${cause.replace(/\.$/, '')}.`;
  }

  close(): void {
    this.isClosed = true;
    this.device?.raw.destroy();
    this.device = undefined;
  }

  private attempt(step: () => Promise<void>): Promise<void> {
    return step().catch((error: Error) => this.abandon(error.message));
  }
}
