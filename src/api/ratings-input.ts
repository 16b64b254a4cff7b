import type { RatingsData } from '../io/content/file-data.ts';
import { describeUnknown, listedIds } from '../io/content/id-lists.ts';
import { Call, type Changes } from './call.ts';
import { withSource } from './files.ts';
import { openMain, openSides, overSaved } from './main-file.ts';
import type { Source } from './options/common.ts';
import type { EvaluateOptions, RecommendOptions, TrainOptions } from './options/ratings.ts';
import { readTestFile } from './test-file.ts';

/** A file of ratings or a project, and what the options change of its recipe. */
export async function openRatings(file: Source, options: TrainOptions) {
  const { model, settings, seed, encoding, items, users, columns: { title, ...columns } = {} } = options;
  // With a file about the items, the `title` column is one of that file's.
  const isTitleApart = title !== undefined && [items ?? []].flat().length > 0;
  const own = Object.keys(columns).length > 0 ? columns : undefined;
  const main = await openMain(file, isTitleApart ? { ...options, columns: own } : options, 'ratings');
  const changes: Changes = {
    model: overSaved(main.recipe.model, { model, settings, seed }),
    sides: [
      ...(await openSides(items, { encoding, columns: title === undefined ? {} : { title } }, 'items')),
      ...(await openSides(users, { encoding, columns: { title: 'none' } }, 'users')),
    ],
  };
  return { main, changes };
}

export async function readTest({ engine, rows, recipe }: Call<'ratings'>, options: EvaluateOptions) {
  const { test } = options;
  return test ? withSource(test, (blob) => readTestFile(engine, blob, rows.data, recipe.read, options)) : undefined;
}

/** The ids to leave out of lists, given as such or as a file. */
export async function exclusions(
  { items }: RatingsData,
  exclude: RecommendOptions['exclude'],
): Promise<{ ids?: string[]; note?: string }> {
  if (exclude === undefined || Array.isArray(exclude))
    return { ids: exclude, note: describeUnknown(exclude ?? [], items) };
  return withSource(exclude, (blob) => listedIds(blob, items));
}
