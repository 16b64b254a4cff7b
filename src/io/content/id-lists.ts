import { largestAt } from '../../core/columns.ts';
import type { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import { formatCount, plural, quote } from '../../core/text.ts';
import type { ReadOptions } from '../options.ts';
import { readRows } from '../table/rows.ts';

const MOST_NAMED = 5;
/** Line by line, since a name may have spaces and commas in it; and by the separator that the file seems to have. */
const READINGS: ReadOptions[] = [{ delimiter: 'tab' }, {}];

/** Names the entries of a list that are no item. */
export function describeUnknown(entries: string[], items: Dictionary): string | undefined {
  const unknown = [...new Set(entries)].filter((id) => items.indexOf(id.trim().normalize()) < 0);
  if (unknown.length === 0) return undefined;
  const more = unknown.length > MOST_NAMED ? ` and ${formatCount(unknown.length - MOST_NAMED)} more` : '';
  const named = unknown.slice(0, MOST_NAMED).map(quote).join(', ');
  return `In the list to leave out, ${plural(unknown.length, 'name')} matched no item: ${named}${more}.`;
}

/** The items that a file lists, in whichever column has most of them. A first entry that is no item is a heading. */
export async function listedIds(file: Blob, items: Dictionary): Promise<{ ids: string[]; note?: string }> {
  const columns: string[][] = [];
  for (const reading of READINGS) {
    const rows = await readRows(file, { ...reading, as: 'items', header: false }, {});
    const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
    for (let at = 0; at < width; at++) columns.push(rows.flatMap((cells) => cells[at] || []));
    // A list may also be written along one line.
    if (rows.length === 1) columns.push(rows[0]!);
  }
  const isKnown = (id: string) => items.indexOf(id) >= 0;
  const known = columns.map((column) => [...new Set(column)].filter(isKnown));
  const best = largestAt(known.map(({ length }) => length));
  if (!known[best]?.length)
    throw new InputError(
      `It lists no item of the ratings, whose ids look like ${items.ids.slice(0, 2).map(quote).join(', ')}.`,
    );
  return { ids: known[best], note: describeUnknown(columns[best]!.slice(1), items) };
}
