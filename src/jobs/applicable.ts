import { isInputError } from '../core/errors.ts';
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
