import { inOrder } from '../../core/job.ts';

/** Encrypts and decrypts all that one project stores. Either way the result is a copy, and no reference to a file on the disk. */
export interface Seal {
  encrypts: boolean;
  close(plain: Blob): Promise<Blob>;
  open(sealed: Blob): Promise<Blob>;
}

const CHUNK_BYTES = 2 ** 21;
const IV_BYTES = 12;
const TAG_BYTES = 16;
const KEY_BYTES = 32;
const CHUNKS_AHEAD = 3;

async function mapChunks(blob: Blob, size: number, map: (chunk: ArrayBuffer) => Promise<BlobPart[]>): Promise<Blob> {
  const tasks = Array.from(
    { length: Math.ceil(blob.size / size) },
    (_, at) => async () => new Blob(await map(await blob.slice(at * size, (at + 1) * size).arrayBuffer())),
  );
  const parts: Blob[] = [];
  for await (const part of inOrder(tasks, CHUNKS_AHEAD, {})) parts.push(part);
  return new Blob(parts);
}

const copy = (blob: Blob) => mapChunks(blob, CHUNK_BYTES, async (chunk) => [chunk]);

export const NO_SEAL: Seal = { encrypts: false, close: copy, open: copy };

/** AES-256-GCM, which the browser runs off the page's thread. Each chunk is a random IV, the ciphertext and its tag. */
async function sealWith(secret: BufferSource): Promise<Seal> {
  const name = 'AES-GCM';
  const key = await crypto.subtle.importKey('raw', secret, name, false, ['encrypt', 'decrypt']);
  return {
    encrypts: true,
    close: (plain) =>
      mapChunks(plain, CHUNK_BYTES, async (chunk) => {
        const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
        return [iv, await crypto.subtle.encrypt({ name, iv }, key, chunk)];
      }),
    open: (sealed) =>
      mapChunks(sealed, IV_BYTES + CHUNK_BYTES + TAG_BYTES, async (chunk) => [
        await crypto.subtle.decrypt({ name, iv: chunk.slice(0, IV_BYTES) }, key, new Uint8Array(chunk, IV_BYTES)),
      ]),
  };
}

/**
 * IndexedDB keeps deleted values in its log, and a deleted Blob's file for as long as any tab refers to it. An entry of
 * the Cache API is a file that goes when it is deleted, so the keys are kept there. Plain http has neither it nor ciphers.
 */
async function keyring(): Promise<Cache | undefined> {
  if (!isSecureContext || !('caches' in globalThis)) return;
  return caches
    .open('frobenius-keys')
    .catch((error) => (error.name === 'SecurityError' ? undefined : Promise.reject(error)));
}

/** An entry's name must be a web address. Nothing is fetched from it. */
const entryOf = (id: string) => `https://frobenius.invalid/${id}`;

export const canEncrypt = async () => !!(await keyring());

/** Makes and keeps a project's key, where the browser can. */
export async function newSeal(id: string): Promise<Seal> {
  const keys = await keyring();
  if (!keys) return NO_SEAL;
  const secret = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  await keys.put(entryOf(id), new Response(secret));
  return sealWith(secret);
}

export async function findSeal(id: string): Promise<Seal | undefined> {
  const entry = await (await keyring())?.match(entryOf(id));
  return entry && sealWith(await entry.arrayBuffer());
}

/** With no id, every key. They go one by one, since a deleted cache stays on the disk while any tab has it open. */
export async function destroyKeys(id?: string): Promise<void> {
  const keys = await keyring();
  if (keys) await Promise.all((id ? [entryOf(id)] : await keys.keys()).map((entry) => keys.delete(entry)));
}
