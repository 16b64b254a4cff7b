/** Errors after one pass over the data, in the units of the ratings. */
export interface Epoch {
  epoch: number;
  training: number;
  /** Absent while the model also learns from the validation rows. */
  validation?: number;
}

export type PostStage = 'collect' | 'mine' | 'grade' | 'sentiment' | 'link' | 'ants' | 'groups' | 'authors';

export interface Progress {
  stage: 'read' | 'prepare' | 'fit' | 'score' | 'centrality' | 'communities' | 'layout' | PostStage;
  /** From 0 to 1 within the stage. */
  fraction: number;
  epoch?: Epoch;
  /** What is being worked on, where the stage has several parts. */
  detail?: string;
}

/** How a caller follows and cancels long work. */
export interface Job {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const LONGEST_BUSY_MS = 40;
let lastPause = 0;

/**
 * Browsers delay a timer by 4 ms, which would be a tenth of the time, and a message comes at once. Node would load its
 * whole HTTP client for the first message's event.
 */
async function nextTurn(): Promise<void> {
  if ('setImmediate' in globalThis) return new Promise((resolve) => setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
}

/** Lets pending messages in now and then, since a cancel arrives as one, and throws once the job is cancelled. */
export async function checkpoint(job: Job): Promise<void> {
  if (performance.now() - lastPause > LONGEST_BUSY_MS) {
    await nextTurn();
    lastPause = performance.now();
  }
  job.signal?.throwIfAborted();
}

const FIRST_TURN = 4;
const LONGEST_TURN = 2048;
const TURN_MS = 4;

/** Calls `task` with 0 to `count` − 1, with a checkpoint now and then. Slow tasks get shorter turns. */
export async function inTurns(count: number, job: Job, task: (index: number) => void): Promise<void> {
  for (let first = 0, turn = FIRST_TURN; first < count;) {
    const started = performance.now();
    const end = Math.min(count, first + turn);
    for (; first < end; first++) task(first);
    turn = performance.now() - started < TURN_MS ? Math.min(LONGEST_TURN, 2 * turn) : Math.ceil(turn / 2);
    await checkpoint(job);
  }
}

/** Adds the time that `work` takes to `ms[step]`. */
export async function timed<T>(ms: Record<string, number>, step: string, work: () => T): Promise<Awaited<T>> {
  const started = performance.now();
  const result = await work();
  ms[step] = (ms[step] ?? 0) + performance.now() - started;
  return result;
}

/** Waits for another thread's work, but not past a cancel. */
function unlessCancelled<T>(work: Promise<T>, { signal }: Job): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => reject(signal!.reason);
    signal?.addEventListener('abort', stop);
    void work.finally(() => signal?.removeEventListener('abort', stop)).then(resolve, reject);
  });
}

/** Starts each of some tasks as its turn nears, at most `ahead` early, and gives their results in order. */
export async function* inOrder<T>(
  tasks: AsyncIterable<() => Promise<T>> | Iterable<() => Promise<T>>,
  ahead: number,
  job: Job,
): AsyncGenerator<T> {
  const waiting: Promise<T>[] = [];
  for await (const start of tasks) {
    const result = start();
    result.catch(() => {}); // It is thrown when its turn comes, if no earlier error ends the work.
    if (waiting.push(result) > ahead) yield unlessCancelled(waiting.shift()!, job);
  }
  for (const result of waiting) yield unlessCancelled(result, job);
}
