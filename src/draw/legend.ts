import { textWidth } from './labels.ts';
import { FONT_SIZE, type Scene } from './scene.ts';

const LINE = 19;
const EDGE = 16;
const TITLE_SIZE = 18;
const SUBTITLE_SIZE = 12;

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
      const width = textWidth(text) + (color ? 28 : 14);
      if (x > EDGE && x + width > scene.width + 14 - EDGE) {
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

/** A text in lines that fit a scene's width. */
export function wrap(text: string, { width }: Scene, size = FONT_SIZE): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && (textWidth(longer) * size) / FONT_SIZE <= width - 2 * EDGE)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** The scene with a title and a subtitle over it. */
export function withTitle(scene: Scene, title: string, subtitle: string): Scene {
  const lines = [
    // Bold letters are wider.
    ...wrap(title, scene, 1.15 * TITLE_SIZE).map((text) => ({ text, size: TITLE_SIZE, strong: true })),
    ...wrap(subtitle, scene, SUBTITLE_SIZE).map((text) => ({ text, size: SUBTITLE_SIZE, strong: false })),
  ];
  const height = lines.reduce((total, { size }) => total + 1.5 * size, EDGE);
  let y = EDGE / 2 - height;
  const texts = lines.map((line) => ({ ...line, x: EDGE, y: (y += 1.5 * line.size), fromLeft: true }));
  return { ...scene, header: { height, dots: [], texts } };
}
