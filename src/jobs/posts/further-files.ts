import type { Job } from '../../core/job.ts';
import { plural } from '../../core/text.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { ReadOptions } from '../../io/options.ts';
import { previewFile } from '../../io/read.ts';
import { readRows } from '../../io/table/rows.ts';
import type { PostsSummary } from '../../posts/summary.ts';
import type { Input } from '../../projects/project.ts';
import { Engine } from '../../runtime/engine.ts';

export type FurtherFile = Awaited<ReturnType<typeof readFurther>>;

/** Reads a further file as the first was read if it has the same columns, and otherwise by its own. */
export async function readFurther(engine: Engine, file: Blob, first: PostsData, given: Input['read'], job: Job) {
  const { plan } = first.preview;
  const { plan: own, members, ...found } = await previewFile(file, { as: 'posts', encoding: given.encoding });
  // The files of an archive each have their own encoding.
  const { encoding } = members ? given : found;
  const isAlike = own?.width === plan.width && String(own.header) === String(plan.header);
  const columns = Object.fromEntries(Object.entries(plan.roles).map(([role, column]) => [role, column + 1]));
  const read: ReadOptions = isAlike ? { ...given, member: undefined, columns, encoding } : { encoding };
  return {
    own: await engine.readAs('posts', file, read, job),
    rows: () => readRows(file, { ...read, as: 'posts' }, job),
  };
}

/** How many posts of a test file have a text that the first file has too. */
export function countShared(test: PostsData, first: PostsData): number {
  return test.text.indices.filter((text) => first.text.dictionary.indexOf(test.text.dictionary.ids[text]!) >= 0).length;
}

/** What the user should know about a score on a test file. */
export function describeTestFile(test: PostsData, first: PostsData, { sentiment }: PostsSummary): string[] {
  const untested = sentiment ? test.count - Math.round((sentiment.tested ?? 0) / (sentiment.coverage ?? 1)) : 0;
  const known = countShared(test, first);
  return [
    untested > 0 &&
      `Left out of the test: ${plural(untested, 'post')} whose label is missing or not in the first file.`,
    known > 0 && `The first file also has the text of ${plural(known, 'post')} of the test file.`,
  ].filter((gap) => gap !== false);
}
