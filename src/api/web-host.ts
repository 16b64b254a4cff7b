import { InputError } from '../core/errors.ts';
import { startHelper } from '../runtime/web-helpers.ts';
import { webPlatform } from '../runtime/web-platform.ts';
import type { Host } from './host.ts';

export const host: Host = {
  platform: () => webPlatform(startHelper),
  disk() {
    throw new InputError('A browser has no paths or folders. Give a File or a Blob, and leave out the option "out".');
  },
  // The picture is only ever written to a folder.
  pngPainter: async () => undefined,
};
