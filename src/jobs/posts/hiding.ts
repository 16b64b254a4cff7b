// Pseudonyms where there is a filter.
import { InputError } from '../../core/errors.ts';
import { parseCondition } from '../../filter/condition.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import { findPseudonyms } from '../../posts/privacy/pseudonymise.ts';
import type { Pseudonyms } from '../../posts/privacy/pseudonyms.ts';
import type { Recipe, Rows } from '../../projects/project.ts';
import type { ColumnContext } from '../context.ts';
import { Crossfilter } from '../../filter/crossfilter.ts';
import { roleFields } from './columns.ts';

/** They come from the whole file, since the posts that pass a filter can name the authors of those that do not. */
export async function pseudonymsFor(
  recipe: Recipe,
  { own, narrowed }: Pick<Rows<PostsData>, 'own' | 'narrowed'>,
  further: PostsData[],
  seed: number,
  { engine, job }: ColumnContext,
): Promise<Pseudonyms | undefined> {
  const whole = narrowed && recipe.pseudonymise ? await engine.readAs('posts', recipe.file, recipe.read, job) : own;
  return findPseudonyms([whole, ...further], recipe, seed, job);
}

/** Whether a condition, which every export would quote, has an account's name in it. */
export function namesSomeone(condition: string, mask: Pseudonyms): boolean {
  const { operator, values } = parseCondition(condition);
  return values.some(
    (value) =>
      !/^@?user_\d+$/.test(value) && (operator.endsWith('~') ? mask.text(value) : mask.remark(value)) !== value,
  );
}

/** A filter from before the pseudonyms may be on any column, and have any name in it. */
export function refuseNamingFilter({ filter }: Recipe, data: PostsData, mask: Pseudonyms): void {
  const columns = new Crossfilter([{ noun: 'post', length: data.count, fields: roleFields(data) }]);
  if (filter?.conditions?.some((text) => !columns.lookUp(parseCondition(text).column) || namesSomeone(text, mask)))
    throw new InputError('The filter could name someone, so it does not go with pseudonyms. Remove it first.');
}
