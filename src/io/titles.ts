import { InputError } from '../data/errors.ts';
import { quote } from '../data/text.ts';
import type { RatingsContent } from './ratings.ts';

/** Gives items their titles by id, and returns how many got one. A file that matches no item changes nothing. */
export function joinTitles({ items, titles }: RatingsContent, byId: Map<string, string>): number {
  const matched = items.ids.filter((id) => byId.has(id));
  if (matched.length === 0) {
    const examples = (ids: Iterable<string>) => [...ids].slice(0, 2).map(quote).join(', ');
    throw new InputError(
      `None of its ids (${examples(byId.keys())}, …) is an item in the ratings (${examples(items.ids)}, …).`,
    );
  }
  for (const id of matched) titles[items.indexOf(id)] = byId.get(id);
  return matched.length;
}
