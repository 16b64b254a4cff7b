import type { Positions } from '../../algorithms/graph/forces.ts';
import type { Box } from '../../draw/callouts.ts';

/** The frame, and how far it is zoomed and moved from showing everything. */
export interface Camera {
  width: number;
  height: number;
  zoom: number;
  x: number;
  y: number;
  /** How far panels reach in from the frame's edges. The whole network fits between them. */
  inset?: Box;
}

const MARGIN = 26;

export function boundsOf({ x, y }: Positions, nodes: Uint32Array): Box {
  const bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const node of nodes) {
    bounds.left = Math.min(bounds.left, x[node]!);
    bounds.right = Math.max(bounds.right, x[node]!);
    bounds.top = Math.min(bounds.top, y[node]!);
    bounds.bottom = Math.max(bounds.bottom, y[node]!);
  }
  return bounds;
}

/** The part of the frame that no panel covers. */
export function clearArea({ width, height, inset }: Camera): Box {
  const { left = 0, top = 0, right = 0, bottom = 0 } = inset ?? {};
  return { left, top, right: width - right, bottom: height - bottom };
}

/** A point of the layout lies in the frame at its coordinates times `scale`, plus `x` and `y`. */
export function fit(bounds: Box, camera: Camera) {
  const area = clearArea(camera);
  const room = (from: keyof Box, to: keyof Box) =>
    Math.max(1, area[to] - area[from] - 2 * MARGIN) / (bounds[to] - bounds[from] || 1);
  const whole = Math.min(room('left', 'right'), room('top', 'bottom'));
  const offset = (from: keyof Box, to: keyof Box) => (area[from] + area[to] - whole * (bounds[from] + bounds[to])) / 2;
  return {
    scale: camera.zoom * whole,
    x: camera.x + camera.zoom * offset('left', 'right'),
    y: camera.y + camera.zoom * offset('top', 'bottom'),
  };
}
