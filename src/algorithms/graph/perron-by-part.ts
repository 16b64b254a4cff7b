import type { Demand } from '../../compute/compute.ts';
import { type Kernels, readReals } from '../../compute/kernels.ts';
import { multiplyAdd } from '../../compute/kernels/multiply-add.ts';
import { spmv, uploadForSpmv } from '../../compute/kernels/spmv.ts';
import { tally } from '../../core/columns.ts';
import { toPattern } from '../../core/csr.ts';
import { type Adjacency, filterLinks } from '../../core/graph.ts';
import { inOrder } from '../../core/job.ts';
import type { Partition } from './parts.ts';

const STEPS_PER_CHECK = 10;
const MOST_CHECKS = 15;
/** Only the order of each part's leading nodes is wanted. */
const TOLERANCE = 1e-3;
/** x ← A · x / Σ (A · x) + SHIFT · x, which cannot oscillate. */
const SHIFT = 0.2;

export function perronByPartDemand({ columns }: Adjacency): Demand {
  return { seconds: 5e-10 * STEPS_PER_CHECK * MOST_CHECKS * columns.length, waits: 2 };
}

/** The Perron vector of every part of an undirected graph, each of length 1, by one shifted power iteration for all. */
export async function perronByPart(k: Kernels, links: Adjacency, { partOf, count }: Partition): Promise<Float32Array> {
  const nodes = partOf.length;
  const sizes = tally(partOf, count);
  const matrix = uploadForSpmv(
    k,
    filterLinks(links, (node, at) => partOf[node] === partOf[links.columns[at]!]),
  );
  const members = uploadForSpmv(k, toPattern(count, partOf));
  const index = k.upload(partOf);
  const x = k.upload(Float32Array.from(partOf, (part) => 1 / sizes[part]!));
  const y = k.zeros(nodes);
  const totals = k.zeros(count);
  const divisors = k.zeros(nodes);

  async function* checks() {
    for (let step = 0; step <= STEPS_PER_CHECK * MOST_CHECKS; step++) {
      await spmv(k, matrix, x, y);
      if (step % STEPS_PER_CHECK === 0) yield () => Promise.all([readReals(k, x), readReals(k, y)]);
      await spmv(k, members, y, totals);
      await multiplyAdd(k, divisors, totals, { index });
      await multiplyAdd(k, x, y, { over: divisors, keep: SHIFT });
    }
  }

  let vector: Float32Array = new Float32Array();
  for await (const [own, applied] of inOrder(checks(), k.traits.lookahead, k.job)) {
    const xx = new Float64Array(count);
    const xy = new Float64Array(count);
    const yy = new Float64Array(count);
    partOf.forEach((part, node) => {
      xx[part]! += own[node]! ** 2;
      xy[part]! += own[node]! * applied[node]!;
      yy[part]! += applied[node]! ** 2;
    });
    // In a part with no links the scores fade to nothing, and are all equal.
    vector = own.map(
      (value, node) => value / Math.sqrt(xx[partOf[node]!]!) || +!yy[partOf[node]!] / Math.sqrt(sizes[partOf[node]!]!),
    );
    // ‖y − λx‖² / ‖λx‖² = xx · yy / xy² − 1
    if (xy.every((_, part) => xx[part]! * yy[part]! <= (1 + TOLERANCE ** 2) * xy[part]! ** 2)) break;
  }
  return vector;
}
