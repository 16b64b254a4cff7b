import { cleanText, isTick } from '../../table/cells.ts';
import { NEVER } from '../fits/fit.ts';
import { namesASummary, normalize } from '../names.ts';
import type { Plan } from '../plan.ts';
import { type Profile, shareOf } from '../profile.ts';
import { CONCLUSIVE, noted, type Offerer } from './offer.ts';

/** A sample holds every row of a matrix up to about this wide. */
const WHOLLY_SEEN = 150;
const SMALLEST_MATRIX = 3;

const holdsWeights = ({ numbers, cells }: Profile) => !!numbers || cells.every(isTick);
const isZero = (cell = '') => Number(cell) === 0;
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
    first.isUnique &&
    rows.every((id) => names.has(plain(id)))
  ) {
    const nodes = rest.map(
      ({ name }) => (rows.includes(cleanText(name)) ? undefined : rowOf.get(plain(name))) ?? cleanText(name),
    );
    // Users 1, 2, 3 may have rated items 1, 2, 3.
    return rest.every(holdsWeights) && (isAsked || first.isText || emptyDiagonal(rest))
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

export const adjacencyMatrix: Offerer = ({ columns }, { as }) => {
  const wideItems = matrixNodes(columns, as === 'network');
  if (!wideItems) return undefined;
  const roles = wideItems[0] === undefined ? { source: 0 } : {};
  return {
    // Whatever else its columns suggest, they are the rows over again.
    score: CONCLUSIVE + 4 * Math.log2(columns.length),
    plan: { kind: 'network', layout: 'wide', roles, wideItems, stated: { directed: true, by: 'matrix' } },
    notes: noted('It is read as an adjacency matrix: each row links to the columns.'),
  };
};

/** People down and events across, with a mark or a count for who was at which. Unasked, that is a sheet of ratings. */
export const incidenceMatrix: Offerer = ({ columns: [first, ...rest] }, { as }) => {
  if (as !== 'network') return undefined;
  const fits =
    first!.isUnique &&
    rest.length >= SMALLEST_MATRIX &&
    rest.every((column) => column.name && holdsWeights(column)) &&
    shareOf(rest, ({ byRow }) => byRow.some((cell) => isZero(cell))) > 0.8;
  const wideItems = [undefined, ...rest.map(({ name, column }) => cleanText(name) || String(column))];
  const stated = { directed: false, by: 'sides' } as const;
  return {
    score: fits ? CONCLUSIVE : NEVER,
    plan: { kind: 'network', layout: 'wide', roles: { source: 0 }, wideItems, stated, sides: ['row', 'column'] },
    notes: noted('Rows and columns are read as two kinds of node, linked where a cell is not zero.'),
  };
};
