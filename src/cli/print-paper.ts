import { byMeasure, formatRow } from '../classroom/papers/table.ts';
import type { PaperResult } from '../index.ts';
import { account, deviceLine, table } from './print.ts';

export function printPaper({ title, findings, columns, rows, notes, device, input }: PaperResult): string[] {
  // Each measure is laid out as a block of its own, under a heading that may span its columns.
  const blocks = byMeasure(columns).map((own) => [
    own[0]!.measure ?? '',
    ...table([own.map((column) => column.title), ...rows.map((row) => formatRow(own, row))]),
  ]);
  const lines = table(
    blocks[0]!.map((_, line) => blocks.map((block, at) => (at > 0 ? `| ${block[line]}` : block[line]!))),
  );
  return [title, ...findings, '', ...lines, '', ...notes, '', deviceLine(device), ...account(input)];
}
