import { paint } from '../draw/canvas.ts';
import { nodePlatform } from '../runtime/node-platform.ts';
import { nodeDisk } from './disk/index.ts';
import type { Host } from './host.ts';

export const host: Host = {
  platform: nodePlatform,
  disk: () => nodeDisk,
  async pngPainter() {
    const skia = await import('@napi-rs/canvas').catch(() => undefined);
    if (!skia) return;
    return async (scene, density) =>
      new Uint8Array(await paint((width, height) => skia.createCanvas(width, height), scene, density).encode('png'));
  },
};
