import { type Dictionary, smallInteger } from '../../core/dictionary.ts';
import { plural, quote } from '../../core/text.ts';
import type { Note } from '../options.ts';

/** More ids than this were not typed by hand. */
const MOST_TYPED_IDS = 100_000;

/** Ids are compared exactly, so "Ann" and "ann" are two people. That may be a slip, which only the user can know. */
export function noteLookalikes({ ids }: Dictionary, noun: string): Note[] {
  if (ids.length > MOST_TYPED_IDS) return [];
  const firstOfForm = new Map<string, string>();
  const pairs: string[][] = [];
  for (const id of ids) {
    const form =
      smallInteger(id) >= 0
        ? id
        : id
            .normalize('NFKC')
            .toLowerCase()
            .replace(/[\s\p{C}]+|\.0?$/gu, '');
    if (firstOfForm.has(form)) pairs.push([firstOfForm.get(form)!, id]);
    else firstOfForm.set(form, id);
  }
  if (pairs.length === 0) return [];
  const example = pairs[0]!.map(quote).join(' and ');
  return [
    {
      text: `Found ${plural(pairs.length, 'pair')} of ${noun} ids that look alike, such as ${example}. They are kept apart.`,
      unsure: true,
    },
  ];
}
