import type { Operator } from '../../algorithms/graph/krylov.ts';
import { coLinkedParts } from '../../algorithms/graph/parts.ts';
import { strongestPart } from '../../algorithms/graph/strongest-part.ts';
import { type Kernels, readReals } from '../../compute/kernels.ts';
import { uploadVector, zeroVector } from '../../compute/kernels/basis.ts';
import { spmv, uploadForSpmv } from '../../compute/kernels/spmv.ts';
import type { SegmentedMatrix } from '../../compute/segments.ts';
import { type Adjacency, filterLinks, strengths } from '../../core/graph.ts';
import type { Prepared } from '../shape.ts';

type Strongest = ReturnType<typeof strongestPart>;

/** A graph's matrices on the device, and the eigenvectors that several measures need. Each is made once. */
export class Spectrum {
  private readonly matrices = new Map<Adjacency, SegmentedMatrix>();
  private eigen?: Strongest;
  private singular?: Strongest;

  constructor(
    readonly k: Kernels,
    private readonly prepared: Prepared,
    readonly tolerance: number,
  ) {}

  /** Gives each node the weighted sum of the scores in its row of `links`. */
  sumOver(links: Adjacency): Operator {
    if (!this.matrices.has(links)) this.matrices.set(links, uploadForSpmv(this.k, links));
    return (x, out) => spmv(this.k, this.matrices.get(links)!, x, out);
  }

  async applyOnce(links: Adjacency, scores: ArrayLike<number>): Promise<Float32Array> {
    const out = zeroVector(this.k, scores.length);
    await this.sumOver(links)(uploadVector(this.k, scores), out);
    return readReals(this.k, out, scores.length);
  }

  /** λ · x = Aᵀ · x. The graph must have a loop. */
  eigenvector(): Strongest {
    return (this.eigen ??= this.findEigenvector());
  }

  /** σ² · x = Aᵀ · A · x, for a directed graph with a link. */
  authorities(): Strongest {
    return (this.singular ??= this.findAuthorities());
  }

  private findEigenvector(): Strongest {
    const { graph, loops } = this.prepared;
    const { incoming, directed } = graph;
    const { partOf, count } = loops;
    const inLoops =
      directed && count > 1
        ? filterLinks(incoming, (node, at) => partOf[node] === partOf[incoming.columns[at]!])
        : incoming;
    const matrix = {
      whole: this.sumOver(incoming),
      within: () => this.sumOver(inLoops),
      parts: loops,
      rowSums: strengths(inLoops),
    };
    return strongestPart(this.k, matrix, this.tolerance);
  }

  private async findAuthorities(): Strongest {
    const { nodes, incoming, outgoing } = this.prepared.graph;
    const hubs = zeroVector(this.k, nodes);
    const whole: Operator = async (x, out) => {
      await this.sumOver(outgoing)(x, hubs);
      await this.sumOver(incoming)(hubs, out);
    };
    const rowSums = await this.applyOnce(incoming, strengths(outgoing));
    return strongestPart(
      this.k,
      { whole, within: () => whole, parts: coLinkedParts(outgoing), rowSums },
      this.tolerance,
    );
  }
}
