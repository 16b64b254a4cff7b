// A file may be an earlier export, with columns of results beside the user's own.
import type { Positions } from '../algorithms/graph/forces.ts';
import { gather, passing, summarize } from '../core/columns.ts';
import { rowOf } from '../core/csr.ts';
import type { Attribute, NetworkContent, Nodes } from '../io/content/network/model.ts';

const MEASURED =
  /^(eigenvector|pagerank|personalized|katz|authority|hub|betweenness|closeness|harmonic|(in|out)?degree|strength|core|clustering|x|y)$/;

export const isNumeric = ({ type }: Attribute) => type === 'integer' || type === 'real';

/** The scores and positions of an earlier export. One or two such names, or none that only a score has, may be the user's own. */
export function earlierResults({ attributes }: Nodes): Attribute[] {
  const named = attributes.filter((attribute) => isNumeric(attribute) && MEASURED.test(attribute.name));
  const isExport = named.length > 2 && named.some(({ name }) => /^(pagerank|eigenvector|katz)$/.test(name));
  return isExport ? [...named, ...attributes.filter(({ name }) => name === 'estimated')] : [];
}

/** What the file says of its nodes, less the earlier results that have been computed anew. */
export function ownAttributes(content: Nodes, computed: string[]): Attribute[] {
  const replaced = earlierResults(content).filter(({ name }) => [...computed, 'estimated'].includes(name));
  return content.attributes.filter((attribute) => !replaced.includes(attribute));
}

/** Where the file draws its nodes, if it places most of them. Any other goes beside a neighbour, or else in a corner. */
export function savedPositions(content: NetworkContent): Positions | undefined {
  const { nodes, either } = content.graph;
  const column = (axis: string) => earlierResults(content).find(({ name }) => name === axis)?.values;
  const along = (axis: 'x' | 'y') => content.positions?.[axis] ?? column(axis);
  if (!along('x') || !along('y')) return undefined;
  const [x, y] = [along('x')!, along('y')!].map((own) =>
    Float32Array.from({ length: nodes }, (_, node) => Number(own[node])),
  );
  const isPlaced = (node: number) => Number.isFinite(x![node]! + y![node]!);
  const placed = passing(nodes, isPlaced);
  if (placed.length < nodes / 2) return undefined;
  const across = summarize(gather(x!, placed));
  const down = summarize(gather(y!, placed));
  const step = Math.max(across.max - across.min, down.max - down.min) / 60;
  if (step === 0) return undefined;
  passing(nodes, (node) => !isPlaced(node)).forEach((node, count) => {
    const near = rowOf(either, node).find(isPlaced);
    x![node] = near === undefined ? across.min + step * (count % 60) : x![near]! + step * Math.cos(count);
    y![node] = near === undefined ? down.max + step * (2 + Math.floor(count / 60)) : y![near]! + step * Math.sin(count);
  });
  return { x: x!, y: y! };
}
