import { inspect } from '../io/inspection.ts';
import type { JobContext } from './context.ts';
import type { JobFindings } from './findings.ts';
import { inputsKey, isSameFile } from './inputs.ts';
import type { Results } from './results.ts';
import type { JobInput } from './rows.ts';

/** What is known once the files are read. */
export function describeRows({
  recipe,
  rows: { data, joined, narrowed },
}: Pick<JobInput, 'recipe' | 'rows'>): JobFindings {
  return { recipe, inputs: inputsKey(recipe), preview: data.preview, inspection: inspect(data), joined, narrowed };
}

/** Does a workspace's job on rows that have been read. */
export async function runJob(reading: JobInput, context: JobContext, earlier?: Results): Promise<Results> {
  const { descriptor, recipe, rows } = reading;
  const isRelated = earlier?.recipe.workspace === descriptor.id && isSameFile(recipe, earlier.recipe);
  const results = await descriptor.run(recipe, rows, context, isRelated ? earlier : undefined);
  context.job.signal?.throwIfAborted();
  return results;
}
