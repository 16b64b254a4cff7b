import { checkpoint, type Job } from '../../core/job.ts';
import { type DeviceArray, DeviceFailure, type Kernel, type KernelScope, type Launch } from '../kernels.ts';
import { slices } from '../slices.ts';
import { type Device, type GpuArray, type Pipeline, WORKGROUP_SIZE } from './device.ts';

/** The words of one dispatch's `Params`: WebGPU's default alignment of a uniform binding. */
const PARAMS_LENGTH = 64;
const DISPATCHES_PER_SUBMIT = 512;
/** What a dispatch costs however little it does. */
const DISPATCH_COST = 2 ** 15;
/** An empty buffer cannot be bound, and one must hold its shader's largest record. */
const SMALLEST_BUFFER = 64;
/** A batch fits the default limit on a buffer. */
const BATCH_LENGTH = 2 ** 24;
const LOOKAHEAD = 8;
const MOST_SUBMITS_AHEAD = 32;

let handles = 0;

const bufferOf = (array: DeviceArray) => (array as GpuArray).buffer;

/**
 * One task's buffers and commands. Commands are recorded, and submitted together when the host reads or enough have
 * gathered. Any error of the device surfaces as a `DeviceFailure` at the next `read`.
 */
class Queue {
  private readonly arrays: GpuArray[] = [];
  /** For each binding, what stands there when a launch has no array for it. */
  private readonly placeholders: GpuArray[] = [];
  private readonly bindGroups = new Map<string, GPUBindGroup>();
  private readonly checks: Promise<GPUError | null>[] = [];
  private readonly params = new Uint32Array(PARAMS_LENGTH * DISPATCHES_PER_SUBMIT);
  private readonly realParams = new Float32Array(this.params.buffer);
  private readonly uniforms: GPUBuffer;
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  private dispatches = 0;
  private costSinceFence = 0;
  private readonly fences: Promise<unknown>[] = [];

  constructor(
    private readonly device: Device,
    private readonly job: Job,
  ) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.uniforms = device.raw.createBuffer({ size: this.params.byteLength, usage });
  }

  scope(): KernelScope {
    const { device, job, arrays } = this;
    const own = (array: GpuArray) => (arrays.push(array), array);
    return {
      job,
      traits: { budget: device.budget, lookahead: LOOKAHEAD, lanes: device.lanes, batchLength: BATCH_LENGTH },
      zeros: (length) => own(this.allocate(length)),
      upload: (contents) => own(this.allocate(contents.length, contents)),
      constant: (contents) => {
        if (!device.constants.has(contents)) device.constants.set(contents, this.allocate(contents.length, contents));
        return device.constants.get(contents)!;
      },
      write: (array, contents) => {
        // A write takes effect before all that has not been submitted.
        this.submit();
        this.write(array, contents);
      },
      copy: (from, to, at = 0) =>
        this.commands().copyBufferToBuffer(bufferOf(from), 0, bufferOf(to), 4 * at, 4 * from.length),
      clear: (array) => this.commands().clearBuffer(bufferOf(array)),
      read: (array, first = 0, length = array.length) => this.read(array, first, length),
      launch: (kernel, launch) => this.launch(kernel, launch),
      arrayCount: () => arrays.length,
      release: (kept) => this.release(kept),
    };
  }

  private allocate(length: number, contents?: Float32Array | Uint32Array): GpuArray {
    const { raw } = this.device;
    const size = Math.max(SMALLEST_BUFFER, 16 * Math.ceil(length / 4));
    if (size > raw.limits.maxStorageBufferBindingSize) throw new DeviceFailure('the data is too large for its buffers');
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const array = { handle: handles++, length, buffer: this.checked(() => raw.createBuffer({ size, usage })) };
    if (contents) this.write(array, contents);
    return array;
  }

  private write(array: DeviceArray, contents: Float32Array | Uint32Array): void {
    // Dawn for Node crashes on shared memory, though WebGPU allows it.
    const own = (contents.buffer instanceof ArrayBuffer ? contents : contents.slice()) as Float32Array<ArrayBuffer>;
    if (own.length > 0) this.checked(() => this.device.raw.queue.writeBuffer(bufferOf(array), 0, own));
  }

  private async read(array: DeviceArray, first: number, length: number): Promise<ArrayBuffer> {
    const size = 4 * length;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.checked(() => this.device.raw.createBuffer({ size: Math.max(size, 4), usage }));
    try {
      this.commands().copyBufferToBuffer(bufferOf(array), 4 * first, staging, 0, size);
      this.submit();
      const mapping = this.device.wait(staging.mapAsync(GPUMapMode.READ)).then(
        () => null,
        () => ({ message: 'it was lost' }),
      );
      // An error spoils every later result, and reads may overlap, so each read passes on what it has found.
      const found = Promise.all(this.checks.splice(0)).then((errors) => errors.find(Boolean) ?? null);
      this.checks.push(found);
      const error = (await Promise.all([found, mapping])).find(Boolean);
      if (error) throw new DeviceFailure(error.message.split('\n')[0]);
      return staging.getMappedRange().slice(0, size);
    } finally {
      staging.destroy();
    }
  }

  /** Runs a shader over its tasks, in as many dispatches as the time budget and the workgroup limit require. */
  private async launch(kernel: Kernel, launch: Launch): Promise<void> {
    const { work, arrays, integers = [], reals = [], invocations = 1, constants } = launch;
    if (work.count === 0) return;
    const { raw, budget } = this.device;
    const pipeline = await this.device.pipeline(kernel, constants);
    const bindGroup = this.bindGroup(pipeline, arrays);
    const groupsPerTask = invocations / (kernel.workgroupSize ?? WORKGROUP_SIZE);
    const mostTasks = Math.floor(raw.limits.maxComputeWorkgroupsPerDimension / groupsPerTask);
    for (const { first, end, cost } of slices(work, budget, mostTasks)) {
      await this.pace(cost + DISPATCH_COST);
      if (this.dispatches === DISPATCHES_PER_SUBMIT) this.submit();
      const at = PARAMS_LENGTH * this.dispatches++;
      this.params.set([first, end, ...integers], at);
      this.realParams.set(reals, at + 2 + integers.length);
      const pass = (this.pass ??= this.commands().beginComputePass());
      pass.setPipeline(pipeline.pipeline);
      pass.setBindGroup(0, bindGroup, [4 * at]);
      pass.dispatchWorkgroups(Math.ceil((end - first) * groupsPerTask));
    }
  }

  private bindGroup({ number, layout }: Pipeline, given: Launch['arrays']): GPUBindGroup {
    const arrays = given.map((array, at) => array ?? (this.placeholders[at] ??= this.allocate(0)));
    const key = `${number} ${arrays.map(({ handle }) => handle)}`;
    if (!this.bindGroups.has(key)) {
      const params = { buffer: this.uniforms, size: 4 * PARAMS_LENGTH };
      const resources = [params, ...arrays.map((array) => ({ buffer: bufferOf(array) }))];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      this.bindGroups.set(
        key,
        this.checked(() => this.device.raw.createBindGroup({ layout, entries })),
      );
    }
    return this.bindGroups.get(key)!;
  }

  /** Stays two budgets and a wait ahead of the device: enough that it never idles, little enough that a cancel is prompt. */
  private async pace(cost: number): Promise<void> {
    const { device, fences } = this;
    if (this.costSinceFence > 0 && this.costSinceFence + cost > device.budget) {
      this.submit();
      this.costSinceFence = 0;
      fences.push(device.wait(device.raw.queue.onSubmittedWorkDone()).catch(() => {}));
      const ahead = Math.min(MOST_SUBMITS_AHEAD, 2 + (device.speed * device.waitMs) / device.budget);
      if (fences.length > ahead) await fences.shift();
    }
    this.costSinceFence += cost;
    await checkpoint(this.job);
  }

  private release(kept?: number): void {
    // What is still recorded when a task ends can no longer be read.
    if (kept !== undefined && kept < this.arrays.length) this.submit();
    for (const { buffer } of this.arrays.splice(kept ?? 0)) buffer.destroy();
    if (kept === undefined)
      for (const buffer of [this.uniforms, ...this.placeholders.flatMap(bufferOf)]) buffer.destroy();
  }

  /** The open encoder, outside any pass. */
  private commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.device.raw.createCommandEncoder());
  }

  private submit(): void {
    if (!this.encoder) return;
    const encoder = this.commands();
    const { queue } = this.device.raw;
    this.checked(() => {
      if (this.dispatches > 0) queue.writeBuffer(this.uniforms, 0, this.params, 0, PARAMS_LENGTH * this.dispatches);
      queue.submit([encoder.finish()]);
    });
    this.encoder = undefined;
    this.dispatches = 0;
  }

  /** WebGPU reports a failed call only through error scopes. Unchecked, it would read back as zeros. */
  private checked<T>(call: () => T): T {
    const { raw } = this.device;
    const filters = ['validation', 'out-of-memory'] as const;
    for (const filter of filters) raw.pushErrorScope(filter);
    try {
      return call();
    } finally {
      this.checks.push(...filters.map(() => raw.popErrorScope().catch(() => null)));
    }
  }
}

export const gpuKernels = (device: Device, job: Job) => new Queue(device, job).scope();
