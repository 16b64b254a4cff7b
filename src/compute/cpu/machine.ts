import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { endOfSlice, type Slice, slices, type Work } from '../slices.ts';
import { privateMemory, sharedMemory } from './assembly/index.ts?assemblyscript';
import { Mailbox, MOST_PIECES } from './mailbox.ts';
import { type Exports, instantiate, type KernelName, type Program } from './program.ts';

/** About 30 ms of one core: how long a cancel may have to wait. */
const SLICE_COST = 2 ** 27;
/** Pieces take from about 10 µs, which hides the cost of a call, to 0.1 ms, which still balances the threads. */
const LEAST_PIECE_COST = 2 ** 15;
const MOST_PIECE_COST = 2 ** 19;
const PIECES_PER_THREAD = 12;
/** Less work than this in all does not repay starting the helpers. */
const COST_WORTH_HELPERS = 2 ** 24;
const CACHE_LINE = 64;
/** For a run of a row's vectors, or a tile of eight candidates or more. */
const SCRATCH_BYTES = 2 ** 20;
/** In pages of 64 KiB: from all that WebAssembly can address, down to 256 MiB. */
const MEMORY_LIMITS = [65536, 32768, 16384, 8192, 4096];

/** Another thread that works in the same memory. */
export interface CpuHelper {
  /** `scratch` is the address of room that this helper alone uses. */
  attach(program: Program, scratch: number, mailbox: SharedArrayBuffer): Promise<void>;
  serve(number: number): Promise<void>;
}

/** A shared memory reserves its maximum at once, and phones refuse a large one. */
function largestMemory(shared: boolean): WebAssembly.Memory {
  for (const maximum of MEMORY_LIMITS) {
    try {
      return new WebAssembly.Memory({ initial: 16, maximum, shared });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new InputError('There is not enough memory to start. Close other tabs or programs, and try again.');
}

/** The WebAssembly kernels, their memory, and the threads that share it where the browser allows. */
export class Machine {
  /** The address that `allocate` returned, by the aligned address handed out. */
  private readonly blocks = new Map<number, number>();
  private readonly helpers: CpuHelper[] = [];
  private mailbox?: Mailbox;
  private costSoFar = 0;

  private constructor(
    private readonly program: Program,
    private readonly exports: Exports,
    readonly threads: number,
    private readonly hire: (count: number) => CpuHelper[],
  ) {
    exports.useScratch(this.allocate(SCRATCH_BYTES));
  }

  static async open(threads: number, hire: (count: number) => CpuHelper[]): Promise<Machine> {
    const shared = threads > 1 && typeof SharedArrayBuffer !== 'undefined';
    const bytes = Uint8Array.from(atob(shared ? sharedMemory : privateMemory), (letter) => letter.charCodeAt(0));
    const program = { module: await WebAssembly.compile(bytes), memory: largestMemory(shared) };
    return new Machine(program, await instantiate(program), shared ? threads : 1, hire);
  }

  get memory(): ArrayBufferLike {
    return this.program.memory.buffer;
  }

  /** An address on a cache line, with room for `bytes` and a cache line past them, which kernels may read. */
  allocate(bytes: number): number {
    let block: number;
    try {
      block = this.exports.allocate(Math.min(bytes + 2 * CACHE_LINE, 2 ** 31)) >>> 0;
    } catch (cause) {
      throw new InputError('This does not fit in memory. Use fewer rows, fewer factors or shorter lists.', { cause });
    }
    const address = Math.ceil(block / CACHE_LINE) * CACHE_LINE;
    this.blocks.set(address, block);
    return address;
  }

  free(address: number): void {
    this.exports.free(this.blocks.get(address)!);
    this.blocks.delete(address);
  }

  async run(kernel: KernelName, work: Work, parameters: number[], job: Job, grain = 1): Promise<void> {
    for (const slice of slices(work, SLICE_COST * (1 + this.helpers.length))) {
      await checkpoint(job);
      if ((this.costSoFar += slice.cost) > COST_WORTH_HELPERS) this.recruit();
      const bounds = this.pieceBounds(work, slice, grain);
      if (bounds.length > 2) {
        for (const [number, helper] of this.helpers.entries())
          if (number < bounds.length - 2 && this.mailbox!.needsWaking(number)) helper.serve(number).catch(() => {});
        this.mailbox!.call(this.exports, kernel, parameters, bounds);
      } else {
        this.exports[kernel](slice.first, slice.end, ...parameters);
      }
    }
  }

  private pieceBounds(work: Work, { first, end, cost }: Slice, grain: number): number[] {
    const threads = 1 + this.helpers.length;
    if (threads === 1 || cost < 2 * LEAST_PIECE_COST) return [first, end];
    const even = Math.min(MOST_PIECE_COST, cost / (PIECES_PER_THREAD * threads));
    const pieceCost = Math.max(LEAST_PIECE_COST, even, (2 * cost) / (MOST_PIECES - 1));
    const bounds = [first];
    for (let at = first; at < end; bounds.push(at))
      at = Math.min(end, Math.max(at + grain, endOfSlice(work, at, end, pieceCost)));
    return bounds;
  }

  /** Helpers join as they become ready. Nothing waits for them, and one that fails to start is not missed. */
  private recruit(): void {
    if (this.mailbox || this.threads === 1) return;
    this.mailbox = new Mailbox();
    for (const helper of this.hire(this.threads - 1)) {
      helper.attach(this.program, this.allocate(SCRATCH_BYTES), this.mailbox.buffer).then(
        () => this.helpers.push(helper),
        () => {},
      );
    }
  }
}
