import { rankBlocks } from '../algorithms/stats/ranks.ts';
import { findNeighbours } from '../algorithms/text/neighbours.ts';
import type { Job } from '../core/job.ts';
import { walkAnts } from './hdao-pfec/ants.ts';

/** The map steps, which any worker of the pool can do. The tokenizer's word lists load when first needed. */
const MAP_TASKS = {
  tokenize: async (texts: string[]) => (await import('../algorithms/text/shard.ts')).tokenizeShard(texts),
  rank: rankBlocks,
  neighbours: findNeighbours,
  walk: walkAnts,
};

export type TaskName = keyof typeof MAP_TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof MAP_TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof MAP_TASKS)[Name]>>;

export async function runMapTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
  return MAP_TASKS[name](input as never) as TaskOutput<Name>;
}

/** Rows 0 to `count` − 1 in runs of `length`. The runs never depend on the number of workers, so no result does. */
export interface Shards<Input> {
  count: number;
  length: number;
  input(first: number, end: number): Input;
  /** Whether the inputs refer to large arrays, which must then be in shared memory. */
  shares?: boolean;
  onProgress?(fraction: number): void;
}

/** Does a task on each shard, side by side, and gives the results in order. */
export type Mapper = <Name extends TaskName>(
  name: Name,
  shards: Shards<TaskInput<Name>>,
  job: Job,
) => AsyncIterable<TaskOutput<Name>>;
