import { gather } from '../../../core/columns.ts';
import { InputError } from '../../../core/errors.ts';
import { gatherRatings } from '../../../core/ratings.ts';
import { Ledger } from '../../table/ledger.ts';
import type { RatingsData } from '../file-data.ts';
import { compact, tallyLines } from './content.ts';
import { gatherLines } from './lines.ts';

/** The data as if the file had only some of its lines, or without those some of its ratings. */
export function partOfRatings(data: RatingsData, rows: Uint32Array): RatingsData {
  const all = data.lines ?? data.ratings;
  const users = compact({ indices: all.user, dictionary: data.users }, rows);
  const items = compact({ indices: all.item, dictionary: data.items }, rows);
  const ends = { users: users.dictionary.size, items: items.dictionary.size, user: users.indices, item: items.indices };
  const ledger = new Ledger();
  const part = {
    ...data,
    users: users.dictionary,
    items: items.dictionary,
    titles: items.dictionary.ids.map((id) => data.titles[data.items.indexOf(id)]),
    fileLines: data.fileLines && gather(data.fileLines, rows),
    ledger,
  };
  if (!data.lines)
    return { ...part, ratings: { ...gatherRatings(all, rows), ...ends }, rows: ledger.count(rows.length, 0) };
  const lines = { ...gatherLines(data.lines, rows), ...ends };
  const { ratings, rows: counts } = tallyLines(lines, ledger);
  if (ratings.value.length === 0)
    throw new InputError('The filter leaves only returns and the lines of guests, which is nothing to learn from.');
  return { ...part, lines, ratings, rows: counts };
}
