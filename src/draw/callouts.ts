import { shorten, textWidth } from './labels.ts';
import type { Dot, Text } from './scene.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A dot that is to be named. */
export interface Named {
  dot: Dot;
  text: string;
  strong: boolean;
}

const HALF_HEIGHT = 6.5;
/** From the middle of a line of text down to its baseline. */
const BASELINE = 4;
/** The gaps that are tried between a dot and its label. Past the first, a line joins them. */
const GAPS = [2, 14, 28, 46, 70, 100];
/** So many of the first labels may stand off from their dots. */
const LEADING = 20;
/** Above, below, right and left, and then between those. */
const DIRECTIONS = [12, 4, 0, 8, 14, 10, 2, 6, 13, 11, 3, 5, 15, 9, 1, 7].map((sixteenth) => (sixteenth * Math.PI) / 8);
/** No label covers a dot this large. In a crowd, smaller ones lie everywhere, and as few as can be are covered. */
const SOLID_RADIUS = 2.6;
const CELL = 16;

const overlap = (a: Box, b: Box) =>
  a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom && b.top < a.bottom;

function touches({ left, top, right, bottom }: Box, { x, y, radius }: Dot): boolean {
  return Math.max(left - x, 0, x - right) ** 2 + Math.max(top - y, 0, y - bottom) ** 2 < radius ** 2;
}

/** Dots by the squares of a grid that they reach into. */
class DotGrid {
  private readonly cells = new Map<number, Dot[]>();

  constructor(dots: Dot[]) {
    for (const dot of dots) {
      const { x, y, radius } = dot;
      for (const key of this.keysOf({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }))
        if (!this.cells.get(key)?.push(dot)) this.cells.set(key, [dot]);
    }
  }

  /** How much of the dots a box would hide. It is infinite if one of them is solid. */
  hiddenBy(box: Box): number {
    let hidden = 0;
    for (const key of this.keysOf(box)) {
      for (const dot of this.cells.get(key) ?? [])
        if (touches(box, dot) && (hidden += dot.radius < SOLID_RADIUS ? dot.radius ** 2 : Infinity) === Infinity)
          return hidden;
    }
    return hidden;
  }

  private keysOf({ left, top, right, bottom }: Box): number[] {
    const keys: number[] = [];
    for (let column = Math.floor(left / CELL); column <= right / CELL; column++)
      for (let row = Math.floor(top / CELL); row <= bottom / CELL; row++) keys.push(4096 * column + row);
    return keys;
  }
}

/** A label's place at a gap from its dot, and the line from the dot's rim to the label's nearest point. */
function spotAt({ x, y, radius }: Dot, halfWidth: number, gap: number, angle: number) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const line = [x + radius * cos, y + radius * sin, x + (radius + gap) * cos, y + (radius + gap) * sin];
  const middleX = line[2]! + halfWidth * Math.max(-1, Math.min(1, 2 * cos));
  const middleY = line[3]! + HALF_HEIGHT * Math.max(-1, Math.min(1, 2 * sin));
  const box = {
    left: middleX - halfWidth,
    top: middleY - HALF_HEIGHT,
    right: middleX + halfWidth,
    bottom: middleY + HALF_HEIGHT,
  };
  return { box, line, x: middleX, y: middleY + BASELINE };
}

/** Boxes along a line, so that no label is put on it. */
function boxesAlong([fromX, fromY, toX, toY]: number[]): Box[] {
  const steps = Math.floor(Math.hypot(toX! - fromX!, toY! - fromY!) / 6);
  return Array.from({ length: steps }, (_, step) => {
    const x = fromX! + ((toX! - fromX!) * step) / steps;
    const y = fromY! + ((toY! - fromY!) * step) / steps;
    return { left: x + 3, top: y, right: x - 3, bottom: y };
  });
}

/** Names dots in order of importance, each at the nearest place that is clear of the dots and of the labels so far. */
export function placeCallouts(wanted: Named[], dots: Dot[], frame: Box) {
  const grid = new DotGrid(dots);
  const taken: Box[] = [];
  const labelled: Box[] = [];
  const texts: Text[] = [];
  const lines: number[] = [];
  const isInside = ({ left, top, right, bottom }: Box) =>
    left >= frame.left && top >= frame.top && right <= frame.right && bottom <= frame.bottom;
  for (const [rank, { dot, text: whole, strong }] of wanted.entries()) {
    const text = shorten(whole);
    const halfWidth = (textWidth(text) * (strong ? 1.1 : 1)) / 2;
    for (const gap of rank < LEADING ? GAPS : GAPS.slice(0, 1)) {
      const isBeside = gap === GAPS[0];
      const free = DIRECTIONS.slice(0, isBeside ? 8 : undefined)
        .map((angle) => spotAt(dot, halfWidth, gap, angle))
        .filter(({ box }) => isInside(box) && !taken.some((other) => overlap(box, other)))
        .filter(({ line }) => !boxesAlong(line).some((step) => labelled.some((other) => overlap(step, other))))
        .map((spot) => ({ ...spot, hidden: grid.hiddenBy(spot.box) }));
      const [best] = free.filter(({ hidden }) => hidden < Infinity).sort((a, b) => a.hidden - b.hidden);
      if (!best) continue;
      texts.push({ text, x: best.x, y: best.y, strong });
      labelled.push(best.box);
      taken.push(best.box, ...boxesAlong(best.line));
      if (!isBeside) lines.push(...best.line);
      break;
    }
  }
  return { texts, lines };
}
