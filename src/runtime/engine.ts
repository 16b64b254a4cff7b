import { type BackendChoice, Compute } from '../compute/compute.ts';
import { Machine } from '../compute/cpu/machine.ts';
import { Gpu } from '../compute/gpu/gpu.ts';
import { loaded } from '../core/errors.ts';
import type { Job } from '../core/job.ts';
import { CAN_SHARE } from '../core/shared.ts';
import type { ReadOptions } from '../io/options.ts';
import type { FileData, Preview } from '../io/read.ts';
import type { Kind } from '../io/roles/plan.ts';
import type { FileFields } from '../io/table/fields.ts';
import type { Part } from '../io/table/part.ts';
import type { Source } from '../io/table/rows.ts';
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

  async read(file: Blob, options: ReadOptions, job: Job, part?: Part): Promise<FileData> {
    const { readFile } = await loaded(import('../io/read.ts'));
    return readFile(file, options, job, () => this.hireParsers().map(({ parse }) => parse), part);
  }

  /** Every column of a file that has been read, typed on all its rows. */
  async readFields(source: Source, preview: Preview, job: Job): Promise<FileFields> {
    const { readFields } = await loaded(import('../io/table/fields.ts'));
    return readFields(source, preview, job, () => this.hireParsers().map(({ split }) => split));
  }

  /** The content that a file would give if it had only some of its rows. `whole` is what all of them gave. */
  async readPart<Data extends FileData>({ file, read }: Source, whole: Data, part: Part, job: Job): Promise<Data> {
    const { lessRejected, settledBy } = await loaded(import('../io/table/part.ts'));
    return this.read(file, settledBy(whole, read), job, lessRejected(part, whole)) as Promise<Data>;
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

  private hireParsers() {
    return this.pool.hire(this.threads > 1 ? Math.min(this.threads, MOST_PARSERS) : 0);
  }

  private async openDevices() {
    const machine = await Machine.open(this.threads, (count) => this.pool.hire(count));
    const gpu = (hardwareOnly: boolean) => new Gpu(machine, () => this.platform.adapter(hardwareOnly));
    return { machine, hardware: gpu(true), any: gpu(false) };
  }
}
