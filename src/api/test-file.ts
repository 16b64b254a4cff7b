import type { Job } from '../core/job.ts';
import type { ReadOptions } from '../io/options.ts';
import { previewFile, type RatingsData } from '../io/read.ts';
import type { Engine } from '../runtime/engine.ts';

/** Reads a test file as the training file was read. It is too small a part to judge the columns or the marks by. */
export async function readTestFile(engine: Engine, file: Blob, training: RatingsData, given: ReadOptions, job: Job) {
  const options = { ...given, member: undefined, join: undefined };
  const { roles, width, layout } = training.preview.plan;
  const { plan, encoding } = await previewFile(file, { ...options, as: 'ratings', columns: undefined });
  const sameColumns = plan?.width === width && !plan.header && layout === 'rows' && plan.layout === 'rows';
  const like: ReadOptions = {
    ...options,
    encoding,
    join: [],
    columns: sameColumns
      ? Object.fromEntries(Object.entries(roles).map(([role, column]) => [role, column + 1]))
      : options.columns,
    missing: training.missing ?? options.missing,
    implicit: options.implicit ?? (training.implicit ? undefined : false),
  };
  return engine.readAs('ratings', file, like, job);
}
