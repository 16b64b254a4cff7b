import { cleanText, toNumber } from '../../table/cells.ts';
import { chosenRoles, describeColumn } from '../chosen.ts';
import { NEVER, when } from '../fits/fit.ts';
import { maySuit, namesAnAttribute, namesAnId, namesASummary, normalize, suits } from '../names.ts';
import type { Role } from '../plan.ts';
import { type Profile, PROSE, shareOf } from '../profile.ts';
import { noted, type Offerer } from './offer.ts';

/** Some sheets begin each row with the number of ratings in it; the other cells hold a mark. */
function countsRatings([first, ...rest]: Profile[]): boolean {
  return first!.byRow.every((count, row) => {
    const unrated = rest.length - toNumber(count);
    const isMark = (mark: string) => rest.filter(({ byRow }) => byRow[row] === mark).length === unrated;
    return unrated === 0 || ['', '0', '99'].some(isMark);
  });
}

/** A high value of a column that a total at its foot, or a "not rated" mark, does not move. */
function highValue({ numbers = new Float64Array() }: Profile): number {
  const rated = numbers.filter((value) => value !== 99 && value !== 999);
  return rated[Math.floor(0.8 * (rated.length - 1))] ?? 0;
}

/** The columns that hold ratings: those on the scale that most share, less totals, ages and ids. */
function itemColumns(columns: Profile[]): Profile[] {
  const first = columns[0]!;
  const startsWithOther = countsRatings(columns) || (first.cells.length > 1 && first.ascends) || first.suits('user');
  const isOther = ({ name }: Profile) =>
    namesASummary(name) || namesAnId(name) || (namesAnAttribute(name) && !name.includes(' '));
  const rated = columns
    .slice(+startsWithOther)
    .filter((column) => !isOther(column) && (column.cells.length > 0 ? column.holdsRatings : column.name !== ''));
  const highs = Float64Array.from(rated.map(highValue).filter(Boolean)).sort();
  return rated.filter((column) => highValue(column) <= Math.max(10, 3 * (highs[highs.length >> 1] ?? 0)));
}

/** Each doubling of the columns on one scale adds evidence, and whatever the sheet leaves unexplained takes some. */
function scoreSheet(items: Profile[], unused: Profile[], user?: Profile): number {
  if (items.length < 2 || items.some((item) => Math.abs(highValue(item)) > 100)) return NEVER;
  const others = user ? [user, ...unused] : unused;
  const has = (role: Role) => [...items, ...unused].some(({ name }) => maySuit(name, role));
  const isAThingsId = ({ name }: Profile) => namesAnId(name) && normalize(name) !== 'id' && !suits(name, 'user');
  // Flags are an item's genres, a user who comes again has a row for each item, and writing in every row has measures.
  const doubts = [
    when(unused.length > 0 && shareOf(items, (item) => item.looksLikeScale(1)) > 0.5, 0.9),
    when(user && !user.isUnique, 0.4),
    ...others.map(({ words, fill }) => when(words >= PROSE, 0.6 * fill ** 4)),
  ];
  return (
    doubts.reduce((points, doubt) => points * (1 - doubt), 4.5 * Math.log2(items.length)) +
    (user ? 4 * user.named('user') + (user.isUnique ? 1.5 : -3) : when(items.length < 5, -7)) -
    when(items.length < 4 && items.some(({ name }) => !name), 7) -
    when(others.some(isAThingsId) || (has('source') && has('target')), 12) -
    (8 * (+has('item') + +has('rating') + +has('target')) ** 2 + 6 * unused.length) / items.length
  );
}

/** Users down and items across. Without a header, items are numbered. */
export const sheet: Offerer = ({ columns }, options) => {
  const chosen = chosenRoles(
    'ratings',
    { columns: options.columns?.user === undefined ? {} : { user: options.columns.user } },
    columns,
  );
  const items = new Set(itemColumns(columns).filter(({ column }) => column !== chosen.user));
  const others = columns.filter((column) => !items.has(column) && column.cells.length > 0);
  const isId = (column: Profile) =>
    column.isUnique && column.words < PROSE && column.type !== 'date' && !namesASummary(column.name);
  const likeliest =
    others.find((column) => column.suits('user')) ??
    others.find(isId) ??
    others.find((column) => column.isText && column.words < PROSE);
  const user = 'user' in chosen ? columns[chosen.user ?? -1] : likeliest;
  const unused = others.filter((column) => column !== user);
  const except = unused.length > 0 ? `, except ${unused.slice(0, 8).map(describeColumn).join(', ')}` : '';
  let place = 0;
  const wideItems = columns.map((column) =>
    items.has(column) ? (++place, cleanText(column.name) || String(place)) : undefined,
  );
  return {
    score: scoreSheet(
      [...items].filter(({ fill }) => fill > 0),
      unused,
      user,
    ),
    plan: { kind: 'ratings', layout: 'wide', roles: user ? { user: user.column } : {}, wideItems },
    // "Movie" in the corner suggests a sheet with the items down.
    notes: noted(`Each row is read as a user and each column as an item${except}.`, !!user?.suits('item')),
  };
};
