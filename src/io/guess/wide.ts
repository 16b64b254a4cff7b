import { cleanText, toNumber } from '../delimited/cells.ts';
import type { Plan, Roles } from '../plan.ts';
import { namesAnId, rankName } from './names.ts';
import { isUnique, looksLikeScale, type Profile } from './profile.ts';

/** Jester's files begin each row with the number of ratings in it; the other cells hold a mark. */
function countsItsRatings(rows: string[][]): boolean {
  return rows.every(([count, ...cells]) => {
    const unrated = cells.length - toNumber(count!);
    return unrated === 0 || ['', '0', '99'].some((mark) => cells.filter((cell) => cell === mark).length === unrated);
  });
}

/** Users down and items across: many columns on one scale, and none named as a long table's would be. */
export function looksWide([first, ...rest]: Profile[]): boolean {
  const named = (role: 'item' | 'rating' | 'target') => rest.some(({ name }) => rankName(name, role) < Infinity);
  if (rest.length < 3 || (rest.length < 12 && (named('item') || named('rating') || named('target')))) return false;
  const used = rest.filter(({ cells }) => cells.length > 0);
  const onScale = used.length > 2 && used.every((profile) => looksLikeScale(profile) && !namesAnId(profile.name));
  return onScale && (isUnique(first!) || rest.length > 4);
}

/** The user column, if there is one, and the item of every other column. Without a header, items are numbered. */
export function planWide(profiles: Profile[], rows: string[][], chosen: Roles): Pick<Plan, 'roles' | 'wideItems'> {
  const first = profiles[0]!;
  const isCount = countsItsRatings(rows);
  const ascends = first.cells.every((cell, row) => row === 0 || +cell > +first.cells[row - 1]!);
  const isId = rankName(first.name, 'user') < Infinity || namesAnId(first.name) || !looksLikeScale(first) || ascends;
  const user = 'user' in chosen ? chosen.user : !isCount && isId ? 0 : undefined;
  let position = 0;
  const wideItems = profiles.map(({ column, name }) =>
    column === user || (column === 0 && isCount) ? undefined : (position++, cleanText(name) || String(position)),
  );
  return { roles: user === undefined ? {} : { user }, wideItems };
}
