import { quote } from '../../core/text.ts';
import type { Note } from '../options.ts';
import type { Assignment } from './assignment.ts';
import {
  mayNameARating,
  namesACount,
  namesAnAttribute,
  namesAnId,
  namesAnotherThing,
  normalize,
  suits,
} from './names.ts';
import { agreement, ascends, holdsRatings, isUnique, looksLikeScale, looksLikeTime, type Profile } from './profile.ts';

const ID_ROLES = ['user', 'item'] as const;

/** The columns that could hold the ids still missing, likeliest first. Row numbers and order numbers come last. */
function idCandidates(columns: Assignment): Profile[] {
  const plain = columns.profiles.filter((profile) => profile !== columns.of('time'));
  const numbersRows = (profile: Profile) =>
    isUnique(profile) &&
    plain.length > (profile.name ? 2 : 3) &&
    (normalize(profile.name) === 'id' || ascends(profile));
  const doubt = (profile: Profile) =>
    numbersRows(profile) || namesAnotherThing(profile.name) ? 2 : namesAnId(profile.name) ? 0 : 1;
  return columns.free
    .filter(({ name, cells, isDate }) => cells.length > 0 && !isDate && !namesAnAttribute(name))
    .sort((a, b) => doubt(a) - doubt(b));
}

/** An age follows the user and a price the item. A rating depends on both. */
function isAttribute(profile: Profile, columns: Assignment): boolean {
  const follows = (id?: Profile) => id !== undefined && agreement(id, profile) > 0.98;
  return profile.distinct > 1 && ID_ROLES.some((role) => follows(columns.of(role)));
}

function namedRating(columns: Assignment): Profile | undefined {
  const named = columns.named('rating');
  const filled = columns.free.filter(holdsRatings);
  const candidates = [
    ...named.filter(holdsRatings),
    ...filled.filter(({ name }) => namesACount(name)),
    ...filled.filter((profile) => mayNameARating(profile.name) && !isAttribute(profile, columns)),
  ];
  // A column of ratings that cannot be read is an error to report, not a column to pass over.
  return candidates.find((profile) => !isAttribute(profile, columns)) ?? candidates[0] ?? named[0];
}

/** One person's export lists each item once, and has nothing that repeats as a user would. */
function personalItem(columns: Assignment): Profile | undefined {
  const item = columns.of('item') ?? columns.named('title')[0];
  if (!columns.isOpen('user') || !columns.of('rating')?.name || !item || !isUnique(item)) return undefined;
  const others = idCandidates(columns).filter((profile) => profile !== item);
  const mayBeUser = (other: Profile) =>
    columns.profiles.length <= 3 || (!isUnique(other) && (namesAnId(other.name) || suits(other.name, 'title')));
  return others.some(mayBeUser) ? undefined : item;
}

function repeatedShare([a, b]: Profile[]): number {
  return 1 - new Set(a!.byRow.map((cell, row) => `${cell}\n${b!.byRow[row]}`)).size / a!.byRow.length;
}

/** With no names, the rating follows the ids. If that makes many pairs repeat, it stands before or between them. */
function ratingAmongIds(columns: Assignment): Profile | undefined {
  const three = idCandidates(columns).slice(0, 3);
  if (three.length < 3 || !ID_ROLES.every((role) => columns.isOpen(role)) || three[0]!.byRow.length < 50)
    return undefined;
  const usual = repeatedShare(three);
  const fitsBetter = (profile: Profile) => repeatedShare(three.filter((other) => other !== profile)) < usual / 4;
  return usual > 0.1 ? three.find((profile) => looksLikeScale(profile, 10) && fitsBetter(profile)) : undefined;
}

function unnamedRating(columns: Assignment, idsAreNamed: boolean): Profile | undefined {
  const lastId = Math.max(...ID_ROLES.map((role) => columns.of(role)?.column ?? -1));
  const spare = columns.free.filter((profile) => profile.cells.length > 0 && (profile.name || profile.column > lastId));
  const mayRate = (profile: Profile) =>
    holdsRatings(profile) &&
    !isAttribute(profile, columns) &&
    ![namesAnId, namesAnAttribute, namesAnotherThing].some((is) => is(profile.name));
  // Where we know the other names and not this one, it is the rating only if there is nothing else in the file.
  if (idsAreNamed && spare.length > 1) return undefined;
  const candidates = spare.filter(mayRate);
  return candidates.find((profile) => looksLikeScale(profile)) ?? candidates[0];
}

/** An order has several lines, all of one user. A column of positions that is called "order" has not. */
function orderColumn(columns: Assignment): Profile | undefined {
  const user = columns.of('user');
  const rating = columns.of('rating');
  if (!user || (rating && !namesACount(rating.name))) return undefined;
  return columns.named('order').find((profile) => !isUnique(profile) && agreement(profile, user) > 0.95);
}

/** Gives the roles of a ratings file: by name where names are familiar, and else by content and position. */
export function assignRatingRoles(columns: Assignment): Note[] {
  for (const role of ID_ROLES) columns.give(role, columns.named(role)[0]);
  const idsAreNamed = ID_ROLES.every((role) => columns.of(role)?.name);
  const idsToCome = ID_ROLES.filter((role) => columns.isOpen(role)).length;
  const times = columns.named('time');
  columns.give('time', times.find(({ numbers, isDate }) => numbers ?? isDate) ?? times[0]);
  columns.give(
    'time',
    columns.free.find(({ isDate }) => isDate),
  );
  columns.give('rating', namedRating(columns));
  columns.give(
    'time',
    columns.free.slice(idsToCome).find((profile) => looksLikeTime(profile) && !namesAnId(profile.name)),
  );

  const ratingWasOpen = columns.isOpen('rating');
  if (ratingWasOpen) columns.give('rating', ratingAmongIds(columns));
  const soleUsersItem = personalItem(columns);
  columns.give('item', soleUsersItem);
  const open = soleUsersItem ? [] : ID_ROLES.filter((role) => columns.isOpen(role));
  const picked = idCandidates(columns)
    .slice(0, open.length)
    .sort((a, b) => a.column - b.column);
  open.forEach((role, at) => columns.give(role, picked[at]));
  columns.give('rating', unnamedRating(columns, idsAreNamed));
  const item = columns.of('item');
  columns.give(
    'title',
    columns.named('title').find((profile) => !item || !(agreement(item, profile) < 0.8)),
  );
  columns.give('order', orderColumn(columns));

  const guessed = [...open, ...(ratingWasOpen ? (['rating'] as const) : [])].filter((role) => columns.of(role)?.name);
  const claims = guessed.map((role) => `${quote(columns.of(role)!.name)} is read as the ${role}`);
  return claims.length > 0 ? [{ text: `${claims.join(', ')}. Is that right?`, option: 'columns', unsure: true }] : [];
}
