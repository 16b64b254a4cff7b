import { type Condition, toggleValue, withCondition } from '../../filter/condition.ts';
import type { RowSelection } from '../../filter/selection.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../workspace.ts';

/** The label of the view that each workspace has for `by`. */
export const COMPARE_BY = 'Compare by';
const NO_SELECTION: RowSelection = {};

/** It stays the same object until it changes. */
export const selectionOf = (run: Run) => run.project.choices.selection ?? NO_SELECTION;

/** With no changes, whatever shows a column of the results asks for it again. */
export function select(workspace: Workspace, changes?: RowSelection, amends = !changes): void {
  workspace.choose({ selection: { ...selectionOf(workspace.result!), ...changes } }, { amends });
}

/** Replaces the conditions on a column. With no values, it removes them. */
export function setCondition(workspace: Workspace, condition: Condition, amends = false): void {
  select(workspace, { conditions: withCondition(selectionOf(workspace.result!).conditions, condition) }, amends);
}

export function toggle(workspace: Workspace, column: string, value: string): void {
  select(workspace, { conditions: toggleValue(selectionOf(workspace.result!).conditions, column, value) });
}
