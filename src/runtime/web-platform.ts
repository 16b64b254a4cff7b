import { findAdapter } from '../compute/gpu/adapter.ts';
import type { Platform } from './platform.ts';

export type HelperStarter = (port: MessagePort, onError: (message: string) => void) => Promise<() => void>;

export const webPlatform = (start: HelperStarter): Platform => ({
  // A server that renders pages may import the library, and has no `navigator`.
  cores: globalThis.navigator?.hardwareConcurrency || 1,
  async adapter(hardwareOnly) {
    if (!isSecureContext)
      return 'Browsers offer WebGPU only on https:// or localhost, and this page is on plain http://.';
    if (!navigator.gpu) return 'This browser has no WebGPU.';
    return findAdapter(navigator.gpu, hardwareOnly);
  },
  startHelper(onError) {
    const { port1, port2 } = new MessageChannel();
    const started = start(port2, (message) => onError(new Error(message)));
    started.catch(onError);
    return { endpoint: port1, stop: () => void started.then((stop) => stop()).catch(() => {}) };
  },
});
