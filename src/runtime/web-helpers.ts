import { proxy } from 'comlink';
import HelperWorker from './web-helper.ts?worker';
import type { HelperStarter } from './web-platform.ts';

/**
 * Starts a helper that answers on `port`, and returns what stops it. The page does this for its worker, since Firefox
 * can hang for good when one worker starts another.
 */
export const startHelper: HelperStarter = async (port, onError) => {
  const worker = new HelperWorker();
  worker.addEventListener('error', ({ message }) => onError(message ?? 'A worker did not start.'));
  worker.postMessage(undefined, [port]);
  return proxy(() => worker.terminate());
};
