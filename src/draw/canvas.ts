import {
  DOT_RIM,
  FONT_FAMILY,
  FONT_SIZE,
  fullHeight,
  RIMMED_RADIUS,
  RING_WIDTH,
  type Scene,
  stripsOf,
  TEXT_RIM,
} from './scene.ts';

type Pen = OffscreenCanvasRenderingContext2D;

function paintLines(pen: Pen, { strokes, arrowheads }: Pick<Scene, 'strokes' | 'arrowheads'>): void {
  for (const { color, opacity, width, ends } of strokes) {
    Object.assign(pen, { strokeStyle: color, globalAlpha: opacity, lineWidth: width });
    // One path of all the lines would not darken where they cross, and is far slower to fill.
    for (let at = 0; at < ends.length; at += 4) {
      pen.beginPath();
      pen.moveTo(ends[at]!, ends[at + 1]!);
      pen.lineTo(ends[at + 2]!, ends[at + 3]!);
      pen.stroke();
    }
  }
  for (const { color, opacity, ends } of arrowheads) {
    Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
    for (let at = 0; at < ends.length; at += 6) {
      pen.beginPath();
      for (let corner = at; corner < at + 6; corner += 2) pen.lineTo(ends[corner]!, ends[corner + 1]!);
      pen.fill();
    }
  }
}

function paintDots(pen: Pen, { dots, background }: Scene): void {
  for (const { x, y, radius, color, opacity, ring } of dots) {
    pen.globalAlpha = opacity;
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    if (!ring && radius < RIMMED_RADIUS) continue;
    pen.strokeStyle = ring ?? background;
    pen.lineWidth = ring ? RING_WIDTH : DOT_RIM;
    pen.stroke();
  }
}

function paintTexts(pen: Pen, { texts, background, ink }: Scene): void {
  Object.assign(pen, {
    globalAlpha: 1,
    strokeStyle: background,
    fillStyle: ink,
    lineWidth: TEXT_RIM,
    lineJoin: 'round',
  });
  for (const { text, x, y, strong, fromLeft, size = FONT_SIZE } of texts) {
    pen.font = `${strong ? 700 : 500} ${size}px ${FONT_FAMILY}`;
    pen.textAlign = fromLeft ? 'left' : 'center';
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}

/** Paints a scene on a new canvas with `density` pixels to each of its units. */
export function paint<Canvas extends { getContext(kind: '2d', options: object): unknown }>(
  create: (width: number, height: number) => Canvas,
  scene: Scene,
  density: number,
): Canvas {
  const canvas = create(Math.round(scene.width * density), Math.round(fullHeight(scene) * density));
  const pen = canvas.getContext('2d', { alpha: false }) as Pen;
  pen.scale(density, density);
  pen.translate(0, scene.header?.height ?? 0);
  pen.fillStyle = scene.background;
  pen.fillRect(0, 0, scene.width + 1, scene.height + 1);
  paintLines(pen, scene);
  paintDots(pen, scene);
  paintLines(pen, { strokes: scene.pointers ?? [], arrowheads: [] });
  paintTexts(pen, scene);
  for (const { top, height, dots, texts } of stripsOf(scene)) {
    pen.fillStyle = scene.background;
    pen.fillRect(0, top, scene.width + 1, height + 1);
    paintDots(pen, { ...scene, dots });
    paintTexts(pen, { ...scene, texts });
  }
  return canvas;
}
