import { wordsFor } from '../../io/content/ratings/words.ts';
import type { Inspection } from '../../io/inspection.ts';
import type { Run as AnyRun } from '../run.ts';

/** A run on a file of ratings. */
export type Run = AnyRun & { inspection?: Inspection & { kind: 'ratings' } };

/** What the file's owner calls users, items and picks. `anItem` has its article. */
export function wordsOf({ inspection }: Run) {
  const words = wordsFor(inspection ?? {});
  return { ...words, anItem: `${/^[aeiou]/.test(words.item) ? 'an' : 'a'} ${words.item}` };
}
