import { escapeXml } from '../core/text.ts';
import {
  DOT_RIM,
  FONT_FAMILY,
  FONT_SIZE,
  fullHeight,
  RIMMED_RADIUS,
  RING_WIDTH,
  type Scene,
  stripsOf,
  type Strokes,
  TEXT_RIM,
} from './scene.ts';

const short = (value: number) => Math.round(100 * value) / 100;

function* paths(style: string, ends: number[], each: number): Generator<string> {
  yield `<g ${style}>`;
  for (let at = 0; at < ends.length; at += each)
    yield `<path d="M${ends
      .slice(at, at + each)
      .map(short)
      .join(' ')}"/>`;
  yield '</g>';
}

function* lines(strokes: Strokes[]): Generator<string> {
  for (const { color, opacity, width, ends } of strokes) {
    const style = `fill="none" stroke="${color}" stroke-opacity="${opacity.toPrecision(2)}" stroke-width="${short(width)}"`;
    yield* paths(style, ends, 4);
  }
}

function* marks({ background, ink, dots, pointers = [], texts }: Scene): Generator<string> {
  for (const { x, y, radius, color, opacity, ring } of dots) {
    const rim =
      ring || radius >= RIMMED_RADIUS
        ? ` stroke="${ring ?? background}" stroke-width="${ring ? RING_WIDTH : DOT_RIM}"`
        : '';
    yield `<circle cx="${short(x)}" cy="${short(y)}" r="${short(radius)}" fill="${color}"${opacity < 1 ? ` opacity="${opacity}"` : ''}${rim}/>`;
  }
  yield* lines(pointers);
  yield `<g font-family="${escapeXml(FONT_FAMILY)}" font-size="${FONT_SIZE}" font-weight="500" fill="${ink}" stroke="${background}" stroke-width="${TEXT_RIM}" stroke-linejoin="round" paint-order="stroke">`;
  for (const { text, x, y, strong, fromLeft, size } of texts) {
    const style = `${fromLeft ? '' : ' text-anchor="middle"'}${strong ? ' font-weight="700"' : ''}${size ? ` font-size="${size}"` : ''}`;
    yield `<text x="${short(x)}" y="${short(y)}"${style}>${escapeXml(text)}</text>`;
  }
  yield '</g>';
}

/** A scene as the lines of an SVG file. */
export function* svgLines(scene: Scene): Generator<string> {
  const { width, background, strokes, arrowheads, header } = scene;
  const top = header ? -header.height : 0;
  const height = fullHeight(scene);
  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 ${top} ${width} ${height}">`;
  yield `<rect y="${top}" width="${width}" height="${height}" fill="${background}"/>`;
  yield* lines(strokes);
  for (const { color, opacity, ends } of arrowheads)
    yield* paths(`fill="${color}" fill-opacity="${short(opacity)}"`, ends, 6);
  yield* marks(scene);
  for (const { dots, texts, ...strip } of stripsOf(scene)) {
    yield `<rect y="${strip.top}" width="${width}" height="${strip.height}" fill="${background}"/>`;
    yield* marks({ ...scene, dots, texts, pointers: [] });
  }
  yield '</svg>';
}
