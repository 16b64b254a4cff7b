import { wrap } from 'comlink';
import type { Helper } from './helper.ts';
import type { Platform } from './platform.ts';

/** The workers that parse files, do map steps and share CPU kernels. They start when first needed. */
export class Pool {
  private readonly workers: { helper: Helper; stop(): void }[] = [];

  constructor(private readonly platform: Platform) {}

  hire(count: number): Helper[] {
    while (this.workers.length < count) this.workers.push(this.start());
    return this.workers.slice(0, count).map(({ helper }) => helper);
  }

  close(): void {
    for (const { stop } of this.workers.splice(0)) stop();
  }

  private start() {
    // Comlink would wait for ever on a worker that has died.
    const waiting = new Set<(error: Error) => void>();
    let failure: Error | undefined;
    const { endpoint, stop } = this.platform.startHelper((error) => {
      failure = error;
      for (const reject of waiting) reject(error);
    });
    const watch = <T>(call: Promise<T>) =>
      new Promise<T>((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.add(reject);
        void call.then(resolve, reject).finally(() => waiting.delete(reject));
      });
    const remote = wrap<Helper>(endpoint);
    const helper: Helper = {
      parse: (task) => watch(remote.parse(task)),
      split: (task) => watch(remote.split(task)),
      map: (name, input) => watch<Awaited<ReturnType<Helper['map']>>>(remote.map(name, input)),
      attach: (...given) => watch(remote.attach(...given)),
      serve: (number) => watch(remote.serve(number)),
    };
    return { helper, stop };
  }
}
