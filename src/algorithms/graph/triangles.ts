import { sum } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { degreeOf, nodesOf } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';

/** Each link once, from the end with fewer neighbours. No row is then longer than √(2 · links). */
function upward(links: Pattern): Pattern {
  const degrees = links.start.subarray(1).map((_, node) => degreeOf(links, node));
  const start = new Uint32Array(links.start.length);
  const columns = new Uint32Array(links.columns.length / 2 + 1);
  for (let node = 0, kept = 0; node < degrees.length; node++) {
    for (let at = links.start[node]!, end = links.start[node + 1]!; at < end; at++) {
      const other = links.columns[at]!;
      columns[kept] = other;
      kept += +(degrees[other]! + +(other > node) > degrees[node]!);
    }
    start[node + 1] = kept;
  }
  return { start, columns };
}

/**
 * The triangles of an undirected graph, each found once (Chiba and Nishizeki 1985). `local` is each node's clustering
 * coefficient, and `transitivity` the share of all paths of two links that are closed.
 */
async function findTriangles(links: Pattern, job: Job) {
  const nodes = nodesOf(links);
  const { start, columns } = upward(links);
  const corners = new Float64Array(nodes);
  // 0 for a node that is not above the present one. Otherwise 1 more than the triangles that it closes with it.
  const marks = new Uint32Array(nodes);
  await inTurns(nodes, job, (node) => {
    const first = start[node]!;
    const end = start[node + 1]!;
    for (let at = first; at < end; at++) marks[columns[at]!] = 1;
    for (let at = first; at < end; at++) {
      const middle = columns[at]!;
      let closed = 0;
      for (let next = start[middle]!, stop = start[middle + 1]!; next < stop; next++) {
        if (marks[columns[next]!] === 0) continue;
        marks[columns[next]!]!++;
        closed++;
      }
      corners[middle]! += closed;
      corners[node]! += closed;
    }
    for (let at = first; at < end; at++) {
      corners[columns[at]!]! += marks[columns[at]!]! - 1;
      marks[columns[at]!] = 0;
    }
  });
  const pairs = corners.map((_, node) => (degreeOf(links, node) * (degreeOf(links, node) - 1)) / 2);
  return {
    triangles: sum(corners) / 3,
    transitivity: sum(corners) / (sum(pairs) || 1),
    local: corners.map((own, node) => own && own / pairs[node]!),
  };
}

const counted = new WeakMap<Pattern, Awaited<ReturnType<typeof findTriangles>>>();

/** The scores and the statistics both need them, and they are counted once. */
export async function countTriangles(links: Pattern, job: Job) {
  if (!counted.has(links)) counted.set(links, await findTriangles(links, job));
  return counted.get(links)!;
}
