import { connectedParts } from '../../../algorithms/graph/parts.ts';
import { toUnit } from '../../../algorithms/graph/perron.ts';
import { readReals } from '../../../compute/kernels.ts';
import { addMultiples, uploadVector, zeroVector } from '../../../compute/kernels/basis.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { spmv, uploadForSpmv } from '../../../compute/kernels/spmv.ts';
import { sum } from '../../../core/columns.ts';
import { rowOf } from '../../../core/csr.ts';
import { strengths } from '../../../core/graph.ts';
import { adjacencyOf } from '../sketch.ts';
import type { LessonTools } from '../tracer.ts';
import { type State, STEPS } from './state.ts';

export interface Frame {
  scores: Float32Array;
  step?: {
    /** What each node got along its links, after any shift or damping. */
    received: Float32Array;
    /** The eigenvector is divided by this length. PageRank adds this share to every node. */
    length: number;
    share: number;
    /** ‖x − (x before)‖ */
    change: number;
  };
}

/**
 * Plain power iteration from equal scores, with none of the workspace's acceleration.
 *   eigenvector: x ← (A + shift · I) · x, scaled to length 1
 *   PageRank:    x ← damping · A · (x / degree), and what is left of the total of 1 is shared equally
 */
export function trace({ graph, method, shift, damping }: State, { compute, job }: LessonTools) {
  const links = adjacencyOf(graph);
  const nodes = graph.places.length;
  const isPageRank = method === 'pagerank';
  return compute.run(job, async (k) => {
    const matrix = uploadForSpmv(k, links);
    const passedOn = uploadVector(
      k,
      strengths(links).map((degree) => (isPageRank ? damping / (degree || 1) : 1)),
    );
    const sent = zeroVector(k, nodes);
    const product = zeroVector(k, nodes);
    const frames: Frame[] = [{ scores: new Float32Array(nodes).fill(isPageRank ? 1 / nodes : nodes ** -0.5) }];
    while (frames.length <= STEPS) {
      const before = frames.at(-1)!.scores;
      const x = uploadVector(k, before);
      await multiplyAdd(k, sent, x, { times: passedOn });
      await spmv(k, matrix, sent, product);
      if (!isPageRank) await addMultiples(k, product, [shift], x);
      const received = await readReals(k, product, nodes);
      const share = Math.max(0, 1 - sum(received)) / nodes;
      const scores = isPageRank ? received.map((score) => score + share) : toUnit(received.slice());
      const change = Math.hypot(...scores.map((score, node) => score - before[node]!));
      frames.push({ scores, step: { received, length: Math.hypot(...received), share, change } });
    }
    const { count: parts, bipartite } = connectedParts(links);
    return { frames, parts, bipartite, neighbours: graph.places.map((_, node) => [...rowOf(links, node)]) };
  });
}
