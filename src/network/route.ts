import type { Compute } from '../compute/compute.ts';
import { sumDistances, sumWeightedPaths } from '../compute/kernels/searches.ts';
import { findEntry, rowOf } from '../core/csr.ts';
import type { Prepared } from './shape.ts';

/** One shortest path along the links' direction, with its length, if any leads there. */
export async function findRoute(compute: Compute, { graph, lengths }: Prepared, from: number, to: number) {
  const { outgoing, incoming } = graph;
  const source = Uint32Array.of(from);
  const { total, reached } = await compute.runOnCpu({}, async (k) =>
    lengths
      ? (await sumWeightedPaths(k, outgoing, lengths.values, source)).distances
      : sumDistances(k, outgoing, source),
  );
  if (from !== to && !reached[to]) return undefined;
  const nodes = [to];
  for (let node = to; node !== from; nodes.push(node)) {
    const next = node;
    const through = (other: number) => total[other]! + (lengths?.values[findEntry(outgoing, other, next)] ?? 1);
    node = rowOf(incoming, next)
      .filter((other) => (other === from || reached[other]! > 0) && !nodes.includes(other))
      .reduce((best, other) => (through(other) < through(best) ? other : best));
  }
  return { nodes: nodes.reverse(), length: total[to]! };
}

/** For each node, the links between it and `from`, in either direction. NaN where no path joins them. */
export async function stepsFrom(compute: Compute, { graph }: Prepared, from: number): Promise<Float32Array> {
  const { total, reached } = await compute.runOnCpu({}, (k) => sumDistances(k, graph.either, Uint32Array.of(from)));
  return Float32Array.from(total, (steps, node) => (reached[node] || node === from ? steps : NaN));
}
