import { quote } from '../../core/text.ts';
import type { Note, ReadOptions } from '../options.ts';
import type { Assignment } from './assignment.ts';
import { findEnds } from './link-ends.ts';
import { namesACount, namesAnId, namesAThing, namesTwins, normalize, suits } from './names.ts';
import type { Plan, Roles, Stated } from './plan.ts';
import { isText, isUnique, looksLikeTime, type Profile, sharedIds } from './profile.ts';

const ONE_WAY_NAMES =
  /follow|sender|recipient|receiver|citing|cited|caller|callee|payer|payee|origin|voter|trust[eo]|exporter|manager|mentor|parent/;
/** What R, pandas and spreadsheets call a column that has no name. */
const NO_NAME = /^(v|x|column)?\d*$/;

const describe = ({ name, column }: Profile) => (name ? quote(name) : `column ${column + 1}`);

/** A number beside a link may as well be a year or a distance, so only its name, or its lack of one, makes it the weight. */
function assignWeight(columns: Assignment): Note[] {
  if (!columns.isOpen('weight')) return [];
  const mayWeigh = (profile: Profile) => !!profile.numbers && !looksLikeTime(profile) && !namesAnId(profile.name);
  const ends = Math.max(columns.of('source')?.column ?? 0, columns.of('target')?.column ?? 0);
  const numeric = columns.free.filter(mayWeigh);
  const named =
    columns.named('weight').find(({ numbers }) => numbers) ??
    numeric.find(({ name }) => namesACount(name) || suits(name, 'rating'));
  const unnamed = numeric.find(({ name, column }) => column > ends && NO_NAME.test(normalize(name)));
  columns.give('weight', named ?? unnamed);
  return !named && unnamed
    ? [{ text: `Each link's weight is read from ${describe(unnamed)}: larger is stronger.`, option: 'columns' }]
    : [];
}

function noteUnused(columns: Assignment): Note[] {
  const unused = columns.free.filter(
    ({ name, cells }) => name && cells.length > 0 && !/^(id|unnamed0)$/.test(normalize(name)),
  );
  if (unused.length === 0) return [];
  const mayBeWeight =
    columns.isOpen('weight') &&
    unused.some((profile) => (profile.numbers && !looksLikeTime(profile)) || suits(profile.name, 'weight'));
  const hint = mayBeWeight ? ' All links weigh the same, unless you choose a column of numbers as the weight.' : '';
  return [
    {
      text: `Not used or exported: ${unused.slice(0, 8).map(describe).join(', ')}.${hint}`,
      option: 'columns',
      unsure: mayBeWeight,
    },
  ];
}

export function assignNetworkRoles(columns: Assignment): Note[] {
  columns.give(
    'direction',
    columns.free.find(({ cells }) => cells.length > 0 && cells.every((cell) => /^(un)?directed$/i.test(cell))),
  );
  for (const role of ['source', 'target'] as const) columns.give(role, columns.named(role)[0]);
  const [source, target] = findEnds(columns.profiles, columns.free, columns.roles);
  columns.give('source', source);
  columns.give('target', target);
  return [...assignWeight(columns), ...noteUnused(columns)];
}

export function assignNodeRoles(columns: Assignment): void {
  columns.give('node', columns.named('node')[0] ?? columns.free.find(isUnique) ?? columns.free[0]);
  const isName = (profile: Profile) => isText(profile) && profile.distinct > 0.7 * profile.cells.length;
  const named = columns.free.filter(({ name }) =>
    /^(label|name|fullname|title|screenname|displayname)$/.test(normalize(name)),
  );
  // A "label" with few values is a class, and so an attribute.
  columns.give('label', named.find(isName) ?? columns.free.find((profile) => !profile.name && isName(profile)));
}

function statedDirection(remarks: string, names: string[]): Stated | undefined {
  const said = /\b(undirected|sym|directed|asym)\b/i.exec(remarks)?.[1];
  if (said) return { directed: /^(directed|asym)$/i.test(said), by: 'header' };
  return names.some((name) => ONE_WAY_NAMES.test(normalize(name))) ? { directed: true, by: 'header' } : undefined;
}

/** Whether two columns hold different kinds of node, or `undefined` if their names leave that open and it matters. */
function holdTwoKinds(from: Profile, to: Profile): boolean | undefined {
  const a = normalize(from.name).replace(/id$/, '');
  const b = normalize(to.name).replace(/id$/, '');
  const namesAnEnd = [from, to].some(({ name }) => suits(name, 'source') || suits(name, 'target'));
  if (namesAnEnd || namesTwins(from.name, to.name) || a.includes(b) || b.includes(a) || NO_NAME.test(a)) return false;
  const areShared = sharedIds(from, to) > 0;
  const areNumbers = !!from.numbers && !!to.numbers;
  if (namesAThing(from.name) !== namesAThing(to.name) && (areNumbers || !areShared)) return true;
  return areNumbers && areShared && a.length > 1 ? undefined : false;
}

/** "ann;bob" lists two targets if most such parts are nodes by themselves. */
function targetSeparator(from: Profile, to: Profile): string | undefined {
  const ids = new Set([...from.cells, ...to.cells]);
  return [';', ',', '|'].find((separator) => {
    const parts = to.cells.filter((cell) => cell.includes(separator)).flatMap((cell) => cell.split(separator));
    return (
      !from.cells.some((cell) => cell.includes(separator)) &&
      parts.filter((part) => ids.has(part.trim())).length > parts.length / 2
    );
  });
}

/** What the top of an edge list says about its direction, and about the nodes in its two columns. */
export function describeLinks(profiles: Profile[], remarks: string, roles: Roles, options: ReadOptions) {
  const from = profiles[roles.source ?? -1];
  const to = profiles[roles.target ?? -1];
  const found: Pick<Plan, 'sides' | 'stated' | 'separator'> & { notes: Note[] } = { notes: [] };
  if (!from || !to) return found;
  const twoMode = options.twoMode ?? (/\bbip\b/.test(remarks) || holdTwoKinds(from, to));
  found.stated = statedDirection(remarks, [from.name, to.name]);
  found.separator = targetSeparator(from, to);
  if (found.separator)
    found.notes.push({ text: `Targets with ${quote(found.separator)} between them are read as one link each.` });
  if (twoMode) {
    found.sides = from.name && to.name && from.name !== to.name ? [from.name, to.name] : ['source', 'target'];
    found.stated ??= { directed: false, by: 'sides' };
    found.notes.push({
      text: 'The two columns hold different kinds of node, so an id that is in both is two nodes.',
      option: 'twoMode',
    });
  } else if (twoMode === undefined) {
    const text = `Do ${describe(from)} and ${describe(to)} hold the same kind of thing? A number that is in both is read as one node.`;
    found.notes.push({ text, option: 'twoMode', unsure: true });
  }
  return found;
}

/** Whether the first link's two ends never come again, in a network where few links are like that. It is then a header. */
export function startsWithNames(profiles: Profile[], { source, target }: Roles): boolean {
  const from = profiles[source ?? -1];
  const to = profiles[target ?? -1];
  if (!from || !to || !isText(from) || !isText(to)) return false;
  const counts = new Map<string, number>();
  for (const id of [...from.byRow, ...to.byRow]) counts.set(id, (counts.get(id) ?? 0) + 1);
  const isLone = from.byRow.map((id, row) => counts.get(id) === 1 && counts.get(to.byRow[row]!) === 1);
  return isLone[0]! && isLone.length >= 10 && isLone.filter(Boolean).length <= 1 + 0.05 * isLone.length;
}
