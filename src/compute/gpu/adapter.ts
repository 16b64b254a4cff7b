/// <reference types="@webgpu/types" />

/** Gives a WebGPU adapter, or a sentence that says why there is none. */
export type AdapterSource = (hardwareOnly: boolean) => Promise<GPUAdapter | string>;

export function isSoftware({ info }: GPUAdapter): boolean {
  const names = `${info.architecture} ${info.device} ${info.description}`;
  return info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic.render/i.test(names);
}

export async function findAdapter(gpu: GPU, hardwareOnly: boolean): Promise<GPUAdapter | string> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return 'No WebGPU adapter was found.';
  return hardwareOnly && isSoftware(adapter) ? 'WebGPU is only emulated here, which is slower than the CPU.' : adapter;
}
