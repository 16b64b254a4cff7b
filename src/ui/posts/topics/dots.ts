// The map's dots: their colours, where the topics' names go, and painting and picking them.
import { rgb } from 'd3-color';
import { NONE, passing } from '../../../core/columns.ts';
import { rowOf, toPattern } from '../../../core/csr.ts';

export type Point = [x: number, y: number];

/** A place on the map is drawn at `offset + scale · place`. */
export interface Projection {
  scale: Point;
  offset: Point;
}

export interface Dots {
  /** x and y for each post. */
  places: Float32Array;
  /** A place in `colors`. Any larger number stands for the last. */
  colorOf: Uint32Array;
  colors: string[];
  isSelected?: Uint8Array;
}

const MARGIN = 24;
/** Directions on the map mean nothing, so it may be stretched this much to fill its box. */
const MOST_STRETCH = 1.8;
const SELECTED_ALPHA = 215;
const OTHER_ALPHA = 36;

export function boundsOf(places: Float32Array): Point {
  const far: Point = [0, 0];
  for (let at = 0; at < places.length; at++) far[at & 1] = Math.max(far[at & 1]!, places[at]!);
  return far;
}

/** Fits the map into a box, and then zooms it. */
export function fit(
  [across, down]: Point,
  { width, height }: { width: number; height: number },
  { k, x, y } = { k: 1, x: 0, y: 0 },
): Projection {
  const [wide, high] = [(width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down];
  const scale: Point = [k * Math.min(wide, MOST_STRETCH * high), k * Math.min(high, MOST_STRETCH * wide)];
  return { scale, offset: [x + (k * width - scale[0] * across) / 2, y + (k * height - scale[1] * down) / 2] };
}

export const project = ({ scale, offset }: Projection, x: number, y: number): Point => [
  offset[0] + scale[0] * x,
  offset[1] + scale[1] * y,
];

/** Writes pixels itself, since a canvas takes a tenth of a second to fill 100,000 circles. Selected posts lie on top. */
export function paint(
  image: ImageData,
  { places, colorOf, colors, isSelected }: Dots,
  { scale, offset }: Projection,
  radius: number,
): void {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const inks = Uint32Array.from(colors, (color) => {
    const { r, g, b } = rgb(color);
    return r | (g << 8) | (b << 16);
  });
  const reach = Math.ceil(radius);
  const steps: number[] = [];
  for (let down = -reach; down <= reach; down++)
    for (let across = -reach; across <= reach; across++)
      if (Math.hypot(across, down) <= radius) steps.push(down * width + across);
  const disc = Int32Array.from(steps);
  const [left, top] = offset;
  for (const layer of isSelected ? [0, 1] : [1]) {
    for (let post = 0; post < colorOf.length; post++) {
      if (isSelected && isSelected[post] !== layer) continue;
      const x = Math.round(left + scale[0] * places[2 * post]!);
      const y = Math.round(top + scale[1] * places[2 * post + 1]!);
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      const last = inks.length - 1;
      const ink = layer
        ? inks[Math.min(last, colorOf[post]!)]! | (SELECTED_ALPHA << 24)
        : inks[last]! | (OTHER_ALPHA << 24);
      for (let at = 0, centre = y * width + x; at < disc.length; at++) pixels[centre + disc[at]!] = ink;
    }
  }
}

/** The selected post nearest to a point, if one is within `reach` of it. */
export function nearest({ places, isSelected }: Dots, { scale, offset }: Projection, [x, y]: Point, reach: number) {
  let best: number | undefined;
  for (let post = 0, least = reach ** 2; 2 * post < places.length; post++) {
    const distance =
      (offset[0] + scale[0] * places[2 * post]! - x) ** 2 + (offset[1] + scale[1] * places[2 * post + 1]! - y) ** 2;
    if (distance >= least || isSelected?.[post] === 0) continue;
    least = distance;
    best = post;
  }
  return best;
}

/** The posts inside a polygon, by the even-odd rule. */
export function enclosed(places: Float32Array, projection: Projection, corners: Point[]): Uint32Array {
  return passing(places.length / 2, (post) => {
    const [x, y] = project(projection, places[2 * post]!, places[2 * post + 1]!);
    let isInside = false;
    for (let at = 0, from = corners.at(-1)!; at < corners.length; from = corners[at++]!) {
      const to = corners[at]!;
      if (from[1] > y !== to[1] > y && x < from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]))
        isInside = !isInside;
    }
    return isInside;
  });
}

/** The median place of each topic's selected posts, with the largest topic first. */
export function centresOf(places: Float32Array, topicOf: Uint32Array, topics: number, isSelected?: Uint8Array) {
  const posts = passing(topicOf.length, (post) => topicOf[post] !== NONE && isSelected?.[post] !== 0);
  const members = toPattern(
    topics,
    posts.map((post) => topicOf[post]!),
    posts,
  );
  return Array.from({ length: topics }, (_, topic) => {
    const own = rowOf(members, topic);
    const median = (axis: number) =>
      Float32Array.from(own, (post) => places[2 * post + axis]!).sort()[own.length >> 1]!;
    return { topic, posts: own.length, x: median(0), y: median(1) };
  })
    .filter((centre) => centre.posts > 0)
    .sort((a, b) => b.posts - a.posts);
}
