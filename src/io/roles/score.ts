// The one place where columns get their roles, and a file its kind and layout.
import type { ReadOptions } from '../options.ts';
import { items, nodes } from './fits/descriptions.ts';
import { type Evidence, type Fit, type Given, LACKING, NEVER, type Scoring } from './fits/fit.ts';
import { links } from './fits/links.ts';
import { posts } from './fits/posts.ts';
import { ratings } from './fits/ratings.ts';
import { baskets, groups, neighbours } from './layouts/lists.ts';
import { adjacencyMatrix, incidenceMatrix } from './layouts/matrices.ts';
import type { Offer, Offerer } from './layouts/offer.ts';
import { sheet } from './layouts/sheet.ts';
import { type Kind, type Role, type Roles, ROLES_OF } from './plan.ts';
import type { Profile } from './profile.ts';

const SCORINGS: Record<Kind, Scoring> = { ratings, network: links, posts, items, nodes };

/** The partial assignments that a beam search keeps after each role. */
const BEAM = 10;
/** Past this, a table is too wide to try every column in every role. */
const MOST_COLUMNS = 400;
const FURTHER_WEIGHT = 0.02;
/** Two assignments whose scores differ by less than this fit about equally. */
const TIE = 0.05;
/** What a kind must score, and by how much it must lead, for the guess to be sure. */
const EVIDENT = 4.4;
const NEAR = 0.5;

/** A whole assignment of columns to the roles of one kind. */
export interface Assignment {
  kind: Kind;
  given: Given;
  score: number;
}

/** Each way to give one more role, best first. A role that the user chose, even as none, stays as chosen. */
function extend(beam: Assignment[], role: Role, fit: Fit, table: Evidence, chosen: Roles): Assignment[] {
  const reserved = new Set(Object.values(chosen));
  const columns = (table.candidates ?? table.columns)
    .slice(0, MOST_COLUMNS)
    .filter(({ column }) => !reserved.has(column));
  const extended = beam.flatMap((earlier) => {
    const { kind, given, score } = earlier;
    const give = (column: Profile, points: number) => ({
      kind,
      given: { ...given, [role]: column },
      score: score + points,
    });
    const pinned = table.columns[chosen[role] ?? -1];
    if (role in chosen) return [pinned ? give(pinned, 0) : earlier];
    const taken = Object.values(given);
    const ways = [{ ...earlier, score: score + (ROLES_OF[kind].required.includes(role) ? LACKING : 0) }];
    for (const column of columns) {
      const points = taken.includes(column) ? NEVER : fit(column, given, table);
      if (points > NEVER) ways.push(give(column, points));
    }
    return ways;
  });
  return extended.sort((a, b) => b.score - a.score);
}

/** The assignments of a kind's telling roles, best first. */
function search(kind: Kind, table: Evidence, chosen: Roles): Assignment[] {
  const { telling, whole } = SCORINGS[kind];
  const roles = Object.entries(telling) as [Role, Fit][];
  let beam: Assignment[] = [{ kind, given: {}, score: 0 }];
  for (const [role, fit] of roles) {
    const ways = extend(beam, role, fit, table, chosen);
    // One person's ratings have no user, which only the whole can tell.
    beam = [...new Set([...ways.slice(0, BEAM), ...ways.filter(({ given }) => !given[roles[0]![0]]).slice(0, 2)])];
  }
  return beam
    .map((found) => ({ ...found, score: found.score + (whole?.(found.given, table) ?? 0) }))
    .sort((a, b) => b.score - a.score);
}

/** The best assignment that has the further roles too. */
function complete(found: Assignment[], table: Evidence, chosen: Roles): Assignment {
  let beam = found.filter(({ score }) => score > found[0]!.score - 0.25).slice(0, 3);
  for (const [role, fit] of Object.entries(SCORINGS[found[0]!.kind].further) as [Role, Fit][]) {
    const weighed: Fit = (...facts) => FURTHER_WEIGHT * fit(...facts);
    beam = extend(beam, role, weighed, table, chosen).slice(0, 3);
  }
  return beam[0]!;
}

/** An id and a name for the same things are one reading. */
const areOne = (a?: Profile, b?: Profile) => a === b || (!!a && !!b && a.follows(b) && b.follows(a));

/** A role that another column fits about equally. Without a header, the order of the columns settles it. */
function findRival(best: Assignment, found: Assignment[]): { role: Role; column?: Profile } | undefined {
  const roles = Object.keys(SCORINGS[best.kind].telling) as Role[];
  for (const { given } of found.filter(({ score }) => score > found[0]!.score - TIE)) {
    const differing = roles.filter((role) => !areOne(given[role], best.given[role]));
    const role = differing.findLast((own) => !Object.values(best.given).includes(given[own]!)) ?? differing[0];
    const matters = role && (role === 'rating' || ROLES_OF[best.kind].required.includes(role));
    if (matters && (given[role] ?? best.given[role])!.name) return { role, column: given[role] };
  }
  return undefined;
}

/** The best roles for a file of a known kind, and what else fits as well. */
export function assignRoles(kind: Kind, table: Evidence, chosen: Roles) {
  const found = search(kind, table, chosen);
  const best = complete(found, table, chosen);
  return { given: best.given, rival: findRival(best, found) };
}

const OFFERERS: Record<'ratings' | 'network', Offerer[]> = {
  ratings: [sheet, baskets],
  network: [neighbours, adjacencyMatrix, incidenceMatrix, groups],
};

/** Each way to read a table as one kind: one record a row with the best roles, and any other layout. */
function offersOf(kind: Kind, table: Evidence, options: ReadOptions): Offer[] {
  const { layout, columns } = options;
  const asRows: Offer = {
    score: search(kind, table, {})[0]!.score,
    plan: { kind, layout: 'rows', roles: {} },
    notes: [],
  };
  const isPinned = !layout && (columns?.target || columns?.item || columns?.rating);
  const others = (kind === 'ratings' || kind === 'network') && !isPinned ? OFFERERS[kind] : [];
  return [asRows, ...others.flatMap((offerer) => offerer(table, options) ?? [])].filter(
    ({ plan }) => plan.layout === (layout ?? plan.layout),
  );
}

/** The kind and layout that score most, of those that the options allow. It is sure if that has some evidence, and no other kind comes near. */
export function bestOffer(table: Evidence, options: ReadOptions): (Offer & { sure: boolean }) | undefined {
  const offers = (options.as ? [options.as] : (Object.keys(SCORINGS) as Kind[]))
    .flatMap((kind) => offersOf(kind, table, options))
    .sort((a, b) => +(b.score > a.score) - +(a.score > b.score));
  const [best] = offers;
  const next = offers.find(({ plan }) => plan.kind !== best!.plan.kind)?.score ?? NEVER;
  return best && { ...best, sure: best.score > EVIDENT && best.score - next > NEAR };
}
