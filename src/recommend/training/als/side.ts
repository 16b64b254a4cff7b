import { readDense, zeroDense } from '../../../compute/dense.ts';
import { zeroFactors } from '../../../compute/factors.ts';
import type { DeviceArray, DeviceMatrix, Factors, Kernels } from '../../../compute/kernels.ts';
import { multiplyAdd } from '../../../compute/kernels/multiply-add.ts';
import { PINNED } from '../../../compute/kernels/row-prior.ts';
import { type RowSystems, rowSystems, solveRows } from '../../../compute/kernels/solve-rows.ts';
import type { Pattern } from '../../../core/csr.ts';
import type { Random } from '../../../core/random.ts';
import { type Features, joinFeatures, noFeatures } from '../../content/features.ts';
import { type Phase, rowEnds, type Training } from '../training.ts';
import { itemOrderOf } from './entries.ts';
import { type Design, Prior } from './prior.ts';
import { biasColumn, type SideName, tableWidth, toFactors, toTable, unitColumn } from './table.ts';

/**
 * Over-relaxation (Adler 1981): a row that lay d from its conditional mean is drawn about the point −OVERSHOOT · d, with
 * less noise. The posterior is the same, but the chain crosses it faster and the errors of successive draws cancel.
 */
const OVERSHOOT = 0.5;
/** Factors that start too tightly held collapse, and take a chain long to grow back. */
const FIRST_PRECISIONS = { factors: 4, bias: 20 };

export interface SideOptions {
  factors: number;
  /** Whether a row's partners, whatever the ratings, say where to expect it. */
  usesPartners: boolean;
  content?: Features;
}

/** For each rating, in the order of `byUser`: its weight, and that times what its score should be. */
export interface Targets {
  values: DeviceArray;
  weights?: DeviceArray;
}

/** Each row's partners as features, each 1 / √count. `usual` is their mean over the ratings. */
function partners({ start, columns: all }: Pattern, end: Uint32Array, others: number) {
  const rows = { start: new Uint32Array(start.length), columns: all.slice(), weights: new Float32Array(all.length) };
  const totals = new Float64Array(others);
  let count = 0;
  for (let row = 0; row < end.length; row++) {
    const root = Math.sqrt(end[row]! - start[row]!);
    for (let at = start[row]!; at < end[row]!; at++, count++) {
      rows.columns[count] = all[at]!;
      rows.weights[count] = 1 / root;
      totals[all[at]!]! += root;
    }
    rows.start[row + 1] = count;
  }
  const used = { ...rows, columns: rows.columns.subarray(0, count), weights: rows.weights.subarray(0, count) };
  const features: Features = { rows: used, groupOf: new Uint32Array(others), groups: 1 };
  return { features, usual: Float32Array.from(totals, (total) => total / count) };
}

/** The precision of each column of a side's table. Those that are not learnt are pinned. */
export function precisionRow(name: SideName, factors: number, ofFactors: number, ofBias: number): Float32Array {
  const row = new Float32Array(tableWidth(factors)).fill(PINNED).fill(ofFactors, 0, factors);
  row[biasColumn(name, row.length)] = ofBias;
  return row;
}

/** The users' or the items' rows, and their prior. */
export class Side {
  readonly table: DeviceMatrix;
  systems!: RowSystems;
  prior!: Prior;
  private drawn?: DeviceMatrix;
  private ratings?: Targets;
  private reordered?: Targets & { index: DeviceArray };

  constructor(
    private readonly k: Kernels,
    readonly name: SideName,
    private readonly training: Training,
    private readonly options: SideOptions,
    private phase: Phase,
  ) {
    this.table = zeroDense(k, training.ratings[name], tableWidth(options.factors));
    this.useRows({ scalars: zeroDense(k, 4, this.table.width) });
  }

  /** Forgets what it has learnt. With `random`, rows that have ratings start from small random factors, and else from zero. */
  start(random?: Random): void {
    const { k, name, matrix } = this;
    const { factors } = this.options;
    const table = toTable(name, zeroFactors(this.table.rows, factors), factors);
    const end = rowEnds(matrix, this.phase);
    for (let row = 0; random && row < table.rows; row++) {
      for (let column = 0; column < factors && end[row]! > matrix.start[row]!; column++)
        table.vectors[row * table.width + column] = 0.1 * random.normal();
    }
    k.write(this.table.vectors, table.vectors);
    const mean = new Float32Array(table.width);
    mean[unitColumn(name, table.width)] = 1;
    this.prior.start(precisionRow(name, factors, FIRST_PRECISIONS.factors, FIRST_PRECISIONS.bias), mean);
  }

  /** What must be kept to return to this point. */
  get state(): DeviceArray[] {
    const { scalars, weights } = this.prior.arrays;
    return [this.table.vectors, scalars.vectors, weights.vectors];
  }

  /** Goes on from where it is, with the rows of another phase. */
  enter(phase: Phase): Promise<void> {
    this.phase = phase;
    this.useRows(this.prior.arrays);
    return this.prior.explain();
  }

  /**
   * Solves for every row, and then learns the prior from them. With `random` both are draws. Each rating adds `penalty`
   * times |factors|² to what its row minimises. The targets are by default the standardized ratings.
   */
  async update(other: Side, { targets, penalty, random }: { targets?: Targets; penalty?: number; random?: Random }) {
    const { k, table, prior } = this;
    const { values, weights } = targets
      ? await this.inOwnOrder(targets)
      : (this.ratings ??= { values: k.constant(this.matrix.values) });
    const solved = random ? (this.drawn ??= zeroDense(k, table.rows, table.width)) : table;
    await prior.pull(solved);
    const noise = random && { deviation: Math.sqrt((1 - OVERSHOOT) / (1 + OVERSHOOT)), random };
    const diagonal = prior.arrays.scalars.vectors;
    const terms = { values, weights, diagonal, penalty, penalized: this.options.factors, noise };
    await solveRows(k, this.systems, terms, other.table, solved);
    if (random) await multiplyAdd(k, table.vectors, solved.vectors, { keep: -OVERSHOOT, scale: 1 + OVERSHOOT });
    await prior.learn(table, random);
  }

  async read(): Promise<Factors> {
    return toFactors(this.name, await readDense(this.k, this.table), this.options.factors);
  }

  private get matrix() {
    return this.name === 'users' ? this.training.byUser : this.training.byItem;
  }

  private async inOwnOrder(targets: Targets): Promise<Targets> {
    if (this.name === 'users') return targets;
    const { k } = this;
    const { length } = targets.values;
    const own = (this.reordered ??= {
      index: k.constant(itemOrderOf(this.training)),
      values: k.zeros(length),
      weights: targets.weights && k.zeros(length),
    });
    await multiplyAdd(k, own.values, targets.values, { index: own.index });
    if (own.weights) await multiplyAdd(k, own.weights, targets.weights!, { index: own.index });
    return own;
  }

  private useRows(learnt: ConstructorParameters<typeof Prior>[2]): void {
    const { k, name, matrix, training, phase } = this;
    const { usesPartners, content } = this.options;
    const end = rowEnds(matrix, phase);
    const known = usesPartners
      ? partners(matrix, end, training.ratings[name === 'users' ? 'items' : 'users'])
      : { features: noFeatures(end.length), usual: new Float32Array() };
    const design: Design = {
      features: content ? joinFeatures([known.features, content]) : known.features,
      rated: Float32Array.from(end, (stop, row) => +(stop > matrix.start[row]!)),
      usual: known.usual,
    };
    this.systems = rowSystems(k, k.constant(matrix.columns), matrix.start, end, this.table.width);
    this.prior = new Prior(k, design, learnt);
  }
}
