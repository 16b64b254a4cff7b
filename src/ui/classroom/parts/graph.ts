import { svg } from 'lit';
import type { Place } from '../../../classroom/lessons/sketch.ts';

/** Nodes are buttons laid over an SVG of lines, so that their text keeps its size on any screen. */
export const placed = ([x, y]: Place) => `left: ${x}%; top: ${y}%`;

export function lineBetween([x1, y1]: Place, [x2, y2]: Place, style = '', kind = '') {
  return svg`<line class=${kind} x1="${x1}%" y1="${y1}%" x2="${x2}%" y2="${y2}%" style=${style}></line>`;
}
