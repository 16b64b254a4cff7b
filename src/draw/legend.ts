import { LETTER_WIDTH } from './labels.ts';
import type { Scene } from './scene.ts';

const LINE = 19;
const EDGE = 16;

/** A phrase of a legend, with a dot if it has a colour. */
export type Key = [text: string, color?: string];

/** The scene with a legend under it. Each paragraph starts a line, and wraps between its phrases. */
export function withLegend(scene: Scene, paragraphs: Key[][]): Scene {
  const keys: Pick<Scene, 'dots' | 'texts'> = { dots: [], texts: [] };
  let x = EDGE;
  let y = scene.height;
  for (const paragraph of paragraphs) {
    x = EDGE;
    y += LINE;
    for (const [text, color] of paragraph) {
      const width = LETTER_WIDTH * text.length + (color ? 28 : 14);
      if (x > EDGE && x + width > scene.width) {
        x = EDGE;
        y += LINE;
      }
      if (color) keys.dots.push({ x: x + 5, y: y - 4, radius: 5, color, opacity: 1 });
      keys.texts.push({ text, x: x + (color ? 14 : 0), y, strong: false, fromLeft: true });
      x += width;
    }
  }
  return { ...scene, footer: { height: y + EDGE - scene.height, ...keys } };
}
