import type { Plan } from '../roles/plan.ts';
import { isTick, toNumber } from './cells.ts';

type Visit = (cells: string[], line: number) => void;

/** Each filled cell becomes a row of its own: who, what, and the value. */
function spreadWide({ kind, roles, firstLine, wideItems = [] }: Plan, collect: Visit): Visit {
  const isMatrix = kind === 'network';
  const owner = roles.user ?? roles.source;
  return (cells, line) => {
    const numbered = (isMatrix && wideItems[line - firstLine]) || String(line - firstLine + 1);
    const triple = [owner === undefined ? numbered : cells[owner]!, '', ''];
    wideItems.forEach((item, column) => {
      const cell = cells[column];
      // In a matrix of links, zero means none.
      if (item === undefined || !cell?.trim() || (isMatrix && toNumber(cell) === 0)) return;
      triple[1] = item;
      triple[2] = isMatrix && isTick(cell) ? '1' : cell;
      collect(triple, line);
    });
  };
}

/** For a file with several links or ratings in a record, the function that passes them on one by one. */
export function spreader(plan: Plan, collect: Visit): Visit | undefined {
  const { layout, separator, roles } = plan;
  if (layout === 'wide') return spreadWide(plan, collect);
  if (layout === 'lists' && plan.kind === 'ratings') {
    return (cells, line) => {
      const order = cells[roles.order ?? -1] ?? String(line);
      for (const item of cells.slice(roles.item))
        if (item.trim()) collect([order, item, cells[roles.user ?? -1] ?? ''], line);
    };
  }
  if (layout === 'lists') {
    return ([source = '', ...targets], line) =>
      targets.forEach((target) => target.trim() && collect([source, target], line));
  }
  if (!separator) return undefined;
  return (cells, line) => {
    const targets = (cells[roles.target!] ?? '').split(separator).filter((target) => target.trim());
    if (targets.length === 0) collect(cells, line);
    for (const target of targets) collect(cells.with(roles.target!, target), line);
  };
}
