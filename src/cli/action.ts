import type { Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import type { Progress } from '../core/job.ts';
import { toOptions } from './flags/common.ts';
import { write } from './output.ts';
import { printable } from './print.ts';

const STAGES = {
  read: 'Reading',
  prepare: 'Preparing',
  fit: 'Training',
  score: 'Scoring',
  centrality: 'Ranking',
  communities: 'Finding communities',
  layout: 'Laying out',
  collect: 'Tokenizing',
  mine: 'Ranking words',
  grade: 'Grading',
  sentiment: 'Learning sentiment',
  link: 'Linking posts',
  ants: 'Laying pheromone',
  groups: 'Finding groups',
  authors: 'Ranking authors',
};

export function showProgress(progress?: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  if (progress)
    process.stderr.write(`${STAGES[progress.stage]} ${Math.round(100 * progress.fraction)}% ${progress.detail ?? ''}`);
  process.stderr.clearLine(1);
}

export function action<Result>(
  job: (file: string, options: object) => Promise<Result>,
  print: (result: Result) => string[],
) {
  return async (file: string, flags: Record<string, unknown>, command: Command) => {
    // Left alone, the heap grows to four times what is in use before it is swept: a gigabyte more on a large export.
    if (flags.out || flags.save) setFlagsFromString('--heap-growing-percent=40');
    const result = await job(file, { ...toOptions(command), onProgress: showProgress }).finally(showProgress);
    write(`${flags.json ? JSON.stringify(result) : print(result).map(printable).join('\n')}\n`);
  };
}
