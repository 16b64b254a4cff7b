import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Parts } from '../../io/export/parts.ts';

/** The number is the id of the process that owns it. */
const STAGING_NAME = /^\.frobenius-partial-(\d+)-\w{6}$/;
const LOCK = '.lock';
/** Process ids are used again, so a living one does not prove for ever that a lock or a folder is in use. */
const LONGEST_LOCK_MS = 600_000;
const LONGEST_STAGING_MS = 86_400_000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const unfinished = new Set<Staging>();

function discardAll(): void {
  for (const staging of unfinished) staging.discard();
}

/** A program with its own handler decides for itself whether the signal ends it. */
function interrupt(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  discardAll();
  process.kill(process.pid, signal);
}

/** Only while there is something to clear away, since a signal that has a handler waits for the event loop. */
function watchExit(method: 'prependListener' | 'off'): void {
  process[method]('exit', discardAll);
  for (const signal of SIGNALS) process[method](signal, interrupt);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const isYounger = (path: string, ms: number) =>
  stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs < ms,
    () => false,
  );

export type Move = [from: string, to: string];

/** Makes every move or none. It is synchronous, so that no signal's handler comes between two of them. */
export function moveAll(moves: Move[]): void {
  const made: Move[] = [];
  try {
    for (const move of moves) {
      renameSync(...move);
      made.push(move);
    }
  } catch (error) {
    for (const [from, to] of made.reverse()) renameSync(to, from);
    throw error;
  }
}

/** A hidden folder of one run's own, in which files wait until all are whole. It is on their disk, so renaming moves them. */
export class Staging {
  /** The SHA-256 of each file written, by name. */
  readonly digests = new Map<string, string>();
  private readonly path: string;

  constructor(readonly folder: string) {
    mkdirSync(folder, { recursive: true });
    if (unfinished.size === 0) watchExit('prependListener');
    unfinished.add(this);
    try {
      this.path = mkdtempSync(join(folder, `.frobenius-partial-${process.pid}-`));
    } catch (error) {
      this.release();
      throw error;
    }
  }

  async write(name: string, parts: Parts | string[], signal?: AbortSignal): Promise<void> {
    const hash = createHash('sha256');
    async function* hashed() {
      for await (const part of parts) {
        const bytes = typeof part === 'string' ? Buffer.from(part) : part;
        hash.update(bytes);
        yield bytes;
      }
    }
    await writeFile(join(this.path, name), hashed(), { signal }).catch((error) => {
      signal?.throwIfAborted();
      throw error;
    });
    this.digests.set(name, hash.digest('hex'));
  }

  /** Puts a written file in its place. */
  moveIn(name: string): Move {
    return [join(this.path, name), join(this.folder, name)];
  }

  /** Takes a file from its place, to be discarded with this folder. */
  moveOut(name: string): Move {
    return [join(this.folder, name), join(this.path, `${name}.old`)];
  }

  /**
   * Keeps other runs from changing the folder until this is discarded. Each run raises its flag and then looks for others',
   * so two never both go on, and the flag of a run that died needs no breaking.
   */
  async lock(signal?: AbortSignal): Promise<void> {
    const flag = join(this.path, LOCK);
    for (;;) {
      await writeFile(flag, '');
      const flags = await Promise.all(
        (await this.others()).map((other) => isYounger(join(other, LOCK), LONGEST_LOCK_MS)),
      );
      if (!flags.includes(true)) return;
      await rm(flag);
      await sleep(10 + 90 * Math.random());
      signal?.throwIfAborted();
    }
  }

  discard(): void {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
    this.release();
  }

  private release(): void {
    if (unfinished.delete(this) && unfinished.size === 0) watchExit('off');
  }

  /** The staging folders of other runs. Those of runs that were killed are removed. */
  private async others(): Promise<string[]> {
    const living: string[] = [];
    for (const name of await readdir(this.folder)) {
      const pid = STAGING_NAME.exec(name)?.[1];
      const path = join(this.folder, name);
      if (!pid || path === this.path) continue;
      if (isAlive(Number(pid)) && (await isYounger(path, LONGEST_STAGING_MS))) living.push(path);
      else await rm(path, { recursive: true, force: true }).catch(() => {}); // It may be another user's.
    }
    return living;
  }
}
