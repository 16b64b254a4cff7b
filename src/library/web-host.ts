import { InputError } from '../data/errors.ts';
import { startHelper } from '../workers/web-helpers.ts';
import { webPlatform } from '../workers/web-platform.ts';
import type { Host } from './host.ts';

export const host: Host = {
  platform: () => webPlatform(startHelper),
  disk() {
    throw new InputError('A browser has no paths or folders. Give a File or a Blob, and leave out the option "out".');
  },
  // The picture is only ever written to a folder.
  pngPainter: async () => undefined,
};
