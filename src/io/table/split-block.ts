import type { Block } from '../formats/delimited/blocks.ts';
import { forEachRecord, isBlank, isComment, repeatsHeader } from '../formats/delimited/records.ts';
import type { Plan } from '../roles/plan.ts';
import { packCells } from './raw-columns.ts';

export interface SplitTask {
  block: Block;
  plan: Plan;
  columns: number[];
}

export type BlockSplitter = (task: SplitTask) => Promise<ReturnType<typeof splitBlock>>;

/** Puts surplus fields back into the last column. */
export function foldSurplus(cells: string[], { width, delimiter }: Plan): void {
  if (cells.length > width && !isBlank(cells.slice(width))) cells.push(cells.splice(width - 1).join(delimiter));
}

/** Some columns of a block's records, whatever they hold. Runs in a worker. */
export function splitBlock({ block, plan, columns }: SplitTask, isWanted?: (line: number) => boolean) {
  const lines: number[] = [];
  const cellsOf = columns.map((): string[] => []);
  function record(cells: string[], line: number): void {
    if (line < plan.firstLine || isBlank(cells) || (plan.roles.text !== 0 && isComment(cells, plan))) return;
    if (isWanted ? !isWanted(line) : repeatsHeader(cells, plan)) return;
    foldSurplus(cells, plan);
    lines.push(line);
    for (let at = 0; at < columns.length; at++) cellsOf[at]!.push(cells[columns[at]!] ?? '');
  }
  forEachRecord(block, plan, { record, broken: (whole, line) => record([whole], line) });
  const ids = (['user', 'item', 'order', 'source', 'target'] as const).map((role) => plan.roles[role]);
  return {
    lines: Uint32Array.from(lines),
    parts: cellsOf.map((cells, at) => packCells(cells, ids.includes(columns[at]))),
  };
}
