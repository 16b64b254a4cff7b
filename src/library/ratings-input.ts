import { listedIds, joinTable } from '../io/side-tables.ts';
import type { ReadOptions } from '../io/options.ts';
import type { RatingsData } from '../io/read.ts';
import type { RatingsWork } from '../projects/project.ts';
import type { Engine } from '../workers/engine.ts';
import { nameOf, withSource } from './files.ts';
import { readPart } from './job.ts';
import { type Main, rowsOf, toInput } from './main-file.ts';
import type { EvaluateOptions, RecommendOptions, TrainOptions } from './options.ts';
import { readTestFile } from './test-file.ts';

/** With a file about the items, the `title` column is one of that file's. */
function ratingsPart(options: TrainOptions): ReadOptions {
  const { title: _, ...columns } = options.columns ?? {};
  return readPart([options.items ?? []].flat().length > 0 ? { ...options, columns } : options);
}

/** Opens the device while the ratings, and the files about their items and users, are read. */
export async function load(engine: Engine, main: Main<RatingsWork>, options: EvaluateOptions) {
  const { backend, encoding, signal, columns: { title } = {} } = options;
  const opening = engine.compute(backend);
  opening.catch(() => {}); // Awaited below.
  const rows = await rowsOf(main, ratingsPart(options), (blob, read) => engine.readAs('ratings', blob, read, options));
  for (const subject of ['items', 'users'] as const) {
    const read = { encoding, columns: subject === 'users' ? { title: 'none' } : title === undefined ? {} : { title } };
    for (const source of [options[subject] ?? []].flat()) {
      await withSource(source, async (blob) => {
        const table = await engine.readAs('items', blob, read, { signal });
        const { data, matched } = joinTable(rows.data, subject, table, nameOf(source) || `The file of ${subject}`);
        rows.data = data;
        rows.joined.push({ ...toInput(source, blob, read), preview: table.preview, subject, matched });
      });
    }
  }
  const test =
    options.test &&
    (await withSource(options.test, (blob) => readTestFile(engine, blob, rows.data, ratingsPart(options), options)));
  return { ...rows, test: test || undefined, compute: await opening };
}

/** The ids to leave out of lists, given as such or as a file. */
export async function exclusions(engine: Engine, data: RatingsData, exclude: RecommendOptions['exclude']) {
  if (exclude === undefined || Array.isArray(exclude)) return exclude;
  return withSource(exclude, (blob) => listedIds(data, (read) => engine.readAs('items', blob, read, {})));
}
