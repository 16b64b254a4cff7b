import { InputError } from '../../../core/errors.ts';
import { memoized } from '../../../core/memoized.ts';
import { quote } from '../../../core/text.ts';
import type { Note } from '../../options.ts';
import { findLists, movesAbout } from '../../table/lists.ts';
import { chosenRoles, describeColumn, keyOfColumn } from '../chosen.ts';
import { type Evidence, NEVER, when } from '../fits/fit.ts';
import { namesPeople, normalize, suits } from '../names.ts';
import { type Profile, PROSE, sharedIds, shareOf, wordsIn } from '../profile.ts';
import { CONCLUSIVE, noted, type Offerer } from './offer.ts';

/** Each node once, followed by any number of others: NetworkX's adjacency list, or "Name, Friend 1, Friend 2". */
function listsNeighbours([first, ...rest]: Profile[], rows: string[][]): boolean {
  if (!first!.isUnique) return false;
  const stems = new Set(rest.map(({ name }) => /^(\D+)\d+$/.exec(normalize(name))?.[1]));
  if (first!.name)
    return (
      rest.length > 1 &&
      stems.size === 1 &&
      !stems.has(undefined) &&
      rest.every((other) => other.isText && sharedIds(first!, other) > 0.3)
    );
  const owners = new Set(first!.cells);
  const lists = rows.map((cells) => cells.slice(1).filter(Boolean));
  const others = lists.flat();
  const areNodes = first!.numbers
    ? others.every((id) => /^\d+$/.test(id))
    : others.filter((id) => owners.has(id)).length > 0.3 * others.length;
  return (
    areNodes &&
    new Set(rows.map(({ length }) => length)).size > 2 &&
    lists.every((ids) => new Set(ids).size === ids.length)
  );
}

export const neighbours: Offerer = ({ columns, rows }) => ({
  score: listsNeighbours(columns, rows) ? CONCLUSIVE : NEVER,
  plan: { kind: 'network', layout: 'lists', roles: { source: 0 } },
  notes: noted('Each row is read as a node, followed by those that it links to.'),
});

/** Baskets differ in size and have no gaps, and a product comes in many of them, once each and at any place. */
export function holdBaskets(rows: string[][]): boolean {
  const lists = rows.map((cells) => cells.slice(0, cells.findLastIndex(Boolean) + 1));
  const sizes = Object.values(Object.groupBy(lists, ({ length }) => length));
  if (sizes.length < 3 || sizes.some((alike) => alike!.length > 0.7 * lists.length)) return false;
  const entries = lists.flat();
  const different = [...new Set(entries)];
  return (
    different.length < 0.6 * entries.length &&
    shareOf(lists, (list) => !list.includes('') && new Set(list).size === list.length) > 0.8 &&
    shareOf(different, (entry) => wordsIn(entry) >= PROSE) < 0.1 &&
    movesAbout(lists, 0.3)
  );
}

/** One basket a line. Under a header, the products start at "Item 1", and an order or a customer may come before. */
export const baskets: Offerer = ({ columns, rows }) => {
  const item = Math.max(
    0,
    columns.findIndex(({ name }) => /^\D+0?1$/.test(normalize(name))),
  );
  const before = (['order', 'user'] as const).flatMap((role) => {
    const found = columns.slice(0, item).find((column) => column.suits(role));
    return found ? [[role, found.column]] : [];
  });
  return {
    score: holdBaskets(rows.map((cells) => cells.slice(item))) ? CONCLUSIVE - 1 : NEVER,
    plan: { kind: 'ratings', layout: 'lists', roles: { item, ...Object.fromEntries(before) } },
    notes: noted('Each row is read as a basket, and each cell as a product in it.'),
  };
};

/** The named columns whose cells list several names, such as a paper's authors. */
export const listColumns = memoized(({ columns }: Evidence) =>
  columns.filter(
    (column) =>
      column.name && column.distinct > 1 && column.isText && findLists(column.values)?.some(({ length }) => length > 1),
  ),
);

/** A column in which the names of each cell are linked to one another. */
export const groups: Offerer = (table, { linksFrom, columns: given }) => {
  const { columns } = table;
  if (linksFrom === undefined && (given?.source || given?.target)) return undefined;
  const likeliestFirst = listColumns(table).toSorted((a, b) => +namesPeople(b.name) - +namesPeople(a.name));
  const offer = (source: number, score: number, notes: Note[]) => ({
    score,
    plan: { kind: 'network', layout: 'rows', roles: { source }, isGrouped: true } as const,
    notes,
  });
  if (linksFrom !== undefined) {
    const lists = likeliestFirst.map(describeColumn).join(', ');
    const hint = lists && ` Lists of names are in ${lists}.`;
    const { source } = chosenRoles('network', { columns: { source: linksFrom } }, columns, hint);
    if (source === undefined) throw new InputError(`Name the column that the links come from.${hint}`);
    return offer(source, Infinity, []);
  }
  // Beside a column of single names, a list is that name's targets.
  const [first, second] = likeliestFirst.filter(({ name }) => columns.length > 2 && !suits(name, 'target'));
  if (!first) return undefined;
  const answers = likeliestFirst
    .slice(0, 4)
    .map((column) => ({ label: column.name, read: { linksFrom: keyOfColumn(column, columns) } }));
  const text = second
    ? `Which column's names should be linked when they share a cell: ${answers.map(({ label }) => quote(label)).join(' or ')}?`
    : `Names that share a cell of ${describeColumn(first)} are linked. Is that right?`;
  const note: Note = { text, option: 'linksFrom', unsure: true, answers: second && answers };
  return offer(first.column, 3 + when(namesPeople(first.name), 5), [note]);
};
