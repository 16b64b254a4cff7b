import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob, type Stats } from 'node:fs';
import { lstat, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { isProject } from '../../projects/format.ts';
import type { Destination } from '../host.ts';
import { unlessMissing } from './system.ts';

/** Lists a folder's results. It holds only their names, which are the product's own, and their checksums. */
export const RECORD = '.frobenius-results.json';

/** A name has no separator, so a record cannot point outside its folder. */
const record = z.object({ sha256: z.record(z.string().regex(/^[\w-]+\.\w+$/), z.string()) });

export const recordText = (digests: Map<string, string>) =>
  `${JSON.stringify({ sha256: Object.fromEntries(digests) } satisfies z.input<typeof record>, null, 2)}\n`;

/** A record that is missing or damaged vouches for nothing. */
async function readRecord(folder: string): Promise<Map<string, string>> {
  try {
    return new Map(Object.entries(record.parse(JSON.parse(await readFile(join(folder, RECORD), 'utf8'))).sha256));
  } catch {
    return new Map();
  }
}

const identity = (path: string) =>
  stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );

const wayOut = (instead: string, what: string) => `Choose another ${instead}, or pass --overwrite to ${what}.`;

/** Decides which files a job may replace or remove: those that Frobenius wrote, and that no one has changed. */
export class Ownership {
  /** A job looks before its work and after it, but reads a file again only if it has been touched. */
  private readonly digests = new Map<string, string>();

  constructor(private readonly destination: Destination) {}

  /** The names of the files that must give way to `names`: their namesakes, and all of the earlier run's. */
  async displacedResults(folder: string, names: string[]): Promise<string[]> {
    const { overwrite } = this.destination;
    const recorded = await readRecord(folder);
    const displaced: string[] = [];
    const faults: string[] = [];
    for (const name of new Set([...names, ...recorded.keys()])) {
      const path = join(folder, name);
      const stats = await lstat(path).catch(unlessMissing);
      if (!stats) continue;
      if (names.includes(name)) await this.refuseIrreplaceable(path, stats);
      else if (stats.isDirectory()) continue;
      else if (await this.isInput(path)) {
        if (overwrite) continue;
        throw new InputError(
          `${path} is an input of this job, and one of an earlier run's results. ${wayOut('folder', 'keep it and remove the others')}`,
        );
      }
      displaced.push(name);
      if (overwrite) continue;
      if (!recorded.has(name)) faults.push(`${path} is not among the results that Frobenius wrote there.`);
      else if (!stats.isFile() || (await this.digest(path, stats)) !== recorded.get(name))
        faults.push(`${path} has changed since Frobenius wrote it.`);
    }
    if (faults.length > 0)
      throw new InputError(`${faults.join(' ')} ${wayOut('folder', `discard ${faults.length > 1 ? 'them' : 'it'}`)}`);
    if (await lstat(join(folder, RECORD)).then((stats) => !stats.isDirectory(), unlessMissing)) displaced.push(RECORD);
    return displaced;
  }

  /** A project takes the place only of another, which is told by its first bytes and not by its name. */
  async checkProject(path: string): Promise<void> {
    const stats = await lstat(path).catch(unlessMissing);
    if (!stats) return;
    await this.refuseIrreplaceable(path, stats);
    if (!this.destination.overwrite && !(stats.isFile() && (await isProject(await openAsBlob(path), ''))))
      throw new InputError(`${path} is not a project that Frobenius wrote. ${wayOut('name', 'discard it')}`);
  }

  private async refuseIrreplaceable(path: string, stats: Stats): Promise<void> {
    const what = stats.isDirectory() ? 'a folder' : (await this.isInput(path)) && 'an input of this job';
    if (what) throw new InputError(`${path} is ${what}. Choose another place for the results.`);
  }

  private async isInput(path: string): Promise<boolean> {
    const [own, ...inputs] = await Promise.all([path, ...this.destination.inputs].map(identity));
    return own !== undefined && inputs.includes(own);
  }

  private async digest(path: string, { ino, size, mtimeMs, ctimeMs }: Stats): Promise<string> {
    const version = [path, ino, size, mtimeMs, ctimeMs].join();
    if (!this.digests.has(version)) {
      const hash = createHash('sha256');
      for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
      this.digests.set(version, hash.digest('hex'));
    }
    return this.digests.get(version)!;
  }
}
