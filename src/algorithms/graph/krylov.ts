import { type DeviceArray, type Kernels, readReals } from '../../compute/kernels.ts';
import { addMultiples, type Basis, createBasis, dots, subtract, zeroVector } from '../../compute/kernels/basis.ts';

/** out = A · x, for some matrix A that need not be stored. */
export type Operator = (x: DeviceArray, out: DeviceArray) => Promise<void>;

/** The relative residual after some number of products with A. */
export interface Residual {
  step: number;
  residual: number;
}

export interface Solution {
  vector: Float32Array;
  /** The last is measured on `vector` itself. */
  residuals: Residual[];
  /** An estimate of the distance from the true vector, over its length. */
  error: number;
}

/** What rounding to 32 bits may leave of a residual, however good the vector. */
export const ROUNDING_FLOOR = 1e-5;
/** A new direction this much shorter than its product is rounding noise: the basis already holds the answer. */
const EXHAUSTED = 1e-7;
const FIRST_LOOK = 4;
/** A step on this many nodes takes a GPU about as long as a wait does. */
const NODES_PER_WAIT = 2 ** 22;

/** A look costs the host an eigenproblem, so the next is due when the latest rate of convergence would reach the target. */
export function stepsToNextLook(residuals: Residual[], target: number): number {
  const last = residuals.at(-1)!;
  const before = residuals.findLast(({ step }) => step <= last.step - FIRST_LOOK);
  if (!before) return FIRST_LOOK;
  const perStep = Math.log(before.residual / last.residual) / (last.step - before.step);
  const needed = perStep > 0 ? Math.log(last.residual / target) / perStep : Infinity;
  return Math.max(1, Math.min(Math.ceil(0.8 * needed), Math.max(FIRST_LOOK, last.step)));
}

/** Fewer for a larger graph, on which each takes longer. */
export const mostSteps = (length: number) => (length < 100_000 ? 3000 : 600);

/**
 * Power iteration that keeps its iterates: x, Ax, A²x, … made orthonormal as v_0, v_1, … (Arnoldi's method).
 * Then A · v_j = Σ_i h_ij · v_i, so the small matrix H stands for A, and the host can pick the best mix of iterates.
 * Vectors and scalars stay on the device, and only H is read back. A GPU takes further steps before they are asked for,
 * so that one read serves several looks. That changes no result.
 */
export class Krylov {
  /** The steps that fit before a restart. Long runs converge best, and are cheap only on small graphs. */
  readonly capacity: number;
  /** Steps since the last start, and in all. */
  size = 0;
  steps = 0;
  /** The vector to start from. Steps overwrite it. */
  current: DeviceArray;
  private next: DeviceArray;
  private readonly basis: Basis;
  /** Each vector's dot products, from both passes of Gram-Schmidt. */
  private readonly log: DeviceArray;
  private readonly passLength: number;
  private readonly spareSteps: number;
  /** The steps that the device has taken since the last start, and the log as it stands after them. */
  private taken = 0;
  private logged?: Float32Array;

  constructor(
    private readonly k: Kernels,
    private readonly operator: Operator,
    length: number,
  ) {
    this.capacity = Math.min(length, 96, Math.max(12, Math.floor(2 ** 18 / length)));
    this.basis = createBasis(k, length, this.capacity + 1);
    this.current = zeroVector(k, length);
    this.next = zeroVector(k, length);
    this.passLength = this.capacity + 2;
    this.log = k.zeros(2 * this.passLength * (this.capacity + 1) + 1);
    this.spareSteps = Math.min(2 * k.traits.lookahead, Math.ceil(NODES_PER_WAIT / length));
  }

  /** Starts again from `current`, and takes some steps. If `isLast`, no more are likely to be wanted. */
  async start(steps: number, isLast: boolean): Promise<void> {
    this.size = this.taken = 0;
    await this.adopt();
    await this.takeSteps(steps + (isLast ? 0 : this.spareSteps));
    await this.advance(steps);
  }

  async advance(steps: number): Promise<void> {
    const end = Math.min(this.capacity, this.size + steps);
    if (end > this.taken) await this.takeSteps(end + this.spareSteps);
    this.steps += end - this.size;
    this.size = end;
  }

  /** The length of the starting vector, and the columns of H. Column j has j + 2 entries. */
  async read(): Promise<{ startLength: number; measured: number; columns: number[][]; canAdvance: boolean }> {
    const log = (this.logged ??= await readReals(this.k, this.log));
    const columns: number[][] = [];
    for (let count = 1; count <= this.size; count++) {
      const [first, second] = [0, 1].map((pass) => log.subarray((2 * count + pass) * this.passLength));
      const left = second!.subarray(0, count).reduce((square, product) => square - product ** 2, second![count]!);
      const column = Array.from({ length: count }, (_, row) => first![row]! + second![row]!);
      columns.push([...column, Math.sqrt(Math.max(0, left))]);
      if (!(left > EXHAUSTED ** 2 * first![count]!)) break;
    }
    const canAdvance = columns.length === this.size && this.size < this.capacity;
    return { startLength: Math.sqrt(log[0]!), measured: Math.sqrt(log.at(-1)!), columns, canAdvance };
  }

  /** x ← x + Σ weights[j] · v_j */
  addTo(x: DeviceArray, weights: number[]): Promise<void> {
    return addMultiples(this.k, x, weights, this.basis.vectors);
  }

  /** Has the next `read` give the Euclidean length of x as `measured`. */
  measure(x: DeviceArray): Promise<void> {
    return dots(this.k, this.basis, x, { array: this.log, at: this.log.length - 1 });
  }

  private async takeSteps(end: number): Promise<void> {
    while (this.taken < Math.min(this.capacity, end)) {
      await this.operator(this.current, this.next);
      [this.current, this.next] = [this.next, this.current];
      this.taken++;
      await this.adopt();
    }
  }

  /** Makes `current` the next vector of the basis. In 32 bits, one pass would leave it far from orthogonal. */
  private async adopt(): Promise<void> {
    const { k, current, taken: size } = this;
    this.logged = undefined;
    const basis = { ...this.basis, count: size };
    for (const pass of size === 0 ? [0] : [0, 1]) {
      const products = { array: this.log, at: (2 * size + pass) * this.passLength };
      await dots(k, basis, current, products);
      await subtract(k, basis, products, current, pass === 1 || size === 0);
    }
    k.copy(current, basis.vectors, size * current.length);
  }
}
