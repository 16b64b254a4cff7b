import { keyOf } from '../core/key.ts';
import { quote } from '../core/text.ts';
import type { ReadOptions } from '../io/options.ts';
import { type Preview, previewFile } from '../io/read.ts';
import { normalize } from '../io/roles/names.ts';
import { inputPath } from '../projects/format.ts';
import type { Input, Recipe } from '../projects/project.ts';
import type { Skip } from './context.ts';
import type { Results } from './results.ts';

export const isSameFile = (a: Input, b: Input) => inputPath(a.file) === inputPath(b.file);

/** Names a recipe's files, their reading and its filter, so that a result can record what it came from. */
export function inputsKey(recipe: Recipe): string {
  const files = [recipe, ...(recipe.sides ?? [])].map(({ file, read }) => [inputPath(file), read]);
  return keyOf(recipe.filter?.conditions?.length ? [...files, recipe.filter] : files);
}

/** The same for all that work depends on. */
export function recipeKey(recipe: Recipe): string {
  const none = { file: undefined, read: undefined, label: undefined, sides: undefined, mentions: undefined };
  return keyOf([inputsKey(recipe), { ...recipe, ...none }]);
}

/** Chosen columns by their names, which still hold when a column is added. One with no name of its own keeps its number. */
export function byName(read: ReadOptions, preview?: Preview): ReadOptions {
  const header = preview?.plan?.header;
  if (!read.columns || !header) return read;
  const plain = header.map(normalize);
  function nameOf(column: string | number) {
    const name = typeof column === 'number' ? plain[column - 1] : undefined;
    const isClear = name && !/^(none|\d+)$/.test(name) && plain.indexOf(name) === plain.lastIndexOf(name);
    return isClear ? header![Number(column) - 1]! : column;
  }
  return { ...read, columns: Object.fromEntries(Object.entries(read.columns).map(([role, at]) => [role, nameOf(at)])) };
}

/** How some results' file was read, for a newer file. A chosen column that it lacks is guessed again. */
export async function readingFor(file: File, { recipe, rows }: Results, skip: Skip): Promise<ReadOptions> {
  const { columns: chosen = {}, ...others } = byName(recipe.read, rows.own.preview);
  const read = { ...others, as: rows.own.kind, encoding: undefined, member: undefined };
  const earlier = rows.own.preview.plan;
  const { plan } = await previewFile(file, read);
  const isAlike = keyOf([plan?.width, plan?.header]) === keyOf([earlier?.width, earlier?.header]);
  const names = plan?.header?.map(normalize);
  const columns = Object.entries(chosen).filter(([role, column]) => {
    const holds =
      typeof column === 'number' ? isAlike : !plan || column === 'none' || names?.includes(normalize(column));
    const shown = typeof column === 'number' ? `column ${column}` : quote(column);
    if (!holds)
      skip(`The ${role} was ${shown} in the earlier file, and this one has other columns.`, 'It is guessed again.');
    return holds;
  });
  return { ...read, columns: Object.fromEntries(columns) };
}
