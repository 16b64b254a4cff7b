import { access, constants, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Parts } from '../../io/export/parts.ts';
import type { Destination } from '../host.ts';
import { Ownership, RECORD, recordText } from './ownership.ts';
import { type Move, moveAll, Staging } from './staging.ts';
import { atPath, unlessMissing } from './system.ts';

/** Whether a folder exists. It throws if it could not be made or written to. */
async function checkFolder(folder: string): Promise<boolean> {
  const stats = await stat(folder).catch(unlessMissing);
  const parent = dirname(resolve(folder));
  if (stats && !stats.isDirectory()) throw new InputError(`${folder} is a file. Name a folder for the results.`);
  if (stats || parent === resolve(folder)) await access(folder, constants.W_OK);
  else await checkFolder(parent);
  return !!stats;
}

/** All that one job writes: its results and its project. Nothing is in place before `commit`, and all of it after. */
export class Transaction {
  private readonly ownership: Ownership;
  private results?: Staging;
  private project?: Staging;

  constructor(private readonly destination: Destination) {
    this.ownership = new Ownership(destination);
  }

  /** Refuses before the work what `commit` would be sure to refuse after it. */
  async check(): Promise<void> {
    const { out, names, project, signal } = this.destination;
    if (project) await this.checkProject();
    if (!out) return;
    await atPath(out, async () => {
      if (!(await checkFolder(out))) return;
      const staging = new Staging(out);
      try {
        await staging.lock(signal);
        await this.ownership.displacedResults(out, names);
      } finally {
        staging.discard();
      }
    });
  }

  writeResults(folder: string, contents: Record<string, () => Parts>): Promise<string[]> {
    return atPath(folder, async () => {
      const staging = (this.results = new Staging(folder));
      for (const [name, parts] of Object.entries(contents)) await staging.write(name, parts(), this.destination.signal);
      return Object.keys(contents).map((name) => join(folder, name));
    });
  }

  writeProject(parts: Parts): Promise<string[]> {
    const { folder, name } = this.destination.project!;
    return atPath(join(folder, name), async () => {
      this.project = new Staging(folder);
      await this.project.write(name, parts, this.destination.signal);
      return [join(folder, name)];
    });
  }

  /** Gives the paths of the earlier results that are gone. */
  async commit(): Promise<string[]> {
    const { results, project, destination } = this;
    const first = results ?? project;
    if (!first) return [];
    return atPath(first.folder, async () => {
      await first.lock(destination.signal);
      const moves: Move[] = [];
      const removed: string[] = [];
      if (results) {
        const { folder, digests } = results;
        const names = [...digests.keys()];
        const displaced = await this.ownership.displacedResults(folder, names);
        removed.push(
          ...displaced.filter((name) => name !== RECORD && !digests.has(name)).map((name) => join(folder, name)),
        );
        if (names.length > 0) {
          await results.write(RECORD, [recordText(digests)]);
          names.unshift(RECORD);
        }
        // In this order even a kill between two moves leaves the files of only one run, and a record that has them all.
        moves.push(...displaced.map((name) => results.moveOut(name)), ...names.map((name) => results.moveIn(name)));
      }
      if (project) {
        await this.checkProject();
        // Last, since it replaces the earlier project in one step that cannot be undone.
        moves.push(project.moveIn(destination.project!.name));
      }
      destination.signal?.throwIfAborted();
      moveAll(moves);
      return removed;
    });
  }

  close(): void {
    this.results?.discard();
    this.project?.discard();
  }

  private checkProject(): Promise<void> {
    const { folder, name } = this.destination.project!;
    const path = join(folder, name);
    return atPath(path, () => checkFolder(folder).then(() => this.ownership.checkProject(path)));
  }
}
