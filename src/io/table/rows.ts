import { InputError } from '../../core/errors.ts';
import { checkpoint, type Job } from '../../core/job.ts';
import { cutBlocks, occurrences } from '../formats/delimited/blocks.ts';
import { forEachRecord, isBlank } from '../formats/delimited/records.ts';
import { chooseMembers } from '../members/choose.ts';
import { openSeries } from '../members/series.ts';
import type { ReadOptions } from '../options.ts';
import { CELLS } from '../roles/plan.ts';
import { splitJson } from '../roles/sample.ts';
import { cleanText } from './cells.ts';

/**
 * Every row under a table's header, with every column, in the file's order. Nothing is merged or rejected, and a blank
 * line between rows is a row, so that a column added to these lines up with the file.
 */
export async function readRows(file: Blob, options: ReadOptions, job: Job): Promise<string[][]> {
  const { text, preview } = await openSeries((await chooseMembers(file, options)).main, options, true);
  try {
    if (!preview.plan) throw new InputError('The file is not a table.');
    const plan = { ...preview.plan, json: preview.plan.json && splitJson(text.sample).json };
    const { width, delimiter, json, firstLine } = plan;
    const rows: string[][] = [];
    let next = firstLine;
    function record(cells: string[], line: number): void {
      if (line < firstLine || (cells.length === 1 && isBlank(cells) && !json)) return;
      // In JSON a blank line is only layout.
      if (!json) for (; next < line; next++) rows.push([]);
      next = line + 1 + (delimiter === CELLS ? 0 : occurrences(cells.join(''), '\n'));
      if (plan.endsWithText && !isBlank(cells.slice(width))) cells.push(cells.splice(width - 1).join(delimiter));
      rows.push(cells.slice(0, Math.max(width, cells.findLastIndex(Boolean) + 1)).map(cleanText));
    }
    for await (const block of cutBlocks(text.pieces, plan)) {
      forEachRecord(block, plan, { record, broken: (whole, line) => record([whole], line) });
      await checkpoint(job);
    }
    return rows;
  } finally {
    text.close();
  }
}
