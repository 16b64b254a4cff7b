import type { Dictionary } from '../../core/dictionary.ts';
import { InputError } from '../../core/errors.ts';
import { formatCount, plural, quote } from '../../core/text.ts';
import type { Note } from '../options.ts';
import { suits, wordsOf } from '../roles/names.ts';
import type { Role } from '../roles/plan.ts';
import { encodingDoubts } from '../streams/encoding.ts';
import type { DescribedColumn, Descriptions } from './descriptions.ts';
import type { ItemsData, RatingsData } from './file-data.ts';

export type Subject = 'items' | 'users';

export const countMatches = (ids: Dictionary, table: Pick<Descriptions, 'ids'>) =>
  ids.ids.filter((id) => table.ids.indexOf(id) >= 0).length;

/** Whom a table describes: as its id column or its file is named, or else those whose ids it shares most fully. */
export function guessSubject(data: RatingsData, table: ItemsData, fileName: string): Subject {
  const { header, roles } = table.preview.plan;
  for (const names of [[header?.[roles.item!] ?? ''], wordsOf(fileName)]) {
    const says = (role: Role) => names.some((name) => suits(name, role));
    if (says('user') !== says('item')) return says('user') ? 'users' : 'items';
  }
  const overlap = (ids: Dictionary, matches = countMatches(ids, table)) =>
    matches / (ids.size + table.ids.size - matches);
  // A catalogue often has many items that no one rated, and has titles.
  return overlap(data.users) > (roles.title === undefined ? 1 : 4) * overlap(data.items) ? 'users' : 'items';
}

/** The ratings with a table about their items or users. A table that matches none of them is refused. */
export function joinTable(data: RatingsData, subject: Subject, table: ItemsData, name: string) {
  const { ids } = data[subject];
  const matched = countMatches(data[subject], table);
  const noun = subject.slice(0, -1);
  if (matched === 0) {
    const examples = (list: string[]) => list.slice(0, 2).map(quote).join(', ');
    throw new InputError(
      `None of its ids (${examples(table.ids.ids)}, …) is ${subject === 'items' ? 'an item' : 'a user'} in the ratings (${examples(ids)}, …).`,
    );
  }
  const faults = table.ledger
    .summarize()
    .map(({ count, reason, line }) => ` Left out of it: ${plural(count, 'row')} (${reason}, first on line ${line}).`);
  const notes: Note[] =
    matched < ids.length || faults.length > 0
      ? [
          {
            text: `${name} describes ${formatCount(matched)} of the ${plural(ids.length, noun)}.${faults.join('')}`,
            unsure: faults.length > 0 || 2 * matched < ids.length,
          },
        ]
      : [];
  const joined: RatingsData = {
    ...data,
    titles:
      subject === 'items'
        ? ids.map((id, item) => table.labels[table.ids.indexOf(id)] ?? data.titles[item])
        : data.titles,
    described: { ...data.described, [subject]: [...data.described[subject], table] },
    preview: {
      ...data.preview,
      notes: [...data.preview.notes, ...notes, ...encodingDoubts(name, table.preview.notes)],
    },
  };
  return { data: joined, matched };
}

/** Every column about some items or users, in the order of `ids`. Titles are one column, whichever file gave them. */
export function columnsOf(
  { described, titles }: Pick<RatingsData, 'described' | 'titles'>,
  subject: Subject,
  ids: string[],
): DescribedColumn[] {
  const named = ids.map((_, index) => (subject === 'items' ? titles[index] : undefined));
  const columns = described[subject].flatMap((table) => {
    const rows = ids.map((id) => table.ids.indexOf(id));
    rows.forEach((row, index) => (named[index] = table.labels[row] ?? named[index]));
    return table.columns.map(({ name, values }) => ({ name, values: rows.map((row) => values[row]) }));
  });
  return named.some(Boolean) ? [{ name: 'title', values: named }, ...columns] : columns;
}
