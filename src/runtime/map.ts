import { checkpoint, inOrder, type Job } from '../core/job.ts';
import { runMapTask, type Shards, type TaskInput, type TaskName, type TaskOutput } from '../posts/tasks.ts';
import type { Helper } from './helper.ts';

/** Hands shards to the helpers in turn, or with none does them here, and gives the results in order. */
export async function* mapShards<Name extends TaskName>(
  name: Name,
  { count, length, input, onProgress }: Shards<TaskInput<Name>>,
  helpers: Helper[],
  job: Job,
): AsyncGenerator<TaskOutput<Name>> {
  const tasks = Array.from({ length: Math.ceil(count / length) }, (_, shard) => () => {
    const run = helpers[shard % helpers.length]?.map ?? runMapTask;
    return run(name, input(shard * length, Math.min(count, (shard + 1) * length))) as Promise<TaskOutput<Name>>;
  });
  let done = 0;
  onProgress?.(0);
  for await (const result of inOrder(tasks, 2 * helpers.length, job)) {
    yield result;
    onProgress?.(++done / tasks.length);
    await checkpoint(job);
  }
}
