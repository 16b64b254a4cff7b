import { largest, NONE, topOf } from '../../core/columns.ts';
import { hasEntry, rowOf } from '../../core/csr.ts';
import { type Label, placeLabels } from '../../draw/labels.ts';
import { type Theme, THEMES } from '../../draw/palette.ts';
import type { Dot, Scene } from '../../draw/scene.ts';
import type { Analysis } from '../analysis.ts';
import type { Coloring } from './coloring.ts';
import { LineBatches } from './lines.ts';
import type { Selection } from './selection.ts';

/** The frame, and how far it is zoomed and moved from showing everything. */
export interface Camera {
  width: number;
  height: number;
  zoom: number;
  x: number;
  y: number;
}

export interface Look {
  camera: Camera;
  theme: Theme;
  selected?: number;
  labels: boolean;
}

const MARGIN = 30;
/** The share of the frame that the scores may cover. */
const DOT_INK = 0.025;
const DIMMED = 0.16;
/** Labels are looked for among this many of the leading nodes in view. */
const LABEL_CANDIDATES = 150;
/** Arrowheads show only while there are few enough lines in view to tell them apart. */
const MOST_ARROWS = 2500;
const MOST_NEIGHBOURS = 20_000;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** Turns a selection of nodes, their scores and their colours into shapes. */
export class Picture {
  private readonly bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  private readonly highest: number;
  /** `areaOf` summed over the drawn nodes. */
  private readonly bulk: number;
  private readonly colors = new Map<number, string | undefined>([[NONE, undefined]]);

  constructor(
    private readonly analysis: Analysis,
    private readonly values: ArrayLike<number>,
    readonly coloring: Coloring,
    readonly selection: Selection,
    readonly kept: Uint8Array,
  ) {
    const { bounds } = this;
    const { x, y } = analysis.positions!;
    for (const node of selection.nodes) {
      bounds.left = Math.min(bounds.left, x[node]!);
      bounds.right = Math.max(bounds.right, x[node]!);
      bounds.top = Math.min(bounds.top, y[node]!);
      bounds.bottom = Math.max(bounds.bottom, y[node]!);
    }
    this.highest = values[selection.nodes[0] ?? 0] || 1;
    this.bulk = selection.nodes.reduce((total, node) => total + this.areaOf(node), 0);
  }

  /** Where nodes are in the frame, and how large. */
  project({ width, height, zoom, x: shiftX, y: shiftY }: Camera) {
    const { left, right, top, bottom } = this.bounds;
    const { x, y } = this.analysis.positions!;
    const fit = Math.min((width - 2 * MARGIN) / (right - left || 1), (height - 2 * MARGIN) / (bottom - top || 1));
    const room = Math.sqrt((width * height) / this.selection.nodes.length);
    const growth = Math.min(3, zoom ** 0.5);
    const least = clamp(room / 16, 0.6, 3);
    const most = Math.min(Math.min(width, height) / 32, Math.sqrt((DOT_INK * width * height) / (Math.PI * this.bulk)));
    return {
      x: (node: number) => shiftX + zoom * (width / 2 + fit * (x[node]! - (left + right) / 2)),
      y: (node: number) => shiftY + zoom * (height / 2 + fit * (y[node]! - (top + bottom) / 2)),
      radius: (node: number) => growth * Math.sqrt(least ** 2 + this.areaOf(node) * most ** 2),
    };
  }

  /** The node under a point, or the nearest within `reach` of it. */
  nodeAt(camera: Camera, pointX: number, pointY: number, reach: number): number | undefined {
    const { x, y, radius } = this.project(camera);
    let nearest = undefined as number | undefined;
    let gap = reach;
    for (const node of this.selection.nodes) {
      const distance = Math.sqrt((x(node) - pointX) ** 2 + (y(node) - pointY) ** 2) - radius(node);
      // The most central node lies on top.
      if (distance <= 0) return node;
      if (distance < gap) {
        nearest = node;
        gap = distance;
      }
    }
    return nearest;
  }

  scene({ camera, theme, selected: chosen, labels }: Look): Scene {
    const { width, height } = camera;
    const { background, ink, neutral } = THEMES[theme];
    const { x, y, radius } = this.project(camera);
    const selected = chosen !== undefined && this.kept[chosen] ? chosen : undefined;
    const inView = (node: number) =>
      Math.abs(x(node) - width / 2) < width / 2 + 40 && Math.abs(y(node) - height / 2) < height / 2 + 40;
    const near = selected === undefined ? [] : [selected, ...this.neighboursOf(selected)];
    const isNear = new Set(near);
    const rest = Array.from(this.selection.nodes).filter((node) => !isNear.has(node) && inView(node));
    const dot = (node: number, opacity: number): Dot => ({
      x: x(node),
      y: y(node),
      radius: radius(node) + (node === selected ? 2 : 0),
      color: this.colorOf(node) ?? neutral,
      opacity,
      ring: node === selected ? ink : undefined,
    });
    const label = (node: number): Label => ({
      otherY: y(node) + radius(node) + 12,
      text: this.nameOf(node),
      x: x(node),
      y: y(node) - radius(node) - 4,
      strong: node === selected,
    });
    const named = (selected === undefined ? rest : near.filter(inView)).slice(
      0,
      labels ? LABEL_CANDIDATES : +(selected !== undefined),
    );
    const few = rest.length + near.length <= LABEL_CANDIDATES;
    return {
      width,
      height,
      background,
      ink,
      ...this.lines(camera, neutral, near),
      dots: [
        ...rest.map((node) => dot(node, selected === undefined ? 1 : DIMMED)).reverse(),
        ...near.map((node) => dot(node, 1)).reverse(),
      ],
      texts: placeLabels(named.map(label), width, height, few ? LABEL_CANDIDATES : (width * height) / 26_000),
    };
  }

  /** A dot's area, as a share of the largest. It grows a little faster than the score, so that leaders stand out in a crowd. */
  private areaOf(node: number): number {
    const share = Math.min(1, this.values[node]! / this.highest);
    return share * Math.sqrt(share);
  }

  private nameOf(node: number): string {
    const { labels, nodes } = this.analysis.content;
    return labels[node] ?? nodes.ids[node]!;
  }

  colorOf(node: number): string | undefined {
    const category = this.coloring.categoryOf[node]!;
    if (!this.colors.has(category)) this.colors.set(category, this.coloring.category(category).color);
    return this.colors.get(category);
  }

  /** Most central first. */
  private neighboursOf(node: number): number[] {
    const kept = rowOf(this.analysis.graph.either, node).filter((other) => this.kept[other]);
    return topOf(this.values, MOST_NEIGHBOURS, kept);
  }

  /** Every line, faint, and over them those of the selected node, which is the first of `near`. */
  private lines(camera: Camera, neutral: string, [selected, ...neighbours]: number[]) {
    const { either, outgoing, directed } = this.analysis.graph;
    const { lines } = this.selection;
    const all = new LineBatches(camera, this.project(camera));
    const own = new LineBatches(camera, this.project(camera));
    const heaviest = either.weights && largest(either.weights);
    for (let at = 0; at < lines.length; at += 3) {
      const a = lines[at]!;
      const b = lines[at + 1]!;
      const isInside = this.coloring.categoryOf[a] === this.coloring.categoryOf[b];
      all.add(
        a,
        b,
        (isInside && this.colorOf(a)) || neutral,
        heaviest ? either.weights![lines[at + 2]!]! / heaviest : 0,
      );
    }
    for (const other of neighbours) own.add(selected!, other, this.colorOf(other) ?? neutral, 0);
    const pointsAt = (from: number, to: number) => hasEntry(outgoing, from, to);
    // When the selected node's neighbours are most of what is shown, the links among them are the point.
    const staysClear = selected === undefined || neighbours.length + 1 >= this.selection.nodes.length;
    const front = staysClear ? all : own;
    return {
      strokes: [...all.strokes(staysClear ? 1 : DIMMED * 1.5), ...own.strokes(1.4)],
      arrowheads: directed && front.count <= MOST_ARROWS ? front.arrowheads(pointsAt) : [],
    };
  }
}
