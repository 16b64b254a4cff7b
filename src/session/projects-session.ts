import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { toBlob } from '../io/export/parts.ts';
import { bytesOf } from '../io/streams/bytes.ts';
import type { Project } from '../jobs/results.ts';
import { packResults } from '../jobs/saved.ts';
import { archiveParts, readArchive } from '../projects/archive.ts';
import { pack } from '../projects/packing.ts';
import type { Packed, Recipe } from '../projects/project.ts';

/** The worker's side of saved work. The page keeps what is packed here. */
export class ProjectsSession {
  /** A recipe alone, for a project that has no results yet. */
  readonly packRecipe = (recipe: Recipe) => pack(recipe);
  readonly readArchive = readArchive;
  private packing?: { run: number; stop: AbortController };

  /** Each change asks for a save. One still under way gives the later one's result, or each would hold a copy of the work. */
  packRun(project: Omit<Project, 'choices'>, run: number): Promise<Packed['members']> {
    const earlier = this.packing;
    const stop = new AbortController();
    const members = packResults(project, { signal: stop.signal })
      .catch((error) => (stop.signal.aborted ? stop.signal.reason.members : Promise.reject(error)))
      .finally(() => this.packing?.stop === stop && (this.packing = undefined));
    this.packing = { run, stop };
    if (earlier?.run === run) earlier.stop.abort({ members });
    return members;
  }

  archive(packed: Packed): Promise<Blob> {
    return toBlob(archiveParts(packed));
  }

  /** SHA-256. The browser's own takes a file only whole, and is withheld on plain http. */
  async hash(file: Blob): Promise<string> {
    const hash = sha256.create();
    for await (const chunk of bytesOf(file).chunks()) hash.update(chunk);
    return bytesToHex(hash.digest());
  }
}
