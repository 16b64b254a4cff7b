import type { Kind, Role } from '../plan.ts';
import { namesAnId, rankName } from './names.ts';
import { isText, isUnique, looksLikeScale, type Profile } from './profile.ts';

export interface KindGuess {
  kind: Kind;
  sure: boolean;
}

/** The share of pairs that also occur reversed. People return links; nothing makes item 7 rate user 3. */
function returnedShare(rows: string[][]): number {
  const pairs = new Set(rows.map(([a, b]) => `${a}\n${b}`));
  // Small ratings tables have reversed pairs by chance, and then they have pairs such as (3, 3) too.
  if (rows.some(([a, b]) => a === b)) return 0;
  return rows.filter(([a, b]) => pairs.has(`${b}\n${a}`)).length / rows.length;
}

function sharedIds(a: Profile, b: Profile): number {
  const first = new Set(a.cells);
  return new Set(b.cells.filter((cell) => first.has(cell))).size / Math.min(a.distinct, b.distinct);
}

export function guessKind(profiles: Profile[], rows: string[][], remarks: string): KindGuess {
  const has = (role: Role) => profiles.some(({ name }) => rankName(name, role) < Infinity);
  const [first, second, third] = profiles as [Profile, Profile?, Profile?];
  const rated = profiles.some((profile) => rankName(profile.name, 'rating') < Infinity && looksLikeScale(profile));
  const isProse = (profile: Profile) => isText(profile) && !profile.name && profile.words >= 8;

  if (has('user') && has('item') && has('rating')) return { kind: 'ratings', sure: true };
  if (has('text') || (profiles.some(isProse) && !(third?.numbers && looksLikeScale(third, 10)))) {
    return { kind: has('user') && has('rating') ? 'ratings' : 'posts', sure: has('text') || !isUnique(first) };
  }
  if (has('target') && (has('source') || has('user'))) return { kind: 'network', sure: true };
  // One row for each thing, and no second id: a table of attributes.
  const listsThings = rows.length >= 20 && isUnique(first) && namesAnId(first.name);
  if (listsThings && !(has('user') && has('item')) && !rated) return { kind: 'items', sure: has('title') };
  if (has('rating') || (has('user') && has('item')) || /\bbip\b/.test(remarks)) return { kind: 'ratings', sure: true };
  if (/\b(graph|nodes|edges|a?sym)\b/i.test(remarks)) return { kind: 'network', sure: true };
  if (!second) return { kind: 'ratings', sure: false };

  const hasRating = !!third?.numbers && third.distinct > 1;
  const hasTitles = profiles
    .slice(1)
    .some((profile) => isText(profile) && profile.words > 1.2 && profile.distinct > 0.7 * rows.length);
  if (isUnique(first) && (has('title') || (hasTitles && !(hasRating && looksLikeScale(third)))))
    return { kind: 'items', sure: has('title') };
  if (rows.length >= 50 && returnedShare(rows) > 0.3) return { kind: 'network', sure: false };
  if (hasRating) return { kind: 'ratings', sure: looksLikeScale(third) };
  return { kind: sharedIds(first, second) > 0.3 ? 'network' : 'ratings', sure: false };
}
