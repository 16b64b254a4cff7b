import type { Positions } from '../../algorithms/graph/forces.ts';
import { largest, topOf } from '../../core/columns.ts';
import { hasEntry, rowOf } from '../../core/csr.ts';
import { type Box, placeCallouts } from '../../draw/callouts.ts';
import { type Theme, THEMES } from '../../draw/palette.ts';
import type { Dot, Scene } from '../../draw/scene.ts';
import type { Analysis } from '../analysis.ts';
import { nodeName } from '../names.ts';
import type { Coloring } from './coloring.ts';
import { LineBatches } from './lines.ts';
import { boundsOf, type Camera, clearArea, fit } from './projection.ts';
import type { Selection } from './selection.ts';

/** What changes from moment to moment, and is not saved. Nodes are given by id. */
export interface Look {
  camera: Camera;
  theme: Theme;
  selected?: string;
  /** A node that is being dragged, which the page draws itself. */
  lifted?: string;
  /** The period whose links alone are shown, as a condition writes it. */
  period?: string;
}

export interface PictureParts {
  analysis: Analysis;
  positions: Positions;
  values: ArrayLike<number>;
  coloring: Coloring;
  selection: Selection;
  /** Nodes that are ringed, and that the scale of sizes takes no notice of. */
  starts: number[];
  dotScale: number;
  labelScale: number;
  /** A picture of more nodes, which shows faintly behind this one and fixes its frame. */
  backdrop?: Picture;
}

/** The share of the frame that the scores may cover. */
const DOT_INK = 0.025;
const DIMMED = 0.16;
/** With no more nodes than this, all may have a label. */
const FEW_NODES = 150;
const AREA_PER_LABEL = 21_000;
/** Arrowheads show only while there are few enough lines in view to tell them apart. */
const MOST_ARROWS = 2500;
const MOST_NEIGHBOURS = 20_000;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** Turns a selection of nodes, their scores and their colours into shapes. */
export class Picture {
  readonly bounds: Box;
  private readonly highest: number;
  /** `areaOf` summed over the drawn nodes. */
  private readonly bulk: number;

  constructor(readonly parts: PictureParts) {
    const { positions, values, selection, starts, backdrop } = parts;
    this.bounds = backdrop?.bounds ?? boundsOf(positions, selection.nodes);
    this.highest = values[selection.nodes.find((node) => !starts.includes(node)) ?? 0] || 1;
    this.bulk = selection.nodes.reduce((total, node) => total + this.areaOf(node), 0);
  }

  /** Where nodes are in the frame, and how large. */
  project(camera: Camera) {
    const { positions, selection, dotScale, backdrop } = this.parts;
    const { scale, x, y } = fit(this.bounds, camera);
    const { left, top, right, bottom } = clearArea(camera);
    const area = (right - left) * (bottom - top);
    const growth = dotScale * Math.min(3, camera.zoom ** 0.5);
    const least = clamp(Math.sqrt(area / (backdrop?.parts.selection ?? selection).nodes.length) / 16, 0.6, 3);
    const most = Math.min(
      Math.min(right - left, bottom - top) / 36,
      Math.sqrt((DOT_INK * area) / (Math.PI * this.bulk)),
    );
    return {
      x: (node: number) => x + scale * positions.x[node]!,
      y: (node: number) => y + scale * positions.y[node]!,
      radius: (node: number) => growth * Math.sqrt(least ** 2 + this.areaOf(node) * most ** 2),
    };
  }

  /** The node under a point, or the nearest within `reach` of it. */
  nodeAt(camera: Camera, pointX: number, pointY: number, reach: number): number | undefined {
    const { x, y, radius } = this.project(camera);
    let nearest = undefined as number | undefined;
    let gap = reach;
    for (const node of this.parts.selection.nodes) {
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

  /** A path stands out if there is one, and otherwise the selected node with its neighbours. */
  scene(look: Look, path: number[] = []): Scene {
    const { analysis, selection, starts, labelScale } = this.parts;
    const { camera, theme } = look;
    const { width, height } = camera;
    const { background, ink, neutral } = THEMES[theme];
    const { x, y, radius } = this.project(camera);
    const selected = analysis.content.nodes.indexOf(look.selected ?? '');
    const lifted = analysis.content.nodes.indexOf(look.lifted ?? '');
    const isShown = (node: number) =>
      node !== lifted &&
      Math.abs(x(node) - width / 2) < width / 2 + 40 &&
      Math.abs(y(node) - height / 2) < height / 2 + 40;
    const near = path.length > 0 || selected < 0 ? path : [selected, ...this.neighboursOf(selected)];
    const marked = new Set([selected, ...starts, ...path]);
    const isNear = new Set(near);
    const dot = (node: number, opacity: number): Dot => ({
      x: x(node),
      y: y(node),
      radius: radius(node) + (marked.has(node) ? 2 : 0),
      color: this.colorOf(node) ?? neutral,
      opacity,
      ring: marked.has(node) ? ink : undefined,
    });
    const rest = Array.from(selection.nodes).filter((node) => !isNear.has(node) && isShown(node));
    const front = near.length > 0 ? near.filter(isShown) : rest;
    const dimmed = near.length > 0 ? rest.map((node) => dot(node, DIMMED)) : [];
    const dots = front.map((node) => dot(node, 1));
    const area = clearArea(camera);
    const isFew = front.length <= FEW_NODES && labelScale >= 1;
    const usual = isFew ? front.length : Math.ceil((labelScale * width * height) / AREA_PER_LABEL);
    // Only the leaders are tried. Otherwise a crowd's labels would go to the minor nodes at its edge, where there is room.
    const named = front
      .map((node, at) => ({ node, dot: dots[at]!, strong: marked.has(node) }))
      .filter(({ strong }, at) => strong || at < usual)
      .map((own) => ({ ...own, text: nodeName(analysis.content, own.node) }));
    const { texts, lines } = placeCallouts(named, dots, area);
    const links =
      path.length > 0
        ? path.slice(1).map((node, at) => [path[at]!, node])
        : near.slice(1).map((node) => [selected, node]);
    return {
      width,
      height,
      background,
      ink,
      ...this.lines(look, links, { lifted, isPath: path.length > 0, isDimmed: dimmed.length > 0 }),
      dots: [...(this.parts.backdrop?.ghosts(look) ?? []), ...dimmed.reverse(), ...dots.toReversed()],
      pointers: [{ color: ink, opacity: 0.75, width: 0.8, ends: lines }],
      texts,
    };
  }

  colorOf(node: number): string | undefined {
    const { colors, categoryOf } = this.parts.coloring;
    return colors[categoryOf[node]!];
  }

  /** Most central first. */
  neighboursOf(node: number): number[] {
    return topOf(this.parts.values, MOST_NEIGHBOURS, rowOf(this.parts.analysis.graph.either, node));
  }

  /** Its nodes as faint specks. */
  ghosts({ camera, theme }: Look): Dot[] {
    const { x, y } = this.project(camera);
    const radius = this.parts.selection.nodes.length > 2000 ? 0.6 : 2;
    const color = THEMES[theme].neutral;
    return Array.from(this.parts.selection.nodes, (node) => ({ x: x(node), y: y(node), radius, color, opacity: 0.4 }));
  }

  /** A dot's area, as a share of the largest. It grows a little faster than the score, so that leaders stand out in a crowd. */
  private areaOf(node: number): number {
    const share = Math.min(1, this.parts.values[node]! / this.highest);
    return share * Math.sqrt(share);
  }

  /** Every line, faint, and over them the `links` that stand out. */
  private lines(
    { camera, theme }: Look,
    links: number[][],
    how: { lifted: number; isPath: boolean; isDimmed: boolean },
  ) {
    const { analysis, selection, coloring } = this.parts;
    const { either, outgoing, directed } = analysis.graph;
    const { neutral, ink } = THEMES[theme];
    const { lines } = selection;
    const all = new LineBatches(camera, this.project(camera));
    const own = new LineBatches(camera, this.project(camera));
    const heaviest = either.weights && largest(either.weights);
    for (let at = 0; at < lines.length; at += 3) {
      const a = lines[at]!;
      const b = lines[at + 1]!;
      if (a === how.lifted || b === how.lifted) continue;
      const isInside = coloring.categoryOf[a] === coloring.categoryOf[b];
      const weight = heaviest ? either.weights![lines[at + 2]!]! / heaviest : 0;
      all.add(a, b, (isInside && this.colorOf(a)) || neutral, weight);
    }
    for (const [a, b] of links.filter((ends) => !ends.includes(how.lifted)))
      own.add(a!, b!, how.isPath ? ink : (this.colorOf(b!) ?? neutral), how.isPath ? 0.1 : 0);
    const pointsAt = (from: number, to: number) => hasEntry(outgoing, from, to);
    const front = how.isDimmed ? own : all;
    return {
      strokes: [...all.strokes(how.isDimmed ? DIMMED * 1.5 : 1), ...own.strokes(how.isPath ? 2 : 1.4)],
      arrowheads: directed && front.count <= MOST_ARROWS ? front.arrowheads(pointsAt) : [],
    };
  }
}
