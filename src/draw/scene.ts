/** Lines of one look. `ends` holds x1, y1, x2, y2 for each. */
export interface Strokes {
  color: string;
  opacity: number;
  width: number;
  ends: number[];
}

export interface Dot {
  x: number;
  y: number;
  radius: number;
  color: string;
  opacity: number;
  /** The colour of a ring that marks it out. */
  ring?: string;
}

export interface Text {
  text: string;
  x: number;
  y: number;
  strong: boolean;
  /** Whether `x` is its left end, and not its middle. */
  fromLeft?: boolean;
  /** In place of `FONT_SIZE`. */
  size?: number;
}

/** A band beside the frame, in the frame's coordinates. It covers whatever hangs over the frame's edge. */
export interface Strip {
  height: number;
  dots: Dot[];
  texts: Text[];
}

/** A picture as plain shapes, from back to front, so that the screen, PNG and SVG all show the same. */
export interface Scene {
  width: number;
  height: number;
  background: string;
  ink: string;
  strokes: Strokes[];
  /** Filled triangles: x and y of three corners for each. */
  arrowheads: Strokes[];
  dots: Dot[];
  texts: Text[];
  /** Lines over the dots, from labels to what they name. */
  pointers?: Strokes[];
  /** Above the frame for a title, and below it for a legend. */
  header?: Strip;
  footer?: Strip;
}

/** Paints a scene as PNG. Browsers and Node have different canvases. */
export type PngPainter = (scene: Scene, density: number) => Promise<Uint8Array<ArrayBuffer>>;
/** Pixels across a PNG: 300 to the inch on a page's width. */
export const PNG_WIDTH = 2400;

export const fullHeight = ({ height, header, footer }: Scene) => (header?.height ?? 0) + height + (footer?.height ?? 0);

/** Each strip, with its upper edge. */
export const stripsOf = ({ height, header, footer }: Scene) => [
  ...(header ? [{ ...header, top: -header.height }] : []),
  ...(footer ? [{ ...footer, top: height }] : []),
];

export const FONT_FAMILY = 'Inter, "Segoe UI", Helvetica, Arial, "DejaVu Sans", sans-serif';
export const FONT_SIZE = 11.5;
/** Text has a rim of the background colour, so that it reads over anything. */
export const TEXT_RIM = 3;
export const RING_WIDTH = 2.5;
/** A dot this large gets a rim, which sets it off from those behind it. */
export const RIMMED_RADIUS = 2.5;
export const DOT_RIM = 0.8;
