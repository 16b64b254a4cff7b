import { memoized } from '../../../core/memoized.ts';
import { isNoName, namesACount, namesADistance, namesAnId, namesEnds, namesTwins, normalize } from '../names.ts';
import { type Profile, returnedShare, sameShare, sharedIds } from '../profile.ts';
import { asId, clock, type Evidence, type Fit, lateness, NEVER, numbersRows, type Scoring, time, when } from './fit.ts';

/** Two columns that share this much of their values hold the same kind of thing. */
const SHARED = 0.3;

const statesDirection = memoized(
  ({ values }: Profile) => values.length > 0 && values.every((cell) => /^(un)?directed$/i.test(cell)),
);

function asEnd(column: Profile, role: 'source' | 'target', table: Evidence): number {
  const { distinct, cells } = column;
  // Users and items make a network of two kinds.
  const byName = Math.max(column.named(role), 0.3 * column.named(role === 'source' ? 'user' : 'item'));
  return (
    asId(column) +
    4 * byName -
    when(numbersRows(column, table), column.isNameless && !table.columns[1]?.name ? 0.7 : 3) -
    when(column.suits('weight') || column.suits('rating') || statesDirection(column), 3) -
    when(distinct <= 2 && cells.length > 2 * distinct, 0.5) -
    lateness(column)
  );
}

/** The evidence that two columns hold the same things. Small numbers recur by chance; names do not. */
function kinship(a: Profile, b: Profile): number {
  const shared = sharedIds(a, b);
  if (shared <= SHARED || sameShare(a, b) > 0.9) return 0;
  const overlap = (shared * Math.min(a.distinct, b.distinct)) / Math.max(a.distinct, b.distinct);
  return overlap + (a.isText && b.isText && Math.min(a.distinct, b.distinct) > 2 ? 4 : 0.6);
}

/** Two columns are of one kind if what describes them is: people, if both have a job; stations, if both have a district. */
function kinshipOfTraits(a: Profile, b: Profile, { columns }: Evidence): number {
  if (sharedIds(a, b) <= SHARED) return 0;
  const traitsOf = (end: Profile) =>
    columns.filter((trait) => trait.isText && trait.distinct < end.distinct && trait.follows(end));
  return Math.max(
    0,
    ...traitsOf(a).flatMap((one) => traitsOf(b).map((other) => when(one !== other && kinship(one, other) > 4, 5.5))),
  );
}

/** With a third of the kind, twins are a list: "Friend 1", "Friend 2", "Friend 3". */
function areNamedAlike(a: Profile, b: Profile, { columns }: Evidence): boolean {
  const third = new Set(['3', 'c'].map((end) => normalize(a.name).slice(0, -1) + end));
  const areTwins = a.column < b.column && namesTwins(a.name, b.name) && !isNoName(a.name);
  return namesEnds(a.name, b.name) || (areTwins && !columns.some(({ name }) => third.has(normalize(name))));
}

const target: Fit = (column, { source }, table) => {
  const own = asEnd(column, 'target', table);
  if (!source || own === NEVER) return own;
  const isShared = sharedIds(source, column) > SHARED;
  // Two plain names leave nothing for a third thing to add.
  const isNamedPair = column.named('target') < 0.5 && areNamedAlike(source, column, table);
  return (
    own +
    when(column.column > source.column, 0.1) +
    when(!isShared, -0.5) +
    when(isNamedPair, sharedIds(source, column) > 0 ? 5 : 1) +
    Math.max(
      kinship(source, column),
      kinshipOfTraits(source, column, table),
      when(isShared && returnedShare(source, column) > 0.3, 4.5),
    ) -
    when(sameShare(source, column) > 0.9 && column.cells.length > 4, 3) -
    when(column.follows(source) && column.distinct < source.distinct / 2, 1)
  );
};

/** A number beside a link may as well be a year or a distance, so only its name, or its lack of one, makes it the weight. */
const weight: Fit = (column, { source, target: end }) => {
  const { name, type, fill } = column;
  const byName = Math.max(column.named('weight'), when(namesACount(name) || column.suits('rating'), 0.8));
  if (namesADistance(name) || namesAnId(name)) return NEVER;
  if (type === 'blank') return when(byName > 0, 0.1) || NEVER;
  const hasSigns = column.isText && column.holdsRatings && column.wording.ladder === 'signs';
  if (!column.numbers && !hasSigns) return NEVER;
  const isTrait = [source, end].some((node) => column.follows(node));
  if (byName > 0) return byName - 0.1 * (1 - fill) - when(isTrait, 0.5);
  const isAfter = column.column > Math.max(source?.column ?? 0, end?.column ?? 0);
  return hasSigns || (column.isNameless && isAfter && !column.looksLikeTime) ? 0.5 - lateness(column) / 10 : NEVER;
};

/** Sensors log contacts in order, by a clock of their own that starts near 0. */
const linkTime: Fit = (column, given, table) => {
  const isElapsed =
    column.isNameless &&
    column.distinct > 20 &&
    !column.isUnique &&
    column.cells.every((cell, row, cells) => +cell >= +(cells[row - 1] ?? 0));
  return Math.max(time(column, given, table), isElapsed ? 0.5 : NEVER);
};

export const links: Scoring = {
  telling: { source: (column, _, table) => asEnd(column, 'source', table), target, weight },
  further: { direction: (column) => when(statesDirection(column), 1) || NEVER, time: linkTime, clock },
  whole: (_, { remarks }) => when(/\b(graph|nodes|edges|a?sym)\b/i.test(remarks), 7),
};
