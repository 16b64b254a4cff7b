import { largest } from '../../core/columns.ts';
import { type Pattern, toPattern } from '../../core/csr.ts';

/**
 * For each node, the largest k such that it belongs to a group whose members all have k neighbours in the group.
 * Nodes are peeled off in order of their remaining degree, in linear time (Batagelj and Zaveršnik 2003).
 */
export function coreNumbers({ start, columns }: Pattern): Uint32Array {
  const degree = start.subarray(1).map((end, node) => end - start[node]!);
  const { start: firstOfDegree, columns: order } = toPattern(largest(degree) + 1, degree);
  const place = new Uint32Array(order.length);
  order.forEach((node, at) => (place[node] = at));
  for (let peeled = 0; peeled < order.length; peeled++) {
    const node = order[peeled]!;
    for (let at = start[node]!, end = start[node + 1]!, core = degree[node]!; at < end; at++) {
      const other = columns[at]!;
      if (degree[other]! <= core) continue;
      // It swaps with the first node of its degree, and so becomes the last of the degree below.
      const front = firstOfDegree[degree[other]!--]!++;
      const displaced = order[front]!;
      order[(place[displaced] = place[other]!)] = displaced;
      order[(place[other] = front)] = other;
    }
  }
  return degree;
}
