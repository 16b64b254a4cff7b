import { evidentEnds } from './link-ends.ts';
import { namesAnId, normalize, suits } from './names.ts';
import type { Kind, Role } from './plan.ts';
import { holdsRatings, isText, isUnique, looksLikeScale, type Profile, sharedIds } from './profile.ts';

export interface KindGuess {
  kind: Kind;
  sure: boolean;
}

/** The share of pairs that also occur reversed. People return links; nothing makes item 7 rate user 3. */
function returnedShare({ byRow: from }: Profile, { byRow: to }: Profile): number {
  // Small ratings tables have reversed pairs by chance, and then they have pairs such as (3, 3) too.
  if (from.length < 50 || from.some((id, row) => id === to[row])) return 0;
  const pairs = new Set(from.map((id, row) => `${id}\n${to[row]}`));
  return from.filter((id, row) => pairs.has(`${to[row]}\n${id}`)).length / from.length;
}

function kindByNames(profiles: Profile[]): Kind | undefined {
  const has = (role: Role) => profiles.some(({ name }) => suits(name, role));
  const repeatedIds = profiles.filter((profile) => namesAnId(profile.name) && !isUnique(profile));
  const [first, second] = profiles;
  const labelsNodes =
    /^(id|node|nodeid)$/.test(normalize(first!.name)) && /^(label|community)$/.test(normalize(second?.name ?? ''));
  if (labelsNodes && isUnique(first!) && !has('text')) return 'nodes';
  // Reviews rate an item. Posts may have a user and a score too.
  if (has('user') && (has('item') || (has('rating') && !has('text')))) return 'ratings';
  if (has('text')) return 'posts';
  if (has('target') && (has('source') || has('user'))) return 'network';
  // A survey's free answers, whatever the question was.
  const isWriting = (profile: Profile) =>
    isText(profile) && profile.words >= 8 && profile.distinct > profile.cells.length / 2;
  if (first!.name && !has('title') && !has('item') && profiles.some(isWriting)) return 'posts';
  if (first!.name && !has('title') && evidentEnds(profiles)) return 'network';
  const rated = profiles.some(
    (profile) => suits(profile.name, 'rating') && (!profile.numbers || looksLikeScale(profile)),
  );
  if (rated || repeatedIds.length > 1) return 'ratings';
  return isUnique(profiles[0]!) && !has('user') && has('title') ? 'items' : undefined;
}

function kindByRemarks(remarks: string): Kind | undefined {
  if (/\bbip\b/.test(remarks)) return 'ratings';
  return /\b(graph|nodes|edges|a?sym)\b/i.test(remarks) ? 'network' : undefined;
}

function kindByContent([first, second, ...rest]: Profile[]): KindGuess {
  if (!first || !second)
    return { kind: first && (first.words >= 3 || suits(first.name, 'text')) ? 'posts' : 'ratings', sure: false };
  const third = rest[0];
  const hasValues = !!third && holdsRatings(third) && third.distinct > 1;
  const hasRatings = hasValues && looksLikeScale(third);
  const texts = [first, second, ...rest].filter(isText);
  const isTitle = (profile: Profile) =>
    profile !== first && profile.words > 1.2 && profile.distinct > 0.7 * profile.cells.length;
  if (!hasRatings && texts.some(({ words }) => words >= 8)) return { kind: 'posts', sure: !isUnique(first) };
  if (
    isUnique(first) &&
    ((!hasRatings && texts.some(isTitle)) || (namesAnId(first.name) && first.cells.length >= 20 && !hasRatings))
  ) {
    return { kind: 'items', sure: false };
  }
  if (returnedShare(first, second) > 0.3) return { kind: 'network', sure: false };
  // Users and items may share small numbers by chance, but not names.
  if (evidentEnds([first, second, ...rest])) return { kind: 'network', sure: true };
  if (hasValues) return { kind: 'ratings', sure: hasRatings };
  return { kind: sharedIds(first, second) > 0.3 ? 'network' : 'ratings', sure: false };
}

export function guessKind(profiles: Profile[], remarks: string): KindGuess {
  const stated = kindByNames(profiles) ?? kindByRemarks(remarks);
  return stated ? { kind: stated, sure: true } : kindByContent(profiles);
}
