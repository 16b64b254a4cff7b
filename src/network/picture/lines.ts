import type { Strokes } from '../../draw/scene.ts';

interface Projection {
  x(node: number): number;
  y(node: number): number;
  radius(node: number): number;
}

interface Batch {
  color: string;
  /** From 0 for the lightest links to `WIDTHS` − 1. */
  heft: number;
  pairs: number[];
}

const WIDTHS = 4;
/** Lines are made so faint that, spread evenly, they would tint the frame this much. */
const INK = 0.16;
const ARROW_LENGTH = 7;

/** The lines of a picture that cross the frame, grouped by their look. */
export class LineBatches {
  count = 0;
  private length = 0;
  private readonly batches = new Map<string, Batch[]>();

  constructor(
    private readonly frame: { width: number; height: number },
    private readonly place: Projection,
  ) {}

  /** `weight` is from 0 to 1. */
  add(a: number, b: number, color: string, weight: number): void {
    const { width, height } = this.frame;
    const ax = this.place.x(a);
    const ay = this.place.y(a);
    const bx = this.place.x(b);
    const by = this.place.y(b);
    const across = Math.min(width, Math.max(ax, bx)) - Math.max(0, Math.min(ax, bx));
    const down = Math.min(height, Math.max(ay, by)) - Math.max(0, Math.min(ay, by));
    if (across < 0 || down < 0) return;
    if (!this.batches.has(color)) this.batches.set(color, []);
    const heft = Math.min(WIDTHS - 1, Math.floor(WIDTHS * Math.sqrt(weight)));
    (this.batches.get(color)![heft] ??= { color, heft, pairs: [] }).pairs.push(a, b);
    this.length += Math.sqrt(across ** 2 + down ** 2);
    this.count++;
  }

  strokes(emphasis: number): Strokes[] {
    const { x, y } = this.place;
    const opacity = this.opacity * emphasis;
    // Lines wider than a pixel take many times longer to paint, so a crowd of them shows weight by shade.
    const isCrowded = this.count > 5000;
    return this.all.map(({ color, heft, pairs }) => {
      const ends: number[] = [];
      for (const node of pairs) ends.push(x(node), y(node));
      return isCrowded
        ? { color, opacity: Math.min(1, 2 * opacity * (1 + heft / 2)), width: 0.5, ends }
        : { color, opacity: Math.min(1, opacity), width: 1 + heft, ends };
    });
  }

  /** A head at each end of a line that a link points at. */
  arrowheads(pointsAt: (from: number, to: number) => boolean): Strokes[] {
    const { x, y, radius } = this.place;
    return this.all.map(({ color, heft, pairs }) => {
      const size = ARROW_LENGTH + 2 * heft;
      const ends = pairs.flatMap((to, at) => {
        const from = pairs[at ^ 1]!;
        const distance = Math.hypot(x(to) - x(from), y(to) - y(from));
        if (!pointsAt(from, to) || distance < radius(to) + radius(from) + size) return [];
        const alongX = (x(to) - x(from)) / distance;
        const alongY = (y(to) - y(from)) / distance;
        const corner = (back: number, aside: number) => [
          x(to) - alongX * (radius(to) + back) - alongY * aside,
          y(to) - alongY * (radius(to) + back) + alongX * aside,
        ];
        return [...corner(0, 0), ...corner(size, size / 2.6), ...corner(size, -size / 2.6)];
      });
      return { color, opacity: Math.min(1, 1.5 * this.opacity), width: 0, ends };
    });
  }

  private get opacity(): number {
    return Math.min(0.5, Math.max(0.025, (INK * this.frame.width * this.frame.height) / this.length));
  }

  private get all(): Batch[] {
    return [...this.batches.values()].flat();
  }
}
