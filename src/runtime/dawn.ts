import { type AdapterSource, findAdapter } from '../compute/gpu/adapter.ts';

/** WebGPU in Node. Dawn lives as long as the returned object holds it. */
export function openDawn(): { adapter: AdapterSource; close(): void } {
  let gpu: GPU | undefined;
  return {
    async adapter(hardwareOnly) {
      const dawn = await import('webgpu').catch(() => undefined);
      if (!dawn) return 'The optional package "webgpu" is not installed or does not load.';
      Object.assign(globalThis, dawn.globals);
      return findAdapter((gpu ??= dawn.create([])), hardwareOnly);
    },
    close: () => void (gpu = undefined),
  };
}
