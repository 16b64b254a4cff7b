import { edgesOf } from '../../core/graph.ts';
import { capitalize, formatCount, plural } from '../../core/text.ts';
import { shorten } from '../../draw/labels.ts';
import { type Key, withLegend, withTitle, wrap } from '../../draw/legend.ts';
import { THEMES } from '../../draw/palette.ts';
import type { Scene } from '../../draw/scene.ts';
import { Explorer } from '../explorer.ts';
import { scoreTitle } from '../measures/measure.ts';
import { nodeName } from '../names.ts';
import type { View } from '../view.ts';
import { legendOf } from './coloring.ts';
import type { Look, Picture } from './picture.ts';
import type { Camera } from './projection.ts';

/** What a figure says of itself. */
export interface Words {
  title: string;
  subtitle: string;
  /** Its method, and its filter. */
  notes: (string | undefined)[];
}

/** On a page's width, its labels are about six points high. */
const PRINT_WIDTH = 900;
const LONGEST_NAME = 40;

/** A frame that shows the whole network, in about its own shape. */
export function printCamera({ bounds: { left, top, right, bottom } }: Picture): Camera {
  const shape = Math.min(1, Math.max(0.5, (bottom - top) / (right - left) || 0));
  return { width: PRINT_WIDTH, height: Math.round(PRINT_WIDTH * shape), zoom: 1, x: 0, y: 0 };
}

/** The picture on a light ground, between its title and its legend, so that it can stand alone in a paper. */
export function figure(picture: Picture, look: Partial<Look>, path: number[], words: Words): Scene {
  const camera = look.camera && look.camera.zoom > 1 ? { ...look.camera, inset: undefined } : printCamera(picture);
  const scene = picture.scene({ ...look, camera, theme: 'light' }, path);
  const { title, entries, grey } = legendOf(picture.parts.coloring);
  const keys = [...entries, ...(grey ? [{ ...grey, color: THEMES.light.neutral }] : [])];
  const colors: Key[] = [
    [`${shorten(title, LONGEST_NAME)}:`],
    ...keys.map(({ name, size, color }, at): Key => {
      return [`${shorten(name, LONGEST_NAME)} (${at === 0 ? plural(size, 'node') : formatCount(size)})`, color];
    }),
  ];
  const notes = [picture.parts.selection.caption, ...words.notes].flatMap((note) => (note ? wrap(note, scene) : []));
  return withTitle(withLegend(scene, [colors, ...notes.map((line): Key[] => [[line]])]), words.title, words.subtitle);
}

interface Setting {
  filter?: string;
  period?: string;
  route?: { nodes: number[] };
  /** The nodes of the network that the picture is a part of. */
  whole: number;
}

/** The user's title or else the finding, the counts of what is shown, and how it came about. */
export function wordsOf(explorer: Explorer, view: View, { filter, period, route, whole }: Setting): Words {
  const { content, plan, graph } = explorer.analysis;
  const score = explorer.scoreOf(view);
  const nameOf = (node: number) => shorten(nodeName(content, node), LONGEST_NAME);
  const [leader] = explorer.leaders(view, 1);
  const starts = explorer.startsOf(view).map(nameOf);
  const finding = route
    ? `The shortest path from ${nameOf(route.nodes[0]!)} to ${nameOf(route.nodes.at(-1)!)} has ${plural(route.nodes.length - 1, 'link')}`
    : leader && `${shorten(leader.label ?? leader.id, LONGEST_NAME)} leads by ${scoreTitle(score)}`;
  const nodes = graph.nodes < whole ? `${formatCount(graph.nodes)} of ${plural(whole, 'node')}` : plural(whole, 'node');
  const method = [
    `Size: ${scoreTitle(score)}${starts.length > 0 ? ` from ${starts.join(', ')}` : ''}${period ? ', computed for the period' : ''}.`,
    !view.color && `Communities by the ${capitalize(plan.settings.method)} method.`,
    explorer.analysis.keepsPositions
      ? 'Positions are those of the file.'
      : 'Force layout, with weaker links between communities.',
    view.pins?.length && `${plural(view.pins.length, 'node')} placed by hand.`,
  ];
  return {
    title: view.title || finding || 'No node passes the filter',
    subtitle: `${nodes} and ${plural(edgesOf(content.graph), graph.directed ? 'directed link' : 'link')}${period ? `, ${period}` : ''}`,
    notes: [method.filter(Boolean).join(' '), filter],
  };
}
