import { namesAnId, normalize } from '../names.ts';
import { isText, isUnique, type Profile, PROSE } from '../profile.ts';
import { asId, type Fit, isNameless, lateness, named, NEVER, type Scoring, uniqueness, when } from './fit.ts';

const isName = (column: Profile) => isText(column) && column.distinct > 0.7 * column.cells.length;
/** A key has each value once. In a file of tags it comes again, and only its name gives it away. */
const asKey = (column: Profile) =>
  asId(column) - when(!isUnique(column), 3) - lateness(column) - when(column.column > 0, 0.3);

const item: Fit = (column) => {
  const byName = Math.max(named(column, 'item'), 0.9 * named(column, 'user'), when(namesAnId(column.name), 0.7));
  return asKey(column) + byName * (2 + 2 * uniqueness(column));
};

const title: Fit = (column, { item: key }) => {
  const byName = named(column, 'title');
  if (byName > 0.5) return (key && isUnique(key) ? 4 : 1) * byName - 0.5 * (1 - column.fill);
  if (!isName(column)) return NEVER;
  return (column.words > 1.2 && key && isUnique(key) ? 2.2 : 0.5) + byName - lateness(column);
};

export const items: Scoring = {
  telling: { item, title },
  further: {},
  whole({ item: key, title: name }, { columns }) {
    // A survey's free answers are not titles, whatever the question was.
    const isAnswer = name && name.words >= PROSE && named(name, 'title') < 0.5 && key && named(key, 'item') === 0;
    return when(columns.length === 1, -20) - when(key && !isUnique(key), 4) - when(isAnswer, 3);
  },
};

/** A "label" with few values is a class, and so an attribute. */
const label: Fit = (column) => {
  if (!isName(column)) return NEVER;
  if (/^(label|name|fullname|title|screenname|displayname)$/.test(normalize(column.name))) return 2 - lateness(column);
  return isNameless(column) ? 1 - lateness(column) / 2 : NEVER;
};

export const nodes: Scoring = {
  telling: { node: (column) => asKey(column) + 4 * named(column, 'node'), label },
  further: {},
  // Only Gephi's own names tell a node table from one of items.
  whole({ node }, { columns: [first, second] }) {
    const isGephis =
      /^(id|node|nodeid)$/.test(normalize(first!.name)) && /^(label|community)$/.test(normalize(second?.name ?? ''));
    return isGephis && node === first && isUnique(first!) ? 1 : -20;
  },
};
