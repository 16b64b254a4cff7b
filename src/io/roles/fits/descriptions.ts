import { namesAnId, normalize } from '../names.ts';
import { type Profile, PROSE } from '../profile.ts';
import { asId, type Fit, lateness, NEVER, type Scoring, uniqueness, when } from './fit.ts';

const isName = (column: Profile) => column.isText && column.distinct > 0.7 * column.cells.length;
/** A key has each value once. In a file of tags it comes again, and only its name gives it away. */
const asKey = (column: Profile) =>
  asId(column) - when(!column.isUnique, 3) - lateness(column) - when(column.column > 0, 0.3);

const item: Fit = (column) => {
  const byName = Math.max(column.named('item'), 0.9 * column.named('user'), when(namesAnId(column.name), 0.7));
  return asKey(column) + byName * (2 + 2 * uniqueness(column));
};

const title: Fit = (column, { item: key }) => {
  const byName = column.named('title');
  if (byName > 0.5) return (key && key.isUnique ? 4 : 1) * byName - 0.5 * (1 - column.fill);
  if (!isName(column)) return NEVER;
  return (column.words > 1.2 && key && key.isUnique ? 2.2 : 0.5) + byName - lateness(column);
};

export const items: Scoring = {
  telling: { item, title },
  further: {},
  whole({ item: key, title: name }, { columns }) {
    // A survey's free answers are not titles, whatever the question was.
    const isAnswer = name && name.words >= PROSE && name.named('title') < 0.5 && key && key.named('item') === 0;
    return when(columns.length === 1, -20) - when(key && !key.isUnique, 4) - when(isAnswer, 3);
  },
};

/** A "label" with few values is a class, and so an attribute. */
const label: Fit = (column) => {
  if (!isName(column)) return NEVER;
  if (/^(label|name|fullname|title|screenname|displayname)$/.test(normalize(column.name))) return 2 - lateness(column);
  return column.isNameless ? 1 - lateness(column) / 2 : NEVER;
};

export const nodes: Scoring = {
  telling: { node: (column) => asKey(column) + 4 * column.named('node'), label },
  further: {},
  // Only Gephi's own names tell a node table from one of items.
  whole({ node }, { columns: [first, second] }) {
    const isGephis =
      /^(id|node|nodeid)$/.test(normalize(first!.name)) && /^(label|community)$/.test(normalize(second?.name ?? ''));
    return isGephis && node === first && first!.isUnique ? 1 : -20;
  },
};
