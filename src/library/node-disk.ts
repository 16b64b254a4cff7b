import { openAsBlob } from 'node:fs';
import { mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { blob as readToBlob } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { InputError, naming } from '../data/errors.ts';
import type { Disk } from './host.ts';

/** The system's own words for a failure, without its code and call. */
function explain(error: NodeJS.ErrnoException): never {
  const description = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  throw description
    ? new InputError(`${description[0]!.toUpperCase()}${description.slice(1)}.`, { cause: error })
    : error;
}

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

const identity = (path: string) =>
  stat(path).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );

const write: Disk['write'] = async (folder, contents, inputs) => {
  const files = Object.entries(contents).map(([name, parts]) => ({ path: join(folder, name), parts }));
  const read = await Promise.all(inputs.map(identity));
  for (const { path } of files) {
    const existing = await identity(path);
    if (existing && read.includes(existing))
      throw new InputError(`${path} is an input of this job. Choose another folder for the results.`);
  }
  await naming(folder, async () => {
    await mkdir(folder, { recursive: true }).catch(explain);
    for (const { path, parts } of files) {
      // Renamed into place, so that a failure never leaves half a file under the real name.
      await writeFile(`${path}.partial`, parts()).catch((error) =>
        rm(`${path}.partial`, { force: true }).finally(() => explain(error)),
      );
      await rename(`${path}.partial`, path).catch(explain);
    }
  });
  return files.map(({ path }) => path);
};

export const nodeDisk: Disk = { open: (path) => openPath(path).catch(explain), write };
