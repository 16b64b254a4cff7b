import { checkpoint, type Job } from '../../core/job.ts';
import { checkLines, MOST_LINES, MOST_ROWS, tooManyRows, TRIAL } from '../limits.ts';
import type { Plan } from '../roles/plan.ts';
import type { TextFile } from '../streams/text.ts';

/** The lines at the start of a file are often its shortest, so between these shares of the limit they are counted. */
const NEAR = 0.7;
const FAR = 2;
/** The room for error where they cannot be counted, or are not one a row. */
const MARGIN = 1.1;

async function countFilledLines(pieces: AsyncIterable<string>, most: number, job: Job): Promise<number> {
  let count = 0;
  let isFilled = false;
  for await (const piece of pieces) {
    let start = 0;
    for (let end; (end = piece.indexOf('\n', start)) >= 0; start = end + 1, isFilled = false)
      count += +(isFilled || end > start);
    isFilled ||= start < piece.length;
    if (count > most) break;
    await checkpoint(job);
  }
  return count + +isFilled;
}

/**
 * Gives a function that refuses a file with too many rows long before they have filled the memory. It takes the rows
 * so far, the line that they end on, and the share of the file up to there.
 */
export function rowGauge({ rows: stated = 0, again }: TextFile, { firstLine }: Plan, limit: number, job: Job) {
  if (stated > limit) throw tooManyRows(limit);
  let isCounted = false;
  return async (rows: number, lastLine: number, fraction: number): Promise<void> => {
    if (rows > limit) throw tooManyRows(limit);
    // Unless most lines are blank or comments, the limit on rows is met first.
    if (lastLine / MOST_LINES > rows / MOST_ROWS) checkLines(lastLine, fraction);
    if (isCounted || rows < TRIAL * limit || rows / fraction < NEAR * limit) return;
    if (rows / fraction > (again ? FAR : MARGIN) * limit) throw tooManyRows(limit);
    if (!again) return;
    // Counting lines takes a tenth of the time of reading them, and no memory.
    isCounted = true;
    const lines = lastLine - firstLine + 1;
    const most = rows === lines ? limit + firstLine - 1 : (MARGIN * limit * lines) / rows;
    if ((await countFilledLines(again(), most, job)) > most) throw tooManyRows(limit);
  };
}
