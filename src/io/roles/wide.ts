import { quote } from '../../core/text.ts';
import type { Note } from '../options.ts';
import { cleanText, toNumber } from '../table/cells.ts';
import { namesAnAttribute, namesAnId, namesASummary, normalize, suits } from './names.ts';
import type { Plan, Roles } from './plan.ts';
import { ascends, holdsRatings, isText, isUnique, looksLikeScale, type Profile, PROSE } from './profile.ts';

/** Jester's files begin each row with the number of ratings in it; the other cells hold a mark. */
function countsRatings([first, ...rest]: Profile[]): boolean {
  return first!.byRow.every((count, row) => {
    const unrated = rest.length - toNumber(count);
    return (
      unrated === 0 ||
      ['', '0', '99'].some((mark) => rest.filter(({ byRow }) => byRow[row] === mark).length === unrated)
    );
  });
}

/** A high value of a column that a total at its foot, or a "not rated" mark, does not move. */
function highValue({ numbers = new Float64Array() }: Profile): number {
  const rated = numbers.filter((value) => value !== 99 && value !== 999);
  return rated[Math.floor(0.8 * (rated.length - 1))] ?? 0;
}

/** The columns of a wide sheet that hold ratings: those on the scale that most share, less totals, ages and ids. */
function itemColumns(profiles: Profile[]): Profile[] {
  const first = profiles[0]!;
  const startsWithOther =
    countsRatings(profiles) || (first.cells.length > 1 && ascends(first)) || suits(first.name, 'user');
  const isOther = ({ name }: Profile) =>
    namesASummary(name) || namesAnId(name) || (namesAnAttribute(name) && !name.includes(' '));
  const rated = profiles
    .slice(startsWithOther ? 1 : 0)
    .filter((profile) => !isOther(profile) && (profile.cells.length > 0 ? holdsRatings(profile) : profile.name !== ''));
  const highs = rated
    .map(highValue)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const usual = highs[highs.length >> 1] ?? 0;
  return rated.filter((profile) => highValue(profile) <= Math.max(10, 3 * usual));
}

/** Users down and items across: most columns on one scale, and not the names that a long table or a catalogue has. */
export function looksWide(profiles: Profile[]): boolean {
  const items = itemColumns(profiles).filter(({ cells }) => cells.length > 0);
  const others = profiles.filter((profile) => profile.cells.length > 0 && !items.includes(profile));
  const onScale = items.every((profile) => Math.abs(highValue(profile)) <= 100);
  if (!onScale || items.length < 2 || items.length <= others.length) return false;

  const [, ...rest] = profiles;
  const has = (role: 'item' | 'rating' | 'target') => rest.some(({ name }) => suits(name, role));
  const hasIds = rest.some(({ name }) => namesAnId(name));
  if (
    items.length < 12 &&
    (has('target') || (has('item') && has('rating')) || hasIds || (items.length < 5 && (has('item') || has('rating'))))
  )
    return false;
  // Where every row has writing, the few numbers beside it are measures of a post. A survey's comments are often blank.
  if (items.length < 12 && others.some(({ name, words, fill }) => suits(name, 'text') && words >= PROSE && fill > 0.9))
    return false;
  // Flags beside a user, an item and a rating describe the item.
  const areFlags = (some: Profile[]) => some.filter((profile) => looksLikeScale(profile, 1)).length > some.length / 2;
  if (has('item') && has('rating') && (areFlags(items) || !isUnique(profiles[0]!))) return false;
  const listsThings = others.some(({ name }) => namesAnId(name) && normalize(name) !== 'id' && !suits(name, 'user'));
  const flagsGenres = others.length > 1 && items.every((profile) => looksLikeScale(profile, 1));
  if (listsThings || flagsGenres) return false;
  // A few numbers under no names are more likely ids and a rating.
  return items.length > 4 || (others.some(isUnique) && (items.length > 3 || items.every(({ name }) => name)));
}

/** The user column, if there is one, and the item of each column. Without a header, items are numbered. */
export function planWide(profiles: Profile[], chosen: Roles): Pick<Plan, 'roles' | 'wideItems'> & { notes: Note[] } {
  const items = itemColumns(profiles).filter(({ column }) => column !== chosen.user);
  const others = profiles.filter((profile) => !items.includes(profile) && profile.cells.length > 0);
  const ids = others.filter((profile) => isUnique(profile) && profile.type !== 'date' && !namesASummary(profile.name));
  const likeliest = others.find(({ name }) => suits(name, 'user')) ?? ids[0] ?? others.find(isText);
  const user = 'user' in chosen ? profiles[chosen.user ?? -1] : likeliest;

  const unused = others.filter((profile) => profile !== user);
  const names = unused.slice(0, 8).map(({ name, column }) => (name ? quote(name) : `column ${column + 1}`));
  const text = `Each row is read as a user and each column as an item${names.length > 0 ? `, except ${names.join(', ')}` : ''}.`;
  const itemOf = new Map(items.map(({ column, name }, position) => [column, cleanText(name) || String(position + 1)]));
  // "Movie" in the corner suggests a sheet with the items down.
  const unsure = suits(user?.name ?? '', 'item');
  return {
    roles: user ? { user: user.column } : {},
    wideItems: profiles.map(({ column }) => itemOf.get(column)),
    notes: [{ text, option: 'layout', unsure }],
  };
}
