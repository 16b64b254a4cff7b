import { NONE, sequence } from '../../core/columns.ts';
import type { Pattern } from '../../core/csr.ts';
import { nodesOf } from '../../core/graph.ts';

/** A division of the nodes. Parts are numbered from 0. */
export interface Partition {
  partOf: Uint32Array;
  count: number;
}

/** Numbers labels from 0 in order of first appearance, in place. No label may reach `limit`. */
export function renumber(labels: Uint32Array, limit = labels.length): Partition {
  const numbers = new Uint32Array(limit).fill(NONE);
  let count = 0;
  for (let at = 0; at < labels.length; at++) {
    const label = labels[at]!;
    labels[at] = numbers[label] === NONE ? (numbers[label] = count++) : numbers[label]!;
  }
  return { partOf: labels, count };
}

/** The connected components of an undirected graph, by breadth-first search, and whether it is bipartite. */
export function connectedParts({ start, columns }: Pattern): Partition & { bipartite: boolean } {
  const nodes = start.length - 1;
  const partOf = new Uint32Array(nodes);
  const queue = new Uint32Array(nodes);
  const side = new Int8Array(nodes);
  let count = 0;
  let head = 0;
  let tail = 0;
  let bipartite = true;
  for (let root = 0; root < nodes; root++) {
    if (side[root]) continue;
    side[(queue[tail++] = root)] = 1;
    while (head < tail) {
      const node = queue[head++]!;
      partOf[node] = count;
      // Once every node is reached and an odd cycle is known, the remaining links can tell nothing new.
      if (tail === nodes && !bipartite) continue;
      for (let at = start[node]!, end = start[node + 1]!; at < end; at++) {
        const other = columns[at]!;
        if (side[other] === 0) side[(queue[tail++] = other)] = -side[node]!;
        else if (bipartite && side[other] === side[node]) bipartite = false;
      }
    }
    count++;
  }
  return { partOf, count, bipartite };
}

/** The strongly connected components, in which every node can reach every other (Tarjan 1972, without recursion). */
export function strongParts({ start, columns }: Pattern): Partition {
  const nodes = start.length - 1;
  const perNode = () => new Uint32Array(nodes);
  const partOf = perNode();
  // `low` is 0 before a visit and `NONE` once the node has its part; between, the earliest visit that it reaches.
  const low = perNode();
  const visit = perNode();
  const path = perNode();
  const stack = perNode();
  const next = start.slice();
  let count = 0;
  let visits = 0;
  let depth = 0;
  let stackSize = 0;
  function enter(node: number): void {
    low[node] = visit[node] = ++visits;
    path[depth++] = stack[stackSize++] = node;
  }
  function leave(node: number): void {
    depth--;
    if (low[node] !== visit[node]) return;
    for (let member = NONE; member !== node; low[member] = NONE) partOf[(member = stack[--stackSize]!)] = count;
    count++;
  }
  for (let root = 0; root < nodes; root++) {
    if (low[root] === 0) enter(root);
    while (depth > 0) {
      const node = path[depth - 1]!;
      const end = start[node + 1]!;
      let at = next[node]!;
      for (let reach; at < end && (reach = low[columns[at]!]!) !== 0; at++) if (reach < low[node]!) low[node] = reach;
      // The link is looked at again when the search comes back along it.
      next[node] = at;
      if (at < end) enter(columns[at]!);
      else leave(node);
    }
  }
  return { partOf, count };
}

/** The components of the co-citation graph, which joins the nodes that some one node links to, by union-find. */
export function coLinkedParts(outgoing: Pattern): Partition {
  const { start, columns } = outgoing;
  const parent = sequence(nodesOf(outgoing));
  function findRoot(node: number): number {
    while (parent[node] !== node) node = parent[node] = parent[parent[node]!]!;
    return node;
  }
  for (let node = 0; node < parent.length; node++) {
    for (let at = start[node]! + 1; at < start[node + 1]!; at++) {
      const a = findRoot(columns[at - 1]!);
      const b = findRoot(columns[at]!);
      parent[Math.max(a, b)] = Math.min(a, b);
    }
  }
  return renumber(parent.map((_, node) => findRoot(node)));
}

/** The nodes of an undirected graph as a breadth-first search meets them, so that those side by side lie close together. */
export function breadthFirstOrder({ start, columns }: Pattern): Uint32Array {
  const order = new Uint32Array(start.length - 1);
  const isMet = new Uint8Array(order.length);
  for (let root = 0, head = 0, tail = 0; tail < order.length; root++) {
    if (!isMet[root]) isMet[(order[tail++] = root)] = 1;
    for (; head < tail; head++) {
      for (let at = start[order[head]!]!, end = start[order[head]! + 1]!; at < end; at++)
        if (!isMet[columns[at]!]) isMet[(order[tail++] = columns[at]!)] = 1;
    }
  }
  return order;
}
