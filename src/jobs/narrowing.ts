import { parseCondition } from '../filter/condition.ts';
import { Crossfilter } from '../filter/crossfilter.ts';
import type { RowFilter } from '../filter/selection.ts';
import type { FileData } from '../io/read.ts';
import type { Recipe, Rows } from '../projects/project.ts';
import { holding } from './applicable.ts';
import type { ColumnContext, Skip } from './context.ts';
import type { JobDescriptor } from './descriptor.ts';

/**
 * Keeps the rows that pass a recipe's filter, as if the files had no others. `deferred` are the conditions on columns
 * that the files lack, which may be those of the results. With `skip`, a condition that fails is dropped.
 */
export async function narrowRows(
  descriptor: JobDescriptor,
  recipe: Recipe,
  whole: Rows<FileData>,
  context: ColumnContext & { skip?: Skip },
): Promise<{ rows: Rows<FileData>; filter?: RowFilter; deferred: string[] }> {
  const { conditions: given = [], timeZone } = recipe.filter ?? {};
  if (given.length === 0 || !descriptor.columns || !descriptor.narrow) return { rows: whole, deferred: given };
  const columns = new Crossfilter(await descriptor.columns({ ...recipe, filter: undefined }, whole, context));
  const wanted = context.skip ? holding(columns, recipe.filter!, context.skip) : given;
  const conditions = wanted.filter((text) => columns.lookUp(parseCondition(text).column));
  const deferred = wanted.filter((text) => !conditions.includes(text));
  if (conditions.length === 0) return { rows: whole, deferred };
  const selected = columns.selectSome({ conditions, timeZone });
  const rows = await descriptor.narrow(recipe, whole, selected, context);
  return { rows: { ...rows, narrowed: selected.counts }, filter: { conditions, timeZone }, deferred };
}
