import { type Kind, type Role, type Roles, rolesOf } from '../plan.ts';
import { namesAnId, namesAnotherNumber, rankName } from './names.ts';
import { countsRows, isText, isUnique, looksLikeScale, looksLikeTime, type Profile, quantile } from './profile.ts';

/** Picks a role's column by what its cells look like, from those that have no role yet. */
type Picker = (free: Profile[], roles: Roles, all: Profile[]) => Profile | undefined;

const most = (profiles: Profile[], measure: (profile: Profile) => number) =>
  profiles.toSorted((a, b) => measure(b) - measure(a))[0];

const firstId: Picker = (free) => free.find(({ name }) => namesAnId(name)) ?? free.find((profile) => !profile.isDate);

/** The columns left once the ids that are still to be picked have taken the first ones. */
function afterIds(free: Profile[], roles: Roles, ids: Role[]): Profile[] {
  return free.filter(({ isDate }) => !isDate).slice(ids.filter((role) => !(role in roles)).length);
}

const mayBeValue = (profile: Profile) => profile.numbers && !(profile.name && namesAnotherNumber(profile.name));

const pickRating: Picker = (free, roles, all) => {
  const usual = afterIds(free, roles, ['user', 'item']).filter(mayBeValue);
  // The rating nearly always follows the ids, but a handful of small values is one wherever it stands.
  const few = (profile: Profile) => looksLikeScale(profile, 10) && profile.distinct > 1 && profile.distinct <= 21;
  const elsewhere = free.filter((profile) => mayBeValue(profile) && few(profile) && profile.cells.length > 50);
  const varied = (profile: Profile) => profile.distinct > profile.cells.length / 4 && quantile(profile, 0.5) > 100;
  const reordered = usual[0] && varied(usual[0]) && !isSorted(elsewhere[0]) ? elsewhere[0] : undefined;
  // Under a header of unfamiliar names, any old number in a wide table is not a rating.
  const last = all[0]!.name && all.length > 4 ? undefined : usual[0];
  return usual.find((profile) => looksLikeScale(profile)) ?? reordered ?? last;
};

function isSorted(profile?: Profile): boolean {
  return !!profile?.cells.every((cell, row, cells) => row === 0 || +cell >= +cells[row - 1]!);
}

/** For each kind, the roles in the order in which they pick. */
const PICKERS: Record<Kind, [Role, Picker][]> = {
  ratings: [
    [
      'time',
      (free, roles) => free.find(({ isDate }) => isDate) ?? afterIds(free, roles, ['user', 'item']).find(looksLikeTime),
    ],
    ['rating', pickRating],
    // With a familiar header that names an item and no user, the ratings are one person's.
    [
      'user',
      (free, roles, all) =>
        'item' in roles && isUnique(all[roles.item ?? 0]!) && 'rating' in roles && all.length > 3
          ? undefined
          : firstId(free, roles, all),
    ],
    ['item', firstId],
  ],
  network: [
    ['source', firstId],
    ['target', firstId],
    ['weight', (free) => free.find((profile) => mayBeValue(profile) && !looksLikeTime(profile))],
  ],
  posts: [
    ['text', (free) => most(free.filter(isText), ({ words }) => words)],
    ['time', (free) => free.find(({ isDate }) => isDate)],
    ['id', (free) => free.find((profile) => !profile.name && profile.numbers && isUnique(profile))],
    [
      'author',
      (free) =>
        most(
          free.filter((profile) => !profile.name && isText(profile) && profile.words < 1.1),
          ({ distinct }) => distinct,
        ),
    ],
    ['label', (free) => free.find(({ name, distinct }) => !name && distinct <= 5)],
  ],
  items: [
    ['item', (free) => free.find(isUnique)],
    ['title', (free) => free.find((profile) => isText(profile) && profile.distinct > 0.7 * profile.cells.length)],
  ],
};

/** Gives roles by the user's choice, then by column name, then by content. A role chosen as `undefined` stays empty. */
export function assignRoles(kind: Kind, profiles: Profile[], chosen: Roles): Roles {
  const roles = { ...chosen };
  const isIndex = (profile: Profile) =>
    profile.column === 0 && !profile.name && profiles.length > 3 && countsRows(profile);
  const free = () =>
    profiles.filter(
      (profile) => !Object.values(roles).includes(profile.column) && (kind !== 'ratings' || !isIndex(profile)),
    );

  for (const role of rolesOf(kind)) {
    // In a table of items the id is found by being unique, and `title` must not be taken for it.
    if (role in roles || (kind === 'items' && role === 'item')) continue;
    const [best] = free().toSorted((a, b) => Math.sign(rankName(a.name, role) - rankName(b.name, role)) || 0);
    if (!best || rankName(best.name, role) === Infinity) continue;
    // A bare "name" or "title" is the item only where no column looks more like an id.
    const hasOtherId = free().some(({ name }) => namesAnId(name) && name.length > 2);
    if (!(role === 'item' && rankName(best.name, 'title') < Infinity && hasOtherId)) roles[role] = best.column;
  }
  for (const [role, pick] of PICKERS[kind]) {
    const picked =
      role in roles
        ? undefined
        : pick(
            free().filter(({ cells }) => cells.length > 0),
            roles,
            profiles,
          );
    if (picked) roles[role] = picked.column;
  }
  return Object.fromEntries(Object.entries(roles).filter(([, column]) => column !== undefined));
}
