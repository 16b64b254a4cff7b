/// <reference types="@webgpu/types" />
import subgroupLanes from '../../../shaders/lanes_subgroup.wgsl?raw';
import workgroupLanes from '../../../shaders/lanes_workgroup.wgsl?raw';
import { type DeviceArray, DeviceFailure, type Kernel } from '../kernels.ts';
import { isSoftware } from './adapter.ts';

export const WORKGROUP_SIZE = 64;
/** WebGPU's defaults, which its compatibility mode gives only when asked. */
const WORKGROUP_LIMITS = { maxComputeInvocationsPerWorkgroup: 256, maxComputeWorkgroupSizeX: 256 };
const LANES = 8;
/** A wait for nothing that takes longer than this is a timer's, and no device's. */
const POLLED_MS = 25;

export interface GpuArray extends DeviceArray {
  buffer: GPUBuffer;
}

export interface Pipeline {
  number: number;
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
}

/** Ways to ask less of an adapter than it offers. */
export interface DeviceOptions {
  subgroups?: boolean;
  largeBuffers?: boolean;
}

/** A WebGPU device, and what it keeps between tasks. */
export class Device {
  readonly name: string;
  /** The most work in one submit: a quarter of a second on a weak GPU. Much longer, and the system resets it. */
  readonly budget: number;
  /** The most invocations that can add up their shares within a subgroup. */
  subgroupLanes: number;
  /** What one wait for a result costs, and the work that the device does in a millisecond, once they are measured. */
  waitMs = 0;
  speed = 0;
  /** By the host's array, so that each goes when the host lets go of it. */
  readonly constants = new WeakMap<object, GpuArray>();
  private readonly pipelines = new Map<string, Promise<Pipeline>>();
  private nudges = false;
  private waiting = 0;
  private nudger?: ReturnType<typeof setInterval>;

  private constructor(
    adapter: GPUAdapter,
    readonly raw: GPUDevice,
  ) {
    const { description, vendor, architecture, device, subgroupMinSize } = adapter.info;
    const names = isSoftware(adapter) ? ['software adapter'] : [vendor, architecture];
    this.name = (!isSoftware(adapter) && (device || description)) || names.filter(Boolean).join(' ') || 'graphics card';
    this.budget = isSoftware(adapter) ? 2 ** 26 : 2 ** 30;
    this.subgroupLanes = raw.features.has('subgroups') ? subgroupMinSize || 1 : 1;
  }

  static async open(adapter: GPUAdapter, { subgroups = true, largeBuffers = true }: DeviceOptions = {}) {
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const raw = await adapter.requestDevice({
      requiredFeatures: subgroups && adapter.features.has('subgroups') ? ['subgroups'] : [],
      requiredLimits: { ...WORKGROUP_LIMITS, ...(largeBuffers && { maxBufferSize, maxStorageBufferBindingSize }) },
    });
    const device = new Device(adapter, raw);
    await device.measureWait();
    return device;
  }

  get lanes(): number {
    return this.subgroupLanes > 1 ? Math.min(LANES, this.subgroupLanes) : LANES;
  }

  /**
   * Waits for the device. Firefox looks for finished work only every 100 ms, or when more is submitted (wgpu issue 6660),
   * so there empty submits go out meanwhile.
   */
  async wait<T>(result: Promise<T>): Promise<T> {
    if (this.waiting++ === 0 && this.nudges) this.nudger = setInterval(() => this.raw.queue.submit([]), 1);
    try {
      return await result;
    } finally {
      if (--this.waiting === 0) clearInterval(this.nudger);
    }
  }

  pipeline(kernel: Kernel, constants: Record<string, number> = {}): Promise<Pipeline> {
    const inSubgroups = constants.LANES! > 1 && constants.LANES! <= this.subgroupLanes;
    const key = `${kernel.name} ${Object.values(constants)} ${inSubgroups}`;
    if (!this.pipelines.has(key)) this.pipelines.set(key, this.compile(kernel, constants, inSubgroups));
    return this.pipelines.get(key)!;
  }

  private async compile({ shaders, workgroupSize = WORKGROUP_SIZE }: Kernel, constants: object, inSubgroups: boolean) {
    const { raw, pipelines } = this;
    const source = shaders.join('\n');
    const sizes = Object.entries({ WORKGROUP_SIZE: workgroupSize, ...constants });
    const code = [
      source.includes('sumOverLanes(') ? (inSubgroups ? subgroupLanes : workgroupLanes) : '',
      ...sizes.map(([name, value]) => `const ${name} = ${value}u;`),
      source,
    ].join('\n');
    // An automatic layout would not let one buffer hold the parameters of many dispatches.
    const storage = Array.from(source.matchAll(/var<storage, (\w+)>/g), ([, access]): GPUBufferBindingLayout => ({
      type: access === 'read' ? 'read-only-storage' : 'storage',
    }));
    const layout = raw.createBindGroupLayout({
      entries: [{ type: 'uniform' as const, hasDynamicOffset: true }, ...storage].map((buffer, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer,
      })),
    });
    const number = pipelines.size;
    const pipeline = await raw
      .createComputePipelineAsync({
        layout: raw.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: raw.createShaderModule({ code }) },
      })
      .catch((cause: Error) => {
        throw new DeviceFailure(`a shader did not compile (${cause.message})`, { cause });
      });
    return { number, pipeline, layout };
  }

  /** The first wait may be slow because the device is new, or quick because a timer was about to fire. */
  private async measureWait(): Promise<void> {
    const buffer = this.raw.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const timeWait = async () => {
      const encoder = this.raw.createCommandEncoder();
      const started = performance.now();
      encoder.clearBuffer(buffer);
      this.raw.queue.submit([encoder.finish()]);
      await this.wait(buffer.mapAsync(GPUMapMode.READ));
      buffer.unmap();
      return performance.now() - started;
    };
    await timeWait();
    this.waitMs = await timeWait();
    if (this.waitMs > POLLED_MS) {
      this.nudges = true;
      const nudged = await timeWait();
      this.nudges = nudged < this.waitMs / 2;
      this.waitMs = Math.min(this.waitMs, nudged);
    }
    buffer.destroy();
  }
}
