import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError } from '../core/errors.ts';
import { ISOLATION_HEADERS } from '../offline/headers.ts';

const USUAL_PORT = 4173;
/** Beside this code's folder in the built package. */
const APP_FOLDER = '../app';

/** Serves the built page to this machine alone, and returns its address. */
export async function serve(port?: number): Promise<string> {
  const files = sirv(fileURLToPath(new URL(APP_FOLDER, import.meta.url)), {
    etag: true,
    setHeaders: (response, path) => {
      // An asset's name holds its hash.
      const caching = path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
      response.setHeaders(new Headers({ ...ISOLATION_HEADERS, 'Cache-Control': caching }));
    },
  });
  const server = createServer(files);
  const listen = (on: number) => once(server.listen(on, '127.0.0.1'), 'listening');
  try {
    await listen(port ?? USUAL_PORT);
  } catch (cause) {
    if (port !== undefined)
      throw new InputError(`Port ${port} cannot be used. Choose another, or leave out --port.`, { cause });
    await listen(0);
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
