import type { Dictionary } from './dictionary.ts';
import { InputError } from './errors.ts';
import { quote } from './text.ts';

/** Case and accents do not matter in a search. */
export const fold = (text: string) =>
  (/^[ -~]*$/.test(text) ? text : text.normalize('NFD').replace(/\p{M}/gu, '')).toLowerCase();

/** The first indices of `order` whose text has every word of the query. An exact id comes before them all. */
export function search(
  query: string,
  ids: Dictionary,
  order: Uint32Array,
  textOf: (index: number) => string,
  limit: number,
) {
  const words = fold(query)
    .split(/[\s,]+/)
    .filter(Boolean);
  const exact = ids.indexOf(query.trim());
  const found = exact >= 0 ? [exact] : [];
  for (let at = 0; at < order.length && found.length < limit; at++) {
    const text = fold(textOf(order[at]!));
    if (order[at] !== exact && words.every((word) => text.includes(word))) found.push(order[at]!);
  }
  return found;
}

export function findId(ids: Dictionary, id: string, noun: string): number {
  const index = ids.indexOf(String(id).trim().normalize());
  if (index >= 0) return index;
  throw new InputError(
    `There is no ${noun} ${quote(String(id))}. Ids in the file look like ${ids.ids.slice(0, 3).map(quote).join(', ')}.`,
  );
}
