import { gather, largest, largestAt, sequence, tally } from '../../core/columns.ts';
import type { Positions } from './forces.ts';
import type { Partition } from './parts.ts';

/** Positions are given in a square from −SIDE / 2 to SIDE / 2, a size that Gephi shows well. */
const SIDE = 2000;
/** Loose pieces keep this share of their distance beyond the main part. */
const LOOSE_DISTANCE = 0.25;

/** Turns the nodes' principal axis sideways, as screens are. */
function alignPrincipalAxis({ x, y }: Positions, nodes: Uint32Array): void {
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (const node of nodes) {
    xx += x[node]! ** 2;
    xy += x[node]! * y[node]!;
    yy += y[node]! ** 2;
  }
  const angle = Math.atan2(2 * xy, xx - yy) / 2;
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  x.forEach((oldX, node) => {
    x[node] = cos * oldX + sin * y[node]!;
    y[node] = cos * y[node]! - sin * oldX;
  });
}

function reachOf({ x, y }: Positions, nodes: Uint32Array): [across: number, down: number] {
  const reach = (along: Float32Array) => largest(gather(along, nodes).map(Math.abs));
  return [reach(x), Math.max(reach(y), reach(x) / 2)];
}

/** Draws what lies outside the main part's ellipse in towards it, so that the main part fills the picture. */
function gatherIn(positions: Positions, main: Uint32Array): void {
  const { x, y } = positions;
  const [across, down] = reachOf(positions, main);
  const distances = x.map((_, node) => Math.sqrt((x[node]! / across) ** 2 + (y[node]! / down) ** 2));
  const rim = largest(gather(distances, main));
  distances.forEach((distance, node) => {
    const closer = distance > rim ? (rim + LOOSE_DISTANCE * (distance - rim)) / distance : 1;
    x[node]! *= closer;
    y[node]! *= closer;
  });
}

/** Nodes with no links have no place of their own. They go in rows under the rest. */
function shelve(positions: Positions, linked: Uint32Array, isolated: Uint32Array): void {
  const { x, y } = positions;
  const width = 2 * reachOf(positions, linked)[0] || 1;
  const foot = linked.length > 0 ? largest(gather(y, linked)) + width / 16 : 0;
  const perRow = Math.ceil(
    Math.sqrt((linked.length > 0 ? Math.max(x.length, 8 * isolated.length) : isolated.length) * 1.5),
  );
  const gap = width / perRow;
  const columns = Math.min(perRow, isolated.length);
  isolated.forEach((node, at) => {
    x[node] = gap * ((at % perRow) - (columns - 1) / 2);
    y[node] = foot + gap * Math.floor(at / perRow);
  });
}

/** Arranges a settled layout for showing, in place. */
export function frame(positions: Positions, { partOf, count }: Partition): Positions {
  const sizes = tally(partOf, count);
  const all = sequence(partOf.length);
  const mainPart = largestAt(sizes);
  const main = all.filter((node) => partOf[node] === mainPart);
  const linked = all.filter((node) => sizes[partOf[node]!]! > 1);
  alignPrincipalAxis(positions, main);
  if (count > 1 && main.length > Math.max(2, linked.length / 2)) gatherIn(positions, main);
  shelve(
    positions,
    linked,
    all.filter((node) => sizes[partOf[node]!] === 1),
  );
  const widest = Math.max(...reachOf(positions, all)) || 1;
  const scale = (value: number) => Math.round((50 * SIDE * value) / widest) / 100 || 0;
  return { x: positions.x.map(scale), y: positions.y.map(scale) };
}
