import type { Note } from '../options.ts';
import { Assignment } from './assignment.ts';
import { namesAnId } from './names.ts';
import { assignNetworkRoles, assignNodeRoles } from './network.ts';
import { type Kind, type Roles, rolesOf } from './plan.ts';
import { isText, isUnique, looksLikeTime, type Profile } from './profile.ts';
import { assignRatingRoles } from './rating-roles.ts';

const most = (profiles: Profile[], measure: 'words' | 'distinct') =>
  profiles.toSorted((a, b) => b[measure] - a[measure])[0];

/** Few values that are numbers or words of feeling. A few names are authors. */
const holdsLabels = ({ distinct, numbers, cells }: Profile) =>
  distinct <= 5 && (!!numbers || cells.some((cell) => /^(neg|pos|neu|spam$|true$|yes$)/i.test(cell)));

function assignPostRoles(columns: Assignment): void {
  columns.give('time', columns.named('time').find(looksLikeTime));
  for (const role of rolesOf('posts')) columns.give(role, columns.named(role)[0]);
  // A review's stars say how it feels. A score counts other people's votes.
  columns.give(
    'label',
    columns.named('rating').find((profile) => holdsLabels(profile) && !/score/i.test(profile.name)),
  );
  columns.give('text', most(columns.free.filter(isText), 'words'));
  columns.give(
    'time',
    columns.free.find(({ isDate }) => isDate),
  );
  const unnamed = () => columns.free.filter(({ name, cells }) => /^(\d+\.)?$/.test(name) && cells.length > 0);
  columns.give(
    'id',
    unnamed().find((profile) => profile.numbers && isUnique(profile)),
  );
  columns.give('label', unnamed().find(holdsLabels));
  columns.give(
    'author',
    most(
      unnamed().filter((profile) => isText(profile) && profile.words < 1.1),
      'distinct',
    ),
  );
  columns.give(
    'label',
    unnamed().find(({ distinct }) => distinct <= 5),
  );
}

function assignTitleRoles(columns: Assignment): void {
  columns.give('title', columns.named('title')[0]);
  const unique = columns.free.filter(isUnique);
  columns.give(
    'item',
    columns.named('item').find(isUnique) ??
      unique.find(({ name }) => namesAnId(name)) ??
      unique[0] ??
      columns.named('item')[0],
  );
  columns.give(
    'title',
    columns.free.find((profile) => isText(profile) && profile.distinct > 0.7 * profile.cells.length),
  );
}

const ASSIGNERS: Record<Kind, (columns: Assignment) => Note[] | void> = {
  ratings: assignRatingRoles,
  network: assignNetworkRoles,
  posts: assignPostRoles,
  items: assignTitleRoles,
  nodes: assignNodeRoles,
};

/** Gives roles by the user's choice, then by column name, then by content. */
export function assignRoles(kind: Kind, profiles: Profile[], chosen: Roles): { roles: Roles; notes: Note[] } {
  const columns = new Assignment(profiles, chosen);
  const notes = ASSIGNERS[kind](columns) ?? [];
  return { roles: columns.roles, notes };
}
