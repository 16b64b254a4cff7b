import { fstatSync, writeFileSync } from 'node:fs';
import { explained } from '../api/disk/system.ts';
import { printable } from './print.ts';

export const BAD_INPUT = 2;
let hasFailed = false;

export function complain(message: string): void {
  console.error(`error: ${printable(message)}`);
  process.exitCode = BAD_INPUT;
}

/** The job goes on, since its files are still wanted. A reader such as `head` may leave before the end, which is no fault. */
function lose(error: NodeJS.ErrnoException): void {
  if (!hasFailed && error.code !== 'EPIPE') complain(`Standard output: ${explained(error).message}`);
  hasFailed = true;
}

process.stdout.on('error', lose);
// There is nowhere left to tell of it.
process.stderr.on('error', () => {});

/** Writes to standard output. To a file, Node's stream would drop the rest in silence when the disk fills part of the way. */
export function write(text: string): void {
  if (hasFailed) return;
  try {
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    lose(error as Error);
  }
}
