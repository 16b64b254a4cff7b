import { AsyncLocalStorage } from 'node:async_hooks';
import { openAsBlob } from 'node:fs';
import { open } from 'node:fs/promises';
import { blob as readToBlob } from 'node:stream/consumers';
import type { Disk } from '../host.ts';
import { explained } from './system.ts';
import { Transaction } from './transaction.ts';

async function openPath(path: string): Promise<Blob> {
  const handle = await open(path);
  try {
    // A pipe has no size and can be read only once.
    if (!(await handle.stat()).isFile()) return (await readToBlob(handle.createReadStream())) as Blob;
    return await openAsBlob(path);
  } finally {
    await handle.close();
  }
}

/** The transaction of the calling job, of which a program may run several at once. */
const current = new AsyncLocalStorage<Transaction>();

export const nodeDisk: Disk = {
  open: (path) => openPath(path).catch((error) => Promise.reject(explained(error))),
  async transaction(destination, job) {
    const transaction = new Transaction(destination);
    try {
      await transaction.check();
      const result = await current.run(transaction, job);
      return { result, removed: await transaction.commit() };
    } finally {
      transaction.close();
    }
  },
  writeResults: (folder, contents) => current.getStore()!.writeResults(folder, contents),
  writeProject: (parts) => current.getStore()!.writeProject(parts),
};
