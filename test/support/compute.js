import { afterAll, beforeAll } from 'vitest';
import { Compute } from '../../src/compute/compute.ts';
import { Machine } from '../../src/compute/cpu/machine.ts';
import { Gpu } from '../../src/compute/gpu/gpu.ts';
import { openDawn } from '../../src/runtime/dawn.ts';

export const dawn = openDawn();
const adapter = await dawn.adapter(false);
export const hasAdapter = typeof adapter !== 'string';
if (!hasAdapter && process.env.CI) throw new Error(`GPU tests cannot run. ${adapter}`);

export async function openCompute(backend, options, source = dawn.adapter) {
  const machine = await Machine.open(1, () => []);
  const gpu = new Gpu(machine, () => source(backend === 'auto'), options);
  return Object.assign(await Compute.open(backend, machine, gpu), { close: () => gpu.close() });
}

/** Every way in which the kernels run. GPU devices keep WebGPU's default limits. */
export const BACKENDS = [
  { name: 'CPU', backend: 'cpu', available: true },
  { name: 'WebGPU with subgroups', backend: 'gpu', available: hasAdapter, options: { largeBuffers: false } },
  {
    name: 'WebGPU without subgroups',
    backend: 'gpu',
    available: hasAdapter,
    options: { largeBuffers: false, subgroups: false },
  },
];

/** Opens a back end for the enclosing suite. A failing GPU hands over to the CPU, which would pass tests in its place. */
export function useCompute({ backend, options }) {
  let compute;
  beforeAll(async () => void (compute = await openCompute(backend, options)));
  afterAll(() => compute.close());
  return {
    async run(job, task) {
      const result = await compute.run(job, task);
      if (compute.device.backend !== backend) throw new Error(compute.device.reason);
      return result;
    },
  };
}
