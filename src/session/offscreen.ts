import { paint } from '../draw/canvas.ts';
import type { PngPainter, Scene } from '../draw/scene.ts';

export const paintOffscreen = (scene: Scene, density: number) =>
  paint((width, height) => new OffscreenCanvas(width, height), scene, density);

export const toPng: PngPainter = async (scene, density) =>
  new Uint8Array(await (await paintOffscreen(scene, density).convertToBlob()).arrayBuffer());
