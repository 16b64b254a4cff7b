import type { Pattern } from '../../core/csr.ts';
import { checkpoint, type Job } from '../../core/job.ts';

/** Path counts can double at every step. Each level's are scaled down when they pass this, and only ratios matter. */
const LARGE_COUNT = 1e100;
/** Deeper than any level. */
const UNSEEN = 2 ** 30 - 1;

/**
 * For each node, Σ over sources s and all targets t of the share of the shortest paths from s to t that pass through
 * it. Paths are counted in links. Brandes (2001) counts them in a breadth-first search from each source, and then adds
 * up each node's dependency on the way back.
 */
export async function betweenness({ start, columns }: Pattern, sources: Uint32Array, job: Job): Promise<Float64Array> {
  const nodes = start.length - 1;
  const totals = new Float64Array(nodes);
  const pathCounts = new Float64Array(nodes);
  const onward = new Float64Array(nodes);
  const level = new Int32Array(nodes).fill(UNSEEN);
  const queue = new Uint32Array(nodes + 1);
  // The links that lie on shortest paths, by the queue place of the node that they leave.
  const successors = new Uint32Array(columns.length + 1);
  const firstSuccessor = new Uint32Array(nodes + 1);
  const shrink: number[] = [];

  function search(source: number): number {
    let tail = 1;
    let successorCount = 0;
    let levelEnd = 0;
    level[(queue[0] = source)] = pathCounts[source] = 1;
    for (let head = 0; head < tail; head++) {
      if (head === levelEnd) beginLevel(head, (levelEnd = tail));
      const node = queue[head]!;
      const below = level[node]! + 1;
      const count = pathCounts[node]!;
      // Each entry is written and only sometimes kept. With no branch to guess, many fetches are in flight at once.
      for (let at = start[node]!, end = start[node + 1]!; at < end; at++) {
        const other = columns[at]!;
        successors[successorCount] = other;
        successorCount += (below - 1 - level[other]!) >>> 31;
      }
      for (let at = firstSuccessor[head]!; at < successorCount; at++) {
        const other = successors[at]!;
        queue[tail] = other;
        tail += +(level[other] === UNSEEN);
        level[other] = below;
        pathCounts[other]! += count;
      }
      firstSuccessor[head + 1] = successorCount;
    }
    return tail;
  }

  function beginLevel(first: number, end: number): void {
    const depth = level[queue[first]!]!;
    // A wide level is walked in node order, which reads the links from front to back and is several times faster.
    for (let node = 0, at = end - first > nodes / 64 ? first : end; at < end; node++) {
      queue[at] = node;
      at += +(level[node] === depth);
    }
    shrink[depth] = scaleDown(first, end);
  }

  function scaleDown(first: number, end: number): number {
    let most = 0;
    for (let at = first; at < end; at++) most = Math.max(most, pathCounts[queue[at]!]!);
    if (most < LARGE_COUNT) return 1;
    for (let at = first; at < end; at++)
      pathCounts[queue[at]!] = Math.max(pathCounts[queue[at]!]! / most, LARGE_COUNT ** -2);
    return most;
  }

  function accumulate(reached: number): void {
    for (let place = reached - 1; place >= 0; place--) {
      const node = queue[place]!;
      let beyond = 0;
      for (let at = firstSuccessor[place]!, end = firstSuccessor[place + 1]!; at < end; at++)
        beyond += onward[successors[at]!]!;
      if (place > 0) totals[node]! += pathCounts[node]! * beyond;
      onward[node] = (1 / pathCounts[node]! + beyond) / shrink[level[node]!]!;
      level[node] = UNSEEN;
      pathCounts[node] = 0;
    }
  }

  for (const source of sources) {
    accumulate(search(source));
    await checkpoint(job);
  }
  return totals;
}
