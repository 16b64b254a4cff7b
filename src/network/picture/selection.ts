import { formatCount, plural } from '../../core/text.ts';
import type { Analysis } from '../analysis.ts';

/** What a canvas paints in about half a second without a GPU. */
const MOST_NODES = 100_000;
const MOST_LINES = 120_000;

/** The part of the graph that is drawn. */
export interface Selection {
  /** Most central first. */
  nodes: Uint32Array;
  /** The two nodes of each line, and the place of its link in `either`. */
  lines: number[];
  /** Says what is left out because it is too much to draw. */
  caption?: string;
}

/** Takes nodes from the most central down, each with its links to those before it, for as long as they can be drawn. */
export function selectDrawn({ graph: { either } }: Analysis, wanted: Uint32Array): Selection {
  const nodes = wanted.subarray(0, MOST_NODES);
  const isDrawn = new Uint8Array(wanted.length);
  const lines: number[] = [];
  let linked = 0;
  for (; linked < nodes.length && lines.length < 3 * MOST_LINES; linked++) {
    const node = nodes[linked]!;
    isDrawn[node] = 1;
    for (let at = either.start[node]!; at < either.start[node + 1]!; at++) {
      if (isDrawn[either.columns[at]!]) lines.push(node, either.columns[at]!, at);
    }
  }
  const cuts = [
    nodes.length < wanted.length && `the ${formatCount(nodes.length)} most central of ${plural(wanted.length, 'node')}`,
    linked < nodes.length && `only the links among the ${formatCount(linked)} most central nodes`,
  ].filter(Boolean);
  return {
    nodes,
    lines,
    caption: cuts.length > 0 ? `Too large to draw whole. This shows ${cuts.join(', and ')}.` : undefined,
  };
}
