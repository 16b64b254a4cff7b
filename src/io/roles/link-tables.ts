import type { Note, ReadOptions } from '../options.ts';
import { cleanText, isTick } from '../table/cells.ts';
import { namesASummary, normalize } from './names.ts';
import type { Plan } from './plan.ts';
import { isText, isUnique, type Profile, sharedIds } from './profile.ts';

export type LinkTable = Pick<Plan, 'layout' | 'roles' | 'wideItems' | 'stated' | 'sides'> & { notes: Note[] };

/** A sample holds every row of a matrix up to about this wide. */
const WHOLLY_SEEN = 150;
const SMALLEST_MATRIX = 3;

const holdsWeights = ({ numbers, cells }: Profile) => !!numbers || cells.every(isTick);
const isZero = (cell = '') => Number(cell) === 0;
const noted = (text: string): Note[] => [{ text, option: 'layout' }];
/** R turns "Ann Lee" and "7" into the column names "Ann.Lee" and "X7". */
const plain = (name: string) => normalize(name).replace(/^x(?=\d)/, '');

/** The node of each column, if the rows and the columns stand for the same nodes. */
function matrixNodes(profiles: Profile[], isAsked: boolean): Plan['wideItems'] {
  // Totals stand in the last column and the last row.
  const [first, ...rest] = profiles.slice(0, profiles.findLastIndex(({ name }) => !namesASummary(name)) + 1 || 1) as [
    Profile,
    ...Profile[],
  ];
  const rows = first.byRow.slice(0, first.byRow.findLastIndex((id) => !namesASummary(id)) + 1).map(cleanText);
  const names = new Set(rest.map(({ name }) => plain(name)));
  const rowOf = new Map(rows.map((id) => [plain(id), id]));
  const emptyDiagonal = (columns: Profile[]) => columns.every(({ byRow }, at) => isZero(byRow[at]));
  if (
    rest.length >= SMALLEST_MATRIX &&
    names.size === rest.length &&
    rows.length > 1 &&
    isUnique(first) &&
    rows.every((id) => names.has(plain(id)))
  ) {
    const nodes = rest.map(
      ({ name }) => (rows.includes(cleanText(name)) ? undefined : rowOf.get(plain(name))) ?? cleanText(name),
    );
    // Users 1, 2, 3 may have rated items 1, 2, 3.
    return rest.every(holdsWeights) && (isAsked || isText(first) || emptyDiagonal(rest))
      ? [undefined, ...nodes]
      : undefined;
  }
  const isSquare = profiles.length === rows.length || (profiles.length > WHOLLY_SEEN && profiles.length > rows.length);
  const isBare = isSquare && profiles.length > SMALLEST_MATRIX && profiles.every(holdsWeights);
  const hasZeros = profiles.some(({ byRow }) => byRow.filter((cell) => isZero(cell)).length > 1);
  return isBare && ((isAsked && (hasZeros || profiles.length > 5)) || emptyDiagonal(profiles))
    ? profiles.map(({ name }, at) => cleanText(name) || String(at + 1))
    : undefined;
}

/** People down and events across, with a mark or a count for who was at which. */
function isIncidence([first, ...rest]: Profile[]): boolean {
  const isSparse = ({ byRow }: Profile) => byRow.some((cell) => isZero(cell));
  return (
    isUnique(first!) &&
    rest.length >= SMALLEST_MATRIX &&
    rest.every((profile) => profile.name && holdsWeights(profile)) &&
    rest.filter(isSparse).length > 0.8 * rest.length
  );
}

/** Each node once, followed by any number of others: NetworkX's adjacency list, or "Name, Friend 1, Friend 2". */
function listsNeighbours([first, ...rest]: Profile[], rows: string[][]): boolean {
  if (!isUnique(first!)) return false;
  const stems = new Set(rest.map(({ name }) => /^(\D+)\d+$/.exec(normalize(name))?.[1]));
  if (first!.name)
    return (
      rest.length > 1 &&
      stems.size === 1 &&
      !stems.has(undefined) &&
      rest.every((other) => isText(other) && sharedIds(first!, other) > 0.3)
    );
  const owners = new Set(first!.cells);
  const lists = rows.map((cells) => cells.slice(1).filter(Boolean));
  const others = lists.flat();
  const areNodes = first!.numbers
    ? others.every((id) => /^\d+$/.test(id))
    : others.filter((id) => owners.has(id)).length > 0.3 * others.length;
  return (
    areNodes &&
    new Set(rows.map(({ length }) => length)).size > 2 &&
    lists.every((ids) => new Set(ids).size === ids.length)
  );
}

/** A plan for a table of links that does not have one link a row. */
export function planLinkTable(
  profiles: Profile[],
  rows: string[][],
  { as, layout, columns }: ReadOptions,
): LinkTable | undefined {
  if ((as ?? 'network') !== 'network' || layout === 'rows' || columns?.target || (!as && layout === 'wide'))
    return undefined;
  const isAsked = as === 'network';
  if (layout === 'lists' || (!layout && listsNeighbours(profiles, rows))) {
    return {
      layout: 'lists',
      roles: { source: 0 },
      notes: noted('Each row is read as a node, followed by those that it links to.'),
    };
  }
  const wideItems = matrixNodes(profiles, isAsked);
  if (wideItems) {
    const roles = wideItems[0] === undefined ? { source: 0 } : {};
    const notes = noted('It is read as an adjacency matrix: each row links to the columns.');
    return { layout: 'wide', roles, wideItems, stated: { directed: true, by: 'matrix' }, notes };
  }
  if (layout !== 'wide' && !(isAsked && isIncidence(profiles))) return undefined;
  return {
    layout: 'wide',
    roles: { source: 0 },
    wideItems: profiles.map(({ name }, at) => (at === 0 ? undefined : cleanText(name) || String(at))),
    stated: { directed: false, by: 'sides' },
    sides: ['row', 'column'],
    notes: noted('Rows and columns are read as two kinds of node, linked where a cell is not zero.'),
  };
}
