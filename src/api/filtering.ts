import { Calendar } from '../filter/calendar.ts';
import { parseCondition } from '../filter/condition.ts';
import type { Count } from '../filter/crossfilter.ts';
import type { RowFilter } from '../filter/selection.ts';
import type { Choices } from '../projects/project.ts';
import { definedOf, type Main } from './main-file.ts';
import type { FilterOptions } from './options/common.ts';

/** What a result says of its filter. */
export interface Filtered {
  description: string;
  /** The rows that the results were computed from, and those of them that are shown, if not all. */
  computed?: Count[];
  selected?: Count[];
}

/** A call's filter takes the place of a project's own. What is badly written is refused here, before any reading. */
export function filterOf(
  { recipe, choices }: Main,
  { filter, select = [], timeZone }: FilterOptions,
): RowFilter | undefined {
  const calendar = new Calendar(timeZone ?? choices.selection?.timeZone);
  for (const text of [...(filter ?? []), ...select]) parseCondition(text);
  return filter ? { conditions: filter, timeZone: calendar.timeZone } : recipe.filter;
}

/** A project's choices with a call's selection. `deferred` are the conditions of its filter that can only select. */
export function withSelection(choices: Choices, options: FilterOptions, deferred: string[] = []): Choices {
  const { select = choices.selection?.conditions ?? [], by, per, timeZone } = options;
  const conditions = [...select, ...deferred];
  return { ...choices, selection: { ...choices.selection, conditions, ...definedOf({ by, unit: per, timeZone }) } };
}
