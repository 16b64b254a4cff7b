// What the page asks in order to hover, select and drag.
import type { Explorer } from '../../network/explorer.ts';
import { type Camera, fit } from '../../network/picture/projection.ts';
import type { NetworkChoices } from '../../projects/workspaces/network.ts';

/** How far outside a dot a pointer still means it, in pixels. */
const POINTER_REACH = 6;
/** The least dot that a press takes hold of. On any other it pans the picture. */
const HELD_RADIUS = 2.5;
/** The links that follow a node while it is dragged. */
const DRAGGED_LINKS = 300;

export function nodeUnder(
  explorer: Explorer,
  { view = {}, hidesLabels }: NetworkChoices,
  camera: Camera,
  x: number,
  y: number,
) {
  const picture = explorer.picture(view, hidesLabels);
  const node = picture.nodeAt(camera, x, y, POINTER_REACH);
  if (node === undefined) return undefined;
  const isHeld = picture.project(camera).radius(node) >= HELD_RADIUS && picture.nodeAt(camera, x, y, 1) === node;
  return { ...explorer.row(node, view), isHeld };
}

/** Where a node and its leading neighbours are in the frame, and how the layout lies in it. */
export function placeOfNode(
  explorer: Explorer,
  { view = {}, hidesLabels }: NetworkChoices,
  camera: Camera,
  id: string,
) {
  const node = explorer.analysis.content.nodes.indexOf(id);
  if (node < 0) return undefined;
  const picture = explorer.picture(view, hidesLabels);
  const { x, y, radius } = picture.project(camera);
  const neighbours = picture
    .neighboursOf(node)
    .slice(0, DRAGGED_LINKS)
    .map((other) => [x(other), y(other)]);
  const frame = fit(picture.bounds, camera);
  return { id, x: x(node), y: y(node), radius: radius(node), color: picture.colorOf(node), neighbours, frame };
}
