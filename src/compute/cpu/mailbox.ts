import { type Exports, KERNEL_NAMES, type KernelName } from './program.ts';

/** A claim packs two counts into one word. */
export const MOST_PIECES = 4096;
const MOST_PARAMETERS = 32;
const MOST_HELPERS = 64;

// Places among the words. Those that several threads write have a cache line each.
const OPEN = 0;
const UNFINISHED = 16;
const FAILED = 32;
const KERNEL = 33;
const PARAMETER_COUNT = 34;
const SERVING = 48;
const BOUNDS = SERVING + MOST_HELPERS;

/** Waking a thread takes about as long as this many looks, and the next call usually comes sooner. */
const SPINS = 20_000;
/** After this long with no call, a helper goes back to its other work. */
const IDLE_MS = 10;
/** A page's own thread may not block. */
const MAY_BLOCK = typeof document === 'undefined';

/**
 * Shares kernel calls between threads through shared memory, in microseconds where a message takes a tenth of a
 * millisecond. A call is cut into pieces. Its caller takes them from the front and helpers from the back, so each thread
 * tends to meet the same rows again. Which thread takes which piece has no effect on the result.
 */
export class Mailbox {
  private readonly parameters: Float64Array;
  private readonly words: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(8 * MOST_PARAMETERS + 4 * (BOUNDS + MOST_PIECES + 1))) {
    this.parameters = new Float64Array(buffer, 0, MOST_PARAMETERS);
    this.words = new Int32Array(buffer, 8 * MOST_PARAMETERS);
  }

  /** Whether a helper must be sent a message to serve. It then counts as serving. */
  needsWaking(helper: number): boolean {
    return Atomics.exchange(this.words, SERVING + helper, 1) === 0;
  }

  /** Runs a call with whichever helpers are serving. Piece n is the tasks from `bounds[n]` up to `bounds[n + 1]`. */
  call(exports: Exports, kernel: KernelName, parameters: number[], bounds: number[]): void {
    const { words } = this;
    const pieces = bounds.length - 1;
    words[KERNEL] = KERNEL_NAMES.indexOf(kernel);
    words[PARAMETER_COUNT] = parameters.length;
    words[UNFINISHED] = pieces;
    words.set(bounds, BOUNDS);
    this.parameters.set(parameters);
    Atomics.store(words, OPEN, pieces);
    Atomics.notify(words, OPEN, pieces - 1);
    for (let piece; (piece = this.claim(true)) >= 0;) this.runPiece(exports[kernel], piece, parameters);
    for (let left, spins = 0; (left = Atomics.load(words, UNFINISHED)) > 0; spins++) {
      if (spins > SPINS && MAY_BLOCK) Atomics.wait(words, UNFINISHED, left);
    }
    if (Atomics.exchange(words, FAILED, 0)) throw new Error(`The kernel "${kernel}" failed.`);
  }

  /** Takes pieces of calls until none has come for a while. */
  serve(exports: Exports, helper: number): void {
    const { words } = this;
    const parameters: number[] = [];
    for (let spins = 0; ; spins++) {
      const open = Atomics.load(words, OPEN);
      const piece = this.claim(false);
      if (piece >= 0) {
        // The call cannot change while a piece of it is claimed.
        parameters.length = words[PARAMETER_COUNT]!;
        for (let at = 0; at < parameters.length; at++) parameters[at] = this.parameters[at]!;
        if (this.runPiece(exports[KERNEL_NAMES[words[KERNEL]!]!], piece, parameters)) Atomics.notify(words, UNFINISHED);
        spins = 0;
      } else if (spins > SPINS && Atomics.wait(words, OPEN, open, IDLE_MS) === 'timed-out') break;
    }
    Atomics.store(words, SERVING + helper, 0);
  }

  /** A piece that no one has taken, or −1. The open ones run from the word's upper half to its lower half. */
  private claim(fromFront: boolean): number {
    for (;;) {
      const open = Atomics.load(this.words, OPEN);
      const front = open >> 16;
      const back = open & 0xffff;
      if (front >= back) return -1;
      if (Atomics.compareExchange(this.words, OPEN, open, fromFront ? open + 0x10000 : open - 1) === open)
        return fromFront ? front : back - 1;
    }
  }

  /** Returns whether it was the last. A failure is left for the caller, who must not go on while pieces run. */
  private runPiece(kernel: Exports[KernelName], piece: number, parameters: number[]): boolean {
    const { words } = this;
    try {
      kernel(words[BOUNDS + piece]!, words[BOUNDS + piece + 1]!, ...parameters);
    } catch {
      Atomics.store(words, FAILED, 1);
    }
    return Atomics.sub(words, UNFINISHED, 1) === 1;
  }
}
