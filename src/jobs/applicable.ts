import { isInputError } from '../core/errors.ts';
import { Crossfilter } from '../filter/crossfilter.ts';
import { describeCondition } from '../filter/describe.ts';
import type { RowFilter, RowSelection } from '../filter/selection.ts';
import type { Skip } from './context.ts';

/** Whether a choice passes its check. If not, `skip` is told why, and what comes of it. */
export function passes(check: () => unknown, skip: Skip, outcome: string): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (!isInputError(error)) throw error;
    skip(error.message, outcome);
    return false;
  }
}

/** Gathers what a job says of the choices that it drops. */
export function collectSkips(): { skip: Skip; dropped: string[] } {
  const dropped: string[] = [];
  return { skip: (reason, outcome) => void dropped.push(`${reason} ${outcome}`), dropped };
}

/** The conditions that these columns can answer. `skip` is told of the others. */
export function holding(columns: Crossfilter, { conditions = [], timeZone }: RowFilter, skip: Skip): string[] {
  return conditions.filter((text) =>
    passes(
      () => columns.select({ conditions: [text], timeZone }),
      skip,
      `The filter “${describeCondition(text, timeZone)}” is removed.`,
    ),
  );
}

export function applicableSelection(columns: Crossfilter, selection: RowSelection, skip: Skip): RowSelection {
  const { by } = selection;
  const compares = by !== undefined && passes(() => columns.find(by), skip, 'Nothing is compared by it.');
  return { ...selection, conditions: holding(columns, selection, skip), by: compares ? by : undefined };
}
