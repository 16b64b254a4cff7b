import { namesAnAttribute, namesTwins, normalize, suits } from './names.ts';
import type { Roles } from './plan.ts';
import { ascends, isText, looksLikeTime, type Profile, sharedIds } from './profile.ts';

type Pair = [source: Profile, target: Profile];

/** Past this, a table is too wide to try every pair of its columns. */
const MOST_COLUMNS = 40;
/** Two columns that share this much of their values hold the same kind of thing. */
const SHARED = 0.3;
const PREFIXES = [
  ['source', 'target'],
  ['from', 'to'],
  ['start', 'end'],
  ['origin', 'dest'],
  ['origin', 'destination'],
  ['src', 'dst'],
];

/** Spreadsheets and data frames number their rows. */
const countsRows = (profile: Profile) => /^(|id|index|row|unnamed0)$/.test(normalize(profile.name)) && ascends(profile);
const repeats = (a: Profile, b: Profile) =>
  a.byRow.filter((cell, row) => cell === b.byRow[row]).length > 0.9 * a.byRow.length;

function areNamedAsEnds([a, b]: Pair, all: Profile[]): boolean {
  const first = normalize(a.name);
  const second = normalize(b.name);
  if (PREFIXES.some(([from, to]) => first.startsWith(from!) && second === to + first.slice(from!.length))) return true;
  // With a third of the kind, they are a list: "Friend 1", "Friend 2", "Friend 3".
  const hasThird = all.some(({ name }) => ['3', 'c'].some((end) => normalize(name) === first.slice(0, -1) + end));
  return a.column < b.column && namesTwins(a.name, b.name) && (!hasThird || /^[vx]\d$/.test(first));
}

const pairsOf = (profiles: Profile[]) =>
  profiles.flatMap((a) => profiles.filter((b) => b !== a).map((b): Pair => [a, b]));
const mostShared = (pairs: Pair[]) => pairs.toSorted((a, b) => sharedIds(...b) - sharedIds(...a))[0];

/** Two columns whose names or texts show that they are the two ends of a link. Small numbers recur by chance; names do not. */
export function evidentEnds(profiles: Profile[]): Pair | undefined {
  const pairs = pairsOf(
    profiles.slice(0, MOST_COLUMNS).filter((profile) => profile.cells.length > 0 && !looksLikeTime(profile)),
  );
  const named = pairs.filter((pair) => areNamedAsEnds(pair, profiles) && sharedIds(...pair) > 0);
  const texts = pairs.filter(
    ([a, b]) => a.column < b.column && isText(a) && isText(b) && Math.min(a.distinct, b.distinct) > 2 && !repeats(a, b),
  );
  // The pair with most ids is the finest: stations, and not their districts.
  const [finest] = named.sort((a, b) => b[0].distinct - a[0].distinct);
  const [byText] = texts
    .filter((pair) => sharedIds(...pair) > SHARED)
    .sort((a, b) => b[0].distinct + b[1].distinct - a[0].distinct - a[1].distinct);
  return finest ?? byText;
}

/** With nothing to go on, the first two columns that could hold ids. If a header names more than two, the user must choose. */
function plausibleEnds(profiles: Profile[]): Profile[] {
  const hasHeader = profiles.some(({ name }) => name);
  // "A -> B" and "A knows B" have a word between the ends.
  const joinsEnds = (profile: Profile) =>
    profile.column === 1 && isText(profile) && (profile.distinct === 1 || profiles.slice(0, 3).every(isText));
  const isOther = (profile: Profile) =>
    profile.isDate ||
    profile.cells.length === 0 ||
    (hasHeader
      ? countsRows(profile) || namesAnAttribute(profile.name) || suits(profile.name, 'weight')
      : joinsEnds(profile));
  const candidates = profiles.length > 2 ? profiles.filter((profile) => !isOther(profile)) : profiles;
  const [first, second, ...rest] = candidates;
  const isOpen = hasHeader && second && rest.some(isText) && sharedIds(first!, second) === 0;
  return isOpen ? [] : candidates;
}

/** The source and target columns, of those that are `free`, given the ones that are already `known`. */
export function findEnds(profiles: Profile[], free: Profile[], known: Roles): Partial<Pair> {
  const source = profiles[known.source ?? -1];
  const target = profiles[known.target ?? -1];
  const one = source ?? target;
  if (source && target) return [source, target];
  if (one) {
    const [, partner] =
      mostShared(
        free
          .filter(({ distinct }) => distinct > 1)
          .slice(0, MOST_COLUMNS)
          .map((other): Pair => [one, other]),
      ) ?? [];
    const beside =
      free.find((profile) => suits(profile.name, 'user')) ??
      plausibleEnds(profiles).find((profile) => free.includes(profile));
    const other =
      partner && sharedIds(one, partner) > SHARED && (!beside || sharedIds(one, beside) === 0) ? partner : beside;
    return [source ?? other, target ?? other];
  }
  const [user, item] = (['user', 'item'] as const).map((role) => free.find(({ name }) => suits(name, role)));
  const [first, second] =
    evidentEnds(free) ??
    (user && item ? [user, item] : plausibleEnds(profiles).filter((profile) => free.includes(profile)));
  return [first, second];
}
