import { escapeXml } from '../core/text.ts';
import {
  DOT_RIM,
  FONT_FAMILY,
  FONT_SIZE,
  fullHeight,
  RIMMED_RADIUS,
  RING_WIDTH,
  type Scene,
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

function* marks({ background, ink, dots, texts }: Scene): Generator<string> {
  for (const { x, y, radius, color, opacity, ring } of dots) {
    const rim =
      ring || radius >= RIMMED_RADIUS
        ? ` stroke="${ring ?? background}" stroke-width="${ring ? RING_WIDTH : DOT_RIM}"`
        : '';
    yield `<circle cx="${short(x)}" cy="${short(y)}" r="${short(radius)}" fill="${color}"${opacity < 1 ? ` opacity="${opacity}"` : ''}${rim}/>`;
  }
  yield `<g font-family="${escapeXml(FONT_FAMILY)}" font-size="${FONT_SIZE}" font-weight="500" fill="${ink}" stroke="${background}" stroke-width="${TEXT_RIM}" stroke-linejoin="round" paint-order="stroke">`;
  for (const { text, x, y, strong, fromLeft } of texts) {
    const style = `${fromLeft ? '' : ' text-anchor="middle"'}${strong ? ' font-weight="700"' : ''}`;
    yield `<text x="${short(x)}" y="${short(y)}"${style}>${escapeXml(text)}</text>`;
  }
  yield '</g>';
}

/** A scene as the lines of an SVG file. */
export function* svgLines(scene: Scene): Generator<string> {
  const { width, background, strokes, arrowheads, footer } = scene;
  const height = fullHeight(scene);
  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`;
  yield `<rect width="${width}" height="${height}" fill="${background}"/>`;
  for (const { color, opacity, width, ends } of strokes) {
    yield* paths(
      `fill="none" stroke="${color}" stroke-opacity="${opacity.toPrecision(2)}" stroke-width="${short(width)}"`,
      ends,
      4,
    );
  }
  for (const { color, opacity, ends } of arrowheads)
    yield* paths(`fill="${color}" fill-opacity="${short(opacity)}"`, ends, 6);
  yield* marks(scene);
  if (footer) {
    yield `<rect y="${scene.height}" width="${width}" height="${footer.height}" fill="${background}"/>`;
    yield* marks({ ...scene, ...footer });
  }
  yield '</svg>';
}
