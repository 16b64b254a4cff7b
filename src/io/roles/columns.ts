import { quote } from '../../core/text.ts';
import type { Note } from '../options.ts';
import { guessTimeUnit } from '../table/dates.ts';
import { findWording } from '../table/labels.ts';
import { entriesOfVector } from '../table/vectors.ts';
import { describeColumn, keyOfColumn } from './chosen.ts';
import type { Evidence, Given } from './fits/fit.ts';
import { namesACount, namesADistance, namesAPrice } from './names.ts';
import { type Kind, OWNERS, type Plan, type Role, type Roles } from './plan.ts';
import { agreement, type Profile, PROSE, shareOf } from './profile.ts';
import { assignRoles } from './score.ts';

/** The part of a plan that rests on what the columns hold, and that more rows can change. */
export type ColumnPlan = Pick<
  Plan,
  | 'roles'
  | 'timeUnit'
  | 'wording'
  | 'vectors'
  | 'vectorWidth'
  | 'watched'
  | 'unseen'
  | 'startsWithNumber'
  | 'endsWithText'
>;

/** Past this many, columns with no role are not looked at for what they describe. */
const MOST_WATCHED = 100;

function askAbout(role: Role, rivals: (Profile | undefined)[], { columns }: Evidence): Note {
  const [first, second] = rivals.filter((column) => !!column) as [Profile, Profile?];
  const shown = (column: Profile) => {
    const some = column.values.slice(0, 3).map((cell) => (cell.length > 30 ? `${cell.slice(0, 30)}…` : cell));
    return `${describeColumn(column)} (${some.join(', ')})`;
  };
  return {
    text: second
      ? `Which column is the ${role}: ${shown(first)} or ${shown(second)}?`
      : `Is ${shown(first)} the ${role}?`,
    option: 'columns',
    unsure: true,
    answers: [first, second].map((column) => ({
      label: column ? column.name || `Column ${column.column + 1}` : `There is no ${role}`,
      read: { columns: { [role]: column ? keyOfColumn(column, columns) : 'none' } },
    })),
  };
}

/** Roles that contents gave to a column with a name that says nothing. */
function noteUnfamiliar(given: Given, chosen: Roles): Note[] {
  const isFamiliar = (role: Role, column: Profile) =>
    column.named(role) > 0 || (role === 'rating' ? namesACount(column.name) : column.named('title') > 0);
  const claims = (['user', 'item', 'rating'] as const).flatMap((role) => {
    const column = given[role];
    return column?.name && !(role in chosen) && !isFamiliar(role, column)
      ? `${quote(column.name)} is read as the ${role}`
      : [];
  });
  return claims.length > 0 ? [{ text: `${claims.join(', ')}. Is that right?`, option: 'columns', unsure: true }] : [];
}

function noteWeight({ weight }: Given, chosen: Roles, spare: Profile[]): Note[] {
  const option = 'columns';
  if (weight && namesADistance(weight.name)) {
    const text = `A weight is a strength, so the links with the largest ${describeColumn(weight)} count most.`;
    return [{ text, option, unsure: true }];
  }
  if ('weight' in chosen) return [];
  if (weight)
    return weight.isNameless
      ? [{ text: `Each link's weight is read from ${describeColumn(weight)}: larger is stronger.`, option }]
      : [];
  const numbers = spare.filter(
    (column) => column.name && column.numbers && !column.looksLikeTime && column.named('id') === 0,
  );
  const distance = numbers.find(({ name }) => namesADistance(name));
  if (distance)
    return [{ text: `${describeColumn(distance)} is a distance and not a strength, so it is not the weight.`, option }];
  const text = `No column is read as the weight. You can choose ${numbers.slice(0, 4).map(describeColumn).join(' or ')}.`;
  return numbers.length > 0 ? [{ text, option, unsure: true }] : [];
}

/** Whether a column may turn out to have one value for each user, item or node. */
function mayDescribe(column: Profile, owner: Profile): boolean {
  const found = agreement(owner, column);
  return Number.isNaN(found)
    ? column.words < PROSE && column.type !== 'vector'
    : found > 0.9 || namesAPrice(column.name);
}

/** How the cells of the columns in use are read. */
export function planCells(columns: Profile[], roles: Roles, wideItems?: Plan['wideItems']): ColumnPlan {
  const of = (role: Role) => columns[roles[role] ?? -1];
  const last = columns.at(-1)!;
  const worded = columns.filter(
    (column) => column.isText && (wideItems?.[column.column] || column === (of('rating') ?? of('weight'))),
  );
  const time = of('time');
  return {
    roles,
    timeUnit: guessTimeUnit(time && time.quantile(0.01) >= 1000 ? time.quantile(0.5) : NaN),
    wording: worded.length > 0 ? findWording(worded.flatMap(({ values }) => values)) : undefined,
    vectors: columns.filter(({ type }) => type === 'vector').map(({ column }) => column),
    vectorWidth: of('vector') && entriesOfVector(of('vector')!.values[0] ?? '').length,
    startsWithNumber:
      Object.values(roles).includes(0) && shareOf(columns[0]!.byRow, (cell) => /^\d+$/.test(cell)) > 0.8,
    endsWithText: last.isText && last.words > 1.5 && (last === of('title') || last === of('text')),
  };
}

/** Gives each column of a table with one record a row its role, and says what is in doubt. */
export function planColumns(kind: Kind, table: Evidence, chosen: Roles) {
  const { given, rival } = assignRoles(kind, table, chosen);
  const roles: Roles = Object.fromEntries(Object.entries(given).map(([role, { column }]) => [role, column]));
  const spare = table.columns.filter((column) => !Object.values(given).includes(column));
  const owners = (OWNERS[kind] ?? []).flatMap((role) => given[role] ?? []);
  const places = (some: Profile[]) => some.slice(0, MOST_WATCHED).map(({ column }) => column);
  const plan: ColumnPlan = {
    ...planCells(table.columns, roles),
    watched: places(
      table.columns.filter(
        (column) =>
          (spare.includes(column) || column === given.price) && owners.some((owner) => mayDescribe(column, owner)),
      ),
    ),
    unseen: places(table.columns.filter(({ type }) => type === 'blank')),
  };
  const isAsked = rival && kind !== 'items' && kind !== 'nodes';
  const notes = [
    ...(isAsked ? [askAbout(rival.role, [given[rival.role], rival.column], table)] : []),
    ...(kind === 'ratings' && !isAsked ? noteUnfamiliar(given, chosen) : []),
    ...(kind === 'network' ? noteWeight(given, chosen, spare) : []),
  ];
  return { plan, notes, rival: rival?.column?.column };
}
