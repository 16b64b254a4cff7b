import { Dictionary } from '../../core/dictionary.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { cutBlocks } from '../formats/delimited/blocks.ts';
import { forEachRecord, isBlank, isComment } from '../formats/delimited/records.ts';
import { MOST_NODES, MOST_ROWS, tooManyRows } from '../limits.ts';
import { type Plan, VALUE_SEPARATOR } from '../roles/plan.ts';
import type { TextFile } from '../streams/text.ts';
import { cleanText, isMoney, NO_VALUE, type Readings, readNumber } from '../table/cells.ts';
import { Ledger } from '../table/ledger.ts';
import { rowGauge } from '../table/row-gauge.ts';

const LONGEST_GATHERING = 4000;

export interface DescribedColumn {
  name: string;
  values: (string | undefined)[];
}

/** A column of numbers is written plainly: without currency or thousands marks, and with decimal points. */
export function withPlainNumbers(values: (string | undefined)[], { delimiter }: Plan) {
  const readings: Readings = [NaN, NaN];
  const marked = new Map<string, Readings>();
  for (const cell of values) {
    if (cell === undefined || /^-?\d+$/.test(cell) || marked.has(cell) || NO_VALUE.test(cell)) continue;
    if (!readNumber(cell, readings)) return values;
    marked.set(cell, [...readings]);
  }
  const fits = (reading: 0 | 1) => [...marked.values()].every((both) => !Number.isNaN(both[reading]));
  // Between commas, "12,18" is more often a list than a decimal.
  const mayHaveCommas =
    fits(1) && (delimiter !== ',' || [...marked.keys()].some((cell) => isMoney(cell) || cell.endsWith('%')));
  const hasCommas =
    mayHaveCommas && (!fits(0) || (delimiter === ';' && [...marked.keys()].some((cell) => cell.includes(','))));
  if (!hasCommas && !fits(0)) return values;
  const isPlain = (cell: string) => !marked.has(cell) || (!hasCommas && Number.isFinite(Number(cell)));
  return values.map((cell) => (cell === undefined || isPlain(cell) ? cell : String(marked.get(cell)![+hasCommas])));
}

/**
 * A table that describes nodes or items: an id, perhaps a label, and any other columns. The first row of a node counts.
 * Further rows of an item add their values to its own, as in a file of tags.
 */
export async function readDescriptions(file: TextFile, plan: Plan, job: Job) {
  const { kind, roles, header, width, delimiter, firstLine } = plan;
  const [noun, idColumn, labelColumn] =
    kind === 'nodes' ? ['node', roles.node!, roles.label] : ['item', roles.item!, roles.title];
  const ids = new Dictionary();
  const ledger = new Ledger();
  const written = Array.from({ length: width }, (): (string | undefined)[] => []);
  let merged = 0;

  function gather(row: number, cells: string[]): void {
    merged++;
    written.forEach((values, at) => {
      const known = values[row];
      const value = cleanText(cells[at] ?? '');
      if (kind === 'nodes' || at === labelColumn || !value || known?.split(VALUE_SEPARATOR).includes(value)) return;
      if ((known?.length ?? 0) < LONGEST_GATHERING) values[row] = known ? known + VALUE_SEPARATOR + value : value;
    });
  }
  function record(cells: string[], line: number): void {
    if (line < firstLine || isBlank(cells) || isComment(cells, plan)) return;
    if (plan.endsWithText && !isBlank(cells.slice(width))) cells.push(cells.splice(width - 1).join(delimiter));
    const id = cleanText(cells[idColumn] ?? '');
    if (!id) ledger.add(line, `no ${noun}`, cells.join(delimiter));
    else if (!isBlank(cells.slice(width))) ledger.add(line, `more than ${width} fields`, cells.join(delimiter));
    else if (ids.indexOf(id) >= 0) gather(ids.indexOf(id), cells);
    else if (ids.add(id) >= MOST_NODES) throw tooManyRows(MOST_NODES);
    else written.forEach((values, at) => values.push(cleanText(cells[at] ?? '') || undefined));
  }
  const broken = (text: string, line: number) => ledger.add(line, 'a quote is never closed', text);
  const checkRows = rowGauge(file, plan, kind === 'nodes' ? MOST_NODES : MOST_ROWS, job);
  for await (const block of cutBlocks(file.pieces, plan)) {
    forEachRecord(block, plan, { record, broken });
    await checkRows(ids.size + merged + ledger.size, block.firstLine + block.lines - 1, file.fractionRead());
    await checkpoint(job);
  }

  const columns = written.flatMap((values, at): DescribedColumn[] =>
    at === idColumn || at === labelColumn || !values.some(Boolean)
      ? []
      : [{ name: header?.[at] || `column ${at + 1}`, values: withPlainNumbers(values, plan) }],
  );
  return { ids, labels: written[labelColumn ?? -1] ?? [], columns, ledger, rows: ledger.count(ids.size, merged) };
}

export type Descriptions = Awaited<ReturnType<typeof readDescriptions>> & {
  /** It is made of columns of the ratings file itself. */
  isOwn?: boolean;
};
