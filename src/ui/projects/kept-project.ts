import { sum } from '../../core/columns.ts';
import { FORMAT } from '../../projects/format.ts';
import type { Choices, Packed } from '../../projects/project.ts';
import { type Entry, newId } from './database.ts';
import { announce, projectNews } from './news.ts';
import { askToPersist } from './persistence.ts';
import { deleteProjects, hasProject, type StoredProject, writeProject } from './store.ts';

const WAY_OUT = 'Download the project to keep it.';
const DELETED = `This project was deleted in another tab, or cleared from the browser, so it is no longer saved. ${WAY_OUT}`;

type Load = StoredProject['load'];

const holding =
  (members: Packed['members'] | Promise<Packed['members']>): Load =>
  async () =>
    members;

export function describeStorageError({ name }: Error): string {
  if (name === 'QuotaExceededError') return 'The disk is full, or this browser allows the page no more of it.';
  if (name === 'VersionError') return "A newer Frobenius has taken over this browser's saved work. Reload the page.";
  return 'This browser could not use its storage.';
}

/** The project that a tab has open. It is saved as it changes, one save after another. */
export class KeptProject {
  /** What the user should know about its saving. */
  warning?: string;
  /** Whether the browser's storage has everything. */
  isSaved: boolean;
  private saves = 0;
  private members?: Load;
  /** The members that the storage has. */
  private written?: Load;
  /** Of the members. Those of an older format stay as they are until the work is packed again. */
  private format = FORMAT;
  private isDropped = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    public name: string,
    public choices: Choices = {},
    private stored: Pick<Entry, 'id' | 'revision' | 'summary' | 'bytes'> = { id: newId(), revision: 0, bytes: 0 },
  ) {
    this.isSaved = stored.revision > 0;
  }

  /** From the browser's storage, or with no `id` from a file. */
  static from(packed: Packed & Partial<StoredProject>, choices: Choices): KeptProject {
    const { name, id = newId(), revision = 0, summary, bytes = 0, members, load = holding(members) } = packed;
    const project = new KeptProject(name, choices, { id, revision, summary, bytes });
    project.members = project.written = load;
    project.format = packed.format;
    return project;
  }

  get id(): string {
    return this.stored.id;
  }

  get isNew(): boolean {
    return !this.members;
  }

  get isSaving(): boolean {
    return this.saves > 0;
  }

  save(packing: Promise<Packed['members']>, summary?: string, format = FORMAT): void {
    packing.catch(() => {}); // Awaited in its turn.
    this.members = holding(packing);
    this.format = format;
    this.stored.summary = summary;
    this.enqueue();
  }

  choose(changes: Choices): void {
    this.choices = { ...this.choices, ...changes };
    this.enqueue();
  }

  /** Takes a project that never got a result out of the storage. */
  drop(): void {
    this.isDropped = true;
    this.queue = this.queue.then(() => deleteProjects(this.id).then(announce, () => {}));
  }

  /** Waits for the saves under way, and looks whether the project is still stored. Gives `isSaved`. */
  async verify(): Promise<boolean> {
    this.queue = this.queue.then(async () => {
      if (this.stored.revision === 0 || (await hasProject(this.id).catch(() => true))) return;
      this.isSaved = false;
      this.warning = DELETED;
      projectNews.dispatchEvent(new Event('change'));
    });
    await this.queue;
    return this.isSaving ? this.verify() : this.isSaved;
  }

  async packed(): Promise<Packed> {
    await this.queue;
    return { format: this.format, name: this.name, notes: this.choices, members: await this.members!() };
  }

  private enqueue(): void {
    this.saves++;
    this.isSaved = false;
    projectNews.dispatchEvent(new Event('change'));
    this.queue = this.queue.then(async () => {
      try {
        // A later save will have all that this one has.
        if (this.saves === 1 && !this.isDropped) await this.write();
      } catch (error) {
        const earlier = this.stored.revision > 0 ? 'What was saved before is unchanged. ' : '';
        this.warning = `Not saved. ${describeStorageError(error as Error)} ${earlier}${WAY_OUT}`;
      }
      this.saves--;
      announce();
    });
  }

  private async write(warning?: string): Promise<void> {
    const { name, choices: notes, format, members: load } = this;
    const stored = { ...this.stored };
    const revision = stored.revision + 1;
    const members = load !== this.written || revision === 1 ? await load!() : undefined;
    const bytes = members ? sum(Array.from(members.values(), ({ size }) => size)) : stored.bytes;
    const outcome = await writeProject(
      { ...stored, name, notes, revision, bytes, format, updated: Date.now() },
      members,
    );
    if (outcome === 'deleted') {
      this.warning = DELETED;
    } else if (outcome === 'changed') {
      this.name = `${name} (copy)`;
      this.stored = { ...this.stored, id: newId(), revision: 0 };
      await this.write(`Another tab has changed “${name}”. Both are kept: this one as “${this.name}”.`);
    } else {
      Object.assign(this.stored, { revision, bytes });
      this.name = outcome.name;
      this.warning = warning;
      this.written = outcome.load;
      if (this.members === load) this.members = outcome.load;
      this.isSaved = this.saves === 1;
      askToPersist();
    }
  }
}
