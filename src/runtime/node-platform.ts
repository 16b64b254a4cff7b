import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { openDawn } from './dawn.ts';
import type { Platform } from './platform.ts';

/** An entry point beside this code in the built package. */
const builtFile = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** Unusable Vulkan drivers write to standard error, or crash. A child process tries them first, and takes the noise. */
async function whyNoAdapter(hardwareOnly: boolean, signal: AbortSignal): Promise<string> {
  if (process.platform !== 'linux') return '';
  return promisify(execFile)(process.execPath, [builtFile('probe.js'), String(hardwareOnly)], { signal }).then(
    ({ stdout }) => stdout,
    () => 'The graphics driver failed to start.',
  );
}

export function nodePlatform(): Platform {
  const dawn = openDawn();
  const closing = new AbortController();
  return {
    cores: availableParallelism(),
    adapter: async (hardwareOnly) => (await whyNoAdapter(hardwareOnly, closing.signal)) || dawn.adapter(hardwareOnly),
    startHelper(onError) {
      // The host program's flags, such as --input-type, are not meant for this file.
      const worker = new Worker(builtFile('helper.js'), { execArgv: [] }).on('error', onError);
      return { endpoint: nodeEndpoint(worker), stop: () => void worker.terminate() };
    },
    close() {
      closing.abort();
      dawn.close();
    },
  };
}
