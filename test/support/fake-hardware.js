// Makes any adapter pass for hardware, and adds a delay to each wait. In Node: node --import ./fake-hardware.js …
import { isMainThread } from 'node:worker_threads';

function passForHardware({ GPU, GPUBuffer, GPUQueue }, delayMs) {
  const info = { vendor: 'test', architecture: 'test', device: 'Test card', isFallbackAdapter: false };
  const { requestAdapter } = GPU.prototype;
  GPU.prototype.requestAdapter = async function (options) {
    const adapter = await requestAdapter.call(this, options);
    if (!adapter) return adapter;
    const { features, limits } = adapter;
    const requestDevice = (descriptor) => adapter.requestDevice(descriptor);
    return { info: { ...info, subgroupMinSize: adapter.info.subgroupMinSize }, features, limits, requestDevice };
  };
  for (const [{ prototype }, method] of [
    [GPUBuffer, 'mapAsync'],
    [GPUQueue, 'onSubmittedWorkDone'],
  ]) {
    const original = prototype[method];
    prototype[method] = async function (...given) {
      await original.apply(this, given);
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    };
  }
}

if (isMainThread && process.env.FAKE_WAIT_MS)
  passForHardware((await import('webgpu')).globals, Number(process.env.FAKE_WAIT_MS));
