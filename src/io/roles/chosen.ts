import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { ReadOptions } from '../options.ts';
import { normalize } from './names.ts';
import { type Kind, KIND_LABELS, type Role, type Roles, rolesOf } from './plan.ts';
import type { Profile } from './profile.ts';

export const describeColumn = ({ name, column }: Profile) => (name ? quote(name) : `column ${column + 1}`);

function findColumn(wanted: string | number, columns: Profile[], hint = ''): number | undefined {
  if (wanted === 'none') return undefined;
  const byName = columns.findIndex(({ name }) => name && normalize(name) === normalize(String(wanted)));
  const column = /^\d+$/.test(String(wanted)) ? Number(wanted) - 1 : byName;
  if (column >= 0 && column < columns.length) return column;
  const names = columns.slice(0, 20).map(({ name }) => quote(name));
  const known = columns.some(({ name }) => name) ? names.join(', ') : `numbered 1 to ${columns.length}`;
  throw new InputError(`The file has no column ${quote(String(wanted))}. Its columns are ${known}.${hint}`);
}

/** The roles that the user gave, with `undefined` for those that are to have no column. */
export function chosenRoles(
  kind: Kind,
  { columns: given = {} }: ReadOptions,
  columns: Profile[],
  hint?: string,
): Roles {
  const roles: Roles = {};
  for (const [role, wanted] of Object.entries(given) as [Role, string | number][]) {
    if (!rolesOf(kind).includes(role)) {
      throw new InputError(
        `A file of ${KIND_LABELS[kind]} has no ${role} column. Its roles are: ${rolesOf(kind).join(', ')}.`,
      );
    }
    const column = findColumn(wanted, columns, hint);
    const taken = rolesOf(kind).find((other) => column !== undefined && roles[other] === column);
    if (taken) throw new InputError(`One column cannot be both the ${taken} and the ${role}.`);
    roles[role] = column;
  }
  return roles;
}

/** What an option would call a column: its name, unless that could be taken for another's. */
export const keyOfColumn = ({ name, column }: Profile, columns: Profile[]) =>
  /\p{L}/u.test(name) && findColumn(name, columns) === column ? name : column + 1;
