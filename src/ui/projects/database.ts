import { type DBSchema, openDB } from 'idb';
import type { Packed } from '../../projects/project.ts';
import { findSeal, NO_SEAL, type Seal } from './seal.ts';

/** A project in the browser's storage, without its members. */
export interface Entry extends Omit<Packed, 'members'> {
  id: string;
  /** Counts the saves, so that a tab can tell whether another has saved since. */
  revision: number;
  updated: number;
  /** What it holds, in a few words. Absent until it has results. */
  summary?: string;
  bytes: number;
}

/** An entry as it is stored. Nothing outside `sealed` comes from the user. */
interface Row extends Pick<Entry, 'id' | 'revision' | 'updated' | 'bytes'> {
  isEncrypted: boolean;
  /** The rest of the entry, and its slots, as JSON. */
  sealed: Blob;
}

interface Schema extends DBSchema {
  /** Version 1 stored the entry itself, and each member under its path. */
  projects: { key: string; value: Row | Entry };
  members: { key: [id: string, slot: string]; value: Blob };
}

/** A stored project, with its key at hand. */
export interface Unsealed {
  entry: Entry;
  seal: Seal;
  /** Where each member is, by its path. A path has the name of the user's file, so it cannot be the key itself. */
  slots: Map<string, string>;
}

const VERSION = 2;
const STORES = ['projects', 'members'] as const;
export const membersOf = (id: string) => IDBKeyRange.bound([id], [id, []]);
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
export const isEncrypted = (row: Row | Entry) => 'sealed' in row && row.isEncrypted;

/** Each change is one transaction, so a crash or a full disk leaves what was there before. */
export async function begin<Mode extends 'readonly' | 'readwrite'>(mode: Mode) {
  const database = await openDB<Schema>('frobenius', VERSION, {
    upgrade(fresh, earlier) {
      if (earlier > 0) return;
      fresh.createObjectStore('projects', { keyPath: 'id' });
      fresh.createObjectStore('members');
    },
  });
  const transaction = database.transaction(STORES, mode, { durability: 'strict' });
  const { done } = transaction;
  // It closes when the transaction ends, and so never stands in a newer version's way.
  database.close();
  done.catch(() => {}); // Awaited by those who write.
  return { projects: transaction.objectStore('projects'), members: transaction.objectStore('members'), done };
}

export async function toRow({ entry, seal, slots }: Unsealed): Promise<Row> {
  const { id, revision, updated, bytes, ...rest } = entry;
  const sealed = await seal.close(new Blob([JSON.stringify({ ...rest, slots: [...slots] })]));
  return { id, revision, updated, bytes, isEncrypted: seal.encrypts, sealed };
}

/** Undefined if its key is gone. */
export async function fromRow(row: Row | Entry): Promise<Unsealed | undefined> {
  if (!('sealed' in row)) {
    const keys = await (await begin('readonly')).members.getAllKeys(membersOf(row.id));
    return { entry: row, seal: NO_SEAL, slots: new Map(keys.map(([, path]) => [path, path])) };
  }
  const { id, revision, updated, bytes } = row;
  const seal = row.isEncrypted ? await findSeal(id) : NO_SEAL;
  if (!seal) return;
  const { slots, ...rest } = JSON.parse(await (await seal.open(row.sealed)).text());
  return { entry: { ...rest, id, revision, updated, bytes }, seal, slots: new Map(slots) };
}
