import { where } from '../../core/columns.ts';
import { rowOf } from '../../core/csr.ts';
import { degreeOf, type Graph } from '../../core/graph.ts';
import { formatCount, plural } from '../../core/text.ts';
import type { Analysis } from '../analysis.ts';
import { type Coloring, findCategory } from './coloring.ts';

/** Which nodes to show. All conditions must hold. */
export interface Filter {
  /** The fewest neighbours. */
  neighbours?: number;
  /** The name of a category of the colouring. */
  category?: string;
  /** A node's id, and the number of links within which others are kept. */
  around?: { node: string; steps: number };
}

/** What a canvas paints in about half a second without a GPU. */
const MOST_NODES = 100_000;
const MOST_LINES = 120_000;

/** The part of the graph that is drawn. */
export interface Selection {
  /** Most central first. */
  nodes: Uint32Array;
  /** The two nodes of each line, and the place of its link in `either`. */
  lines: number[];
  /** How many nodes pass the filter. */
  passing: number;
  /** Says what is left out because it is too much to draw. */
  caption?: string;
}

function within({ nodes, either }: Graph, node: number, steps: number): Uint8Array {
  const reached = new Uint8Array(nodes);
  reached[node] = 1;
  for (let step = 0; step < steps; step++) {
    for (const inner of where(reached, 1)) for (const other of rowOf(either, inner)) reached[other] = 1;
  }
  return reached;
}

/** 1 for each node that a filter keeps. */
export function passingNodes(
  { graph, content }: Analysis,
  coloring: Coloring,
  { neighbours = 0, category, around }: Filter,
): Uint8Array {
  const near = around
    ? within(graph, content.nodes.indexOf(around.node), around.steps)
    : new Uint8Array(graph.nodes).fill(1);
  const wanted = category === undefined ? undefined : findCategory(coloring, category);
  const fits = (node: number) =>
    degreeOf(graph.either, node) >= neighbours && (wanted === undefined || wanted === coloring.categoryOf[node]);
  return near.map((isNear, node) => isNear && +fits(node));
}

/** Takes nodes from the most central down, each with its links to those before it, for as long as they can be drawn. */
export function selectDrawn({ graph: { either } }: Analysis, ranking: Uint32Array, kept: Uint8Array): Selection {
  const wanted = ranking.filter((node) => kept[node]);
  const nodes = wanted.subarray(0, MOST_NODES);
  const isDrawn = new Uint8Array(kept.length);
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
    passing: wanted.length,
    caption: cuts.length > 0 ? `Too large to draw whole. This shows ${cuts.join(', and ')}.` : undefined,
  };
}
