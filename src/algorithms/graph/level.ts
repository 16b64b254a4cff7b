import { toPattern } from '../../core/csr.ts';
import { type Adjacency, strengths } from '../../core/graph.ts';
import { inTurns, type Job } from '../../core/job.ts';
import type { Partition } from './parts.ts';

/** An undirected graph whose nodes may stand for groups. A node's `strength` also counts the links inside it. */
export interface Level extends Adjacency {
  strength: Float64Array;
}

export function toLevel({ start, columns, weights }: Adjacency): Level {
  return { start, columns, weights, strength: strengths({ start, columns, weights }) };
}

/** Adds up link weights by the label at their far end, at a cost that follows the links and not the labels. */
export class WeightsByLabel {
  readonly weight: Float64Array;
  /** The first `count` are the labels met. */
  readonly labels: Uint32Array;
  count = 0;

  constructor(labels: number) {
    this.weight = new Float64Array(labels);
    this.labels = new Uint32Array(labels + 1);
  }

  addLinks({ start, columns, weights }: Adjacency, node: number, labelOf: Uint32Array): void {
    const { weight, labels } = this;
    let { count } = this;
    for (let at = start[node]!, end = start[node + 1]!; at < end; at++) {
      const label = labelOf[columns[at]!]!;
      const before = weight[label]!;
      // Always written and only sometimes kept, since a branch here could not be predicted.
      labels[count] = label;
      count += +(before === 0);
      weight[label] = before + (weights ? weights[at]! : 1);
    }
    this.count = count;
  }

  clear(): void {
    const { weight, labels, count } = this;
    for (let at = 0; at < count; at++) weight[labels[at]!] = 0;
    this.count = 0;
  }
}

/** The graph of the parts. */
export async function contract(level: Level, { partOf, count }: Partition, job: Job): Promise<Level> {
  const members = toPattern(count, partOf);
  const room = Math.min(level.columns.length, count * count);
  const start = new Uint32Array(count + 1);
  const columns = new Uint32Array(room);
  const weights = new Float32Array(room);
  const strength = new Float64Array(count);
  const met = new WeightsByLabel(count);
  await inTurns(count, job, (part) => {
    for (let at = members.start[part]!; at < members.start[part + 1]!; at++) {
      met.addLinks(level, members.columns[at]!, partOf);
      strength[part]! += level.strength[members.columns[at]!]!;
    }
    let links = start[part]!;
    for (let at = 0; at < met.count; at++) {
      const other = met.labels[at]!;
      if (other === part) continue;
      columns[links] = other;
      weights[links++] = met.weight[other]!;
    }
    start[part + 1] = links;
    met.clear();
  });
  return { start, columns: columns.subarray(0, start[count]), weights: weights.subarray(0, start[count]), strength };
}
