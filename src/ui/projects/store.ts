import { isInputPath } from '../../projects/format.ts';
import type { Packed } from '../../projects/project.ts';
import { begin, type Entry, fromRow, isEncrypted, membersOf, newId, toRow, type Unsealed } from './database.ts';
import { canEncrypt, destroyKeys, newSeal } from './seal.ts';

type Members = Packed['members'];

export interface StoredProject extends Entry {
  /** Decrypts its members. Until then they take no memory, and they outlive the user's own files and a deletion. */
  load: () => Promise<Members>;
}

/** One whose key is gone has no name, and can only be deleted. */
export type Listed = Omit<Entry, 'format' | 'notes' | 'name'> & { name?: string };

/** No transaction spans a key and its project, or waits for a cipher, so tabs take turns. Plain http has no locks, and no keys. */
const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
  navigator.locks ? navigator.locks.request('frobenius-projects', work) : work();

async function find(id: string): Promise<(Unsealed & Pick<StoredProject, 'load'>) | undefined> {
  const { projects, members } = await begin('readonly');
  const range = membersOf(id);
  const [row, keys, blobs] = await Promise.all([projects.get(id), members.getAllKeys(range), members.getAll(range)]);
  const found = row && (await fromRow(row));
  if (!found) return;
  const bySlot = new Map(keys.map(([, slot], at) => [slot, blobs[at]!]));
  async function load({ seal, slots }: Unsealed): Promise<Members> {
    const opened: Members = new Map();
    for (const [path, slot] of slots) opened.set(path, await seal.open(bySlot.get(slot)!));
    return opened;
  }
  return { ...found, load: () => load(found) };
}

/** Stores a project if the revision there is still `over`. Of `contents`, an input that already has a slot is not written again. */
async function put(project: Unsealed, over: number, contents?: Members): Promise<boolean> {
  const { id } = project.entry;
  const slots = new Map(contents ? [] : project.slots);
  const sealed = new Map<string, Blob>();
  for (const [path, blob] of contents ?? []) {
    const kept = isInputPath(path) ? project.slots.get(path) : undefined;
    const slot = kept ?? newId();
    slots.set(path, slot);
    if (!kept) sealed.set(slot, await project.seal.close(blob));
  }
  const row = await toRow({ ...project, slots });
  const used = new Set(slots.values());
  const { projects, members, done } = await begin('readwrite');
  if (((await projects.get(id))?.revision ?? 0) !== over) return false;
  const unused = (await members.getAllKeys(membersOf(id))).filter(([, slot]) => !used.has(slot));
  // The transaction's error is the cause. The requests only say that it was aborted.
  await Promise.allSettled([
    ...unused.map((key) => members.delete(key)),
    ...Array.from(sealed, ([slot, blob]) => members.put(blob, [id, slot])),
    projects.put(row),
  ]);
  await done;
  return true;
}

/** The latest first. */
export async function listProjects(): Promise<Listed[]> {
  const rows = await (await begin('readonly')).projects.getAll();
  const entries = await Promise.all(rows.map(async (row) => (await fromRow(row).catch(() => undefined))?.entry ?? row));
  return entries.sort((a, b) => b.updated - a.updated);
}

export const hasProject = async (id: string) => !!(await find(id));

async function read(id: string): Promise<StoredProject | undefined> {
  const found = await find(id);
  return found && { ...found.entry, load: found.load };
}

export const readProject = (id: string) => inTurn(() => read(id));

/** Stores the revision after the one that is there, and with no `contents` keeps its members. Otherwise says why not. */
export function writeProject(entry: Entry, contents?: Members): Promise<StoredProject | 'changed' | 'deleted'> {
  const { id } = entry;
  const over = entry.revision - 1;
  return inTurn(async () => {
    const earlier = await find(id);
    if ((earlier?.entry.revision ?? 0) !== over) return earlier ? 'changed' : 'deleted';
    const project = earlier
      ? { ...earlier, entry: { ...entry, name: earlier.entry.name } }
      : { entry, seal: await newSeal(id), slots: new Map() };
    const isWritten = await put(project, over, contents);
    const stored = await read(id);
    return !stored ? 'deleted' : isWritten && stored.revision === entry.revision ? stored : 'changed';
  });
}

export function renameProject(id: string, name: string): Promise<void> {
  return inTurn(async () => {
    const stored = await find(id);
    if (stored) await put({ ...stored, entry: { ...stored.entry, name } }, stored.entry.revision);
  });
}

/** With no id, all of them. The key goes first, which leaves unreadable whatever the browser is slow to erase. */
export function deleteProjects(id?: string): Promise<void> {
  return inTurn(async () => {
    await destroyKeys(id);
    const { projects, members, done } = await begin('readwrite');
    await Promise.all([
      id ? projects.delete(id) : projects.clear(),
      id ? members.delete(membersOf(id)) : members.clear(),
      done,
    ]);
  });
}

/** Encrypts the projects that were stored without. One for which there is no room stays as it is, and still opens. */
export async function encryptProjects(): Promise<void> {
  const plain = (await (await begin('readonly')).projects.getAll()).filter((row) => !isEncrypted(row));
  if (plain.length === 0 || !(await canEncrypt())) return;
  for (const { id } of plain) {
    await inTurn(async () => {
      const stored = await find(id);
      if (!stored || stored.seal.encrypts) return;
      const { entry, load } = stored;
      await put({ entry, seal: await newSeal(id), slots: new Map() }, entry.revision, await load());
    }).catch(() => {});
  }
}
