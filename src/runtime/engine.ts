import { type BackendChoice, Compute } from '../compute/compute.ts';
import { Machine } from '../compute/cpu/machine.ts';
import { Gpu } from '../compute/gpu/gpu.ts';
import type { Job } from '../core/job.ts';
import { CAN_SHARE } from '../core/shared.ts';
import type { ReadOptions } from '../io/options.ts';
import { type FileData, readFile } from '../io/read.ts';
import type { Kind } from '../io/roles/plan.ts';
import type { Mapper } from '../posts/tasks.ts';
import { mapShards } from './map.ts';
import type { Platform } from './platform.ts';
import { Pool } from './pool.ts';

/** Past these, more threads only wait: for the one that cuts and joins blocks, or for memory. */
const MOST_PARSERS = 8;
const MOST_THREADS = 16;

/** Owns the workers and the devices that jobs run on. The page, the command line and the library each have one. */
export class Engine {
  private readonly pool: Pool;
  private devices?: Promise<{ machine: Machine; hardware: Gpu; any: Gpu }>;

  constructor(
    private readonly platform: Platform,
    private readonly threads = Math.min(platform.cores, MOST_THREADS),
  ) {
    this.pool = new Pool(platform);
  }

  /** The devices for one job. */
  async compute(choice: BackendChoice = 'auto'): Promise<Compute> {
    const { machine, hardware, any } = await (this.devices ??= this.openDevices());
    return Compute.open(choice, machine, choice === 'gpu' ? any : hardware);
  }

  read(file: Blob, options: ReadOptions, job: Job): Promise<FileData> {
    const parsers = this.threads > 1 ? Math.min(this.threads, MOST_PARSERS) : 0;
    return readFile(file, options, job, () => this.pool.hire(parsers).map(({ parse }) => parse));
  }

  readAs<As extends Kind>(as: As, file: Blob, options: ReadOptions, job: Job) {
    return this.read(file, { ...options, as }, job) as Promise<Extract<FileData, { kind: As }>>;
  }

  /** Does a map step in the pool. One shard, or shards that would each need a copy of large arrays, stay on this thread. */
  readonly map: Mapper = (name, shards, job) => {
    const count = Math.ceil(shards.count / shards.length);
    const isLocal = this.threads < 2 || count < 2 || (shards.shares && !CAN_SHARE);
    return mapShards(name, shards, isLocal ? [] : this.pool.hire(Math.min(this.threads, count)), job);
  };

  async close(): Promise<void> {
    const devices = await this.devices?.catch(() => undefined);
    devices?.hardware.close();
    devices?.any.close();
    this.devices = undefined;
    this.pool.close();
    this.platform.close?.();
  }

  private async openDevices() {
    const machine = await Machine.open(this.threads, (count) => this.pool.hire(count));
    const gpu = (hardwareOnly: boolean) => new Gpu(machine, () => this.platform.adapter(hardwareOnly));
    return { machine, hardware: gpu(true), any: gpu(false) };
  }
}
