import { quote } from '../../core/text.ts';
import type { Note, ReadOptions } from '../options.ts';
import { describeColumn } from './chosen.ts';
import { isNoName, maySuit, namesAThing, namesTwins, normalize } from './names.ts';
import type { Plan, Roles, Stated } from './plan.ts';
import { type Profile, sharedIds } from './profile.ts';

const ONE_WAY_NAMES =
  /follow|sender|recipient|receiver|citing|cited|caller|callee|payer|payee|origin|voter|trust[eo]|exporter|manager|mentor|parent/;

function statedDirection(remarks: string, names: string[]): Stated | undefined {
  const said = /\b(undirected|sym|directed|asym)\b/i.exec(remarks)?.[1];
  if (said) return { directed: /^(directed|asym)$/i.test(said), by: 'header' };
  return names.some((name) => ONE_WAY_NAMES.test(normalize(name))) ? { directed: true, by: 'header' } : undefined;
}

/** Whether two columns hold different kinds of node, or `undefined` if their names leave that open and it matters. */
function holdTwoKinds(from: Profile, to: Profile): boolean | undefined {
  const a = normalize(from.name).replace(/id$/, '');
  const b = normalize(to.name).replace(/id$/, '');
  const namesAnEnd = [from, to].some(({ name }) => maySuit(name, 'source') || maySuit(name, 'target'));
  if (namesAnEnd || namesTwins(from.name, to.name) || a.includes(b) || b.includes(a) || isNoName(a)) return false;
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
    const text = `Do ${describeColumn(from)} and ${describeColumn(to)} hold the same kind of thing? A number that is in both is read as one node.`;
    found.notes.push({ text, option: 'twoMode', unsure: true });
  }
  return found;
}

/** Whether the first link's two ends never come again, in a network where few links are like that. It is then a header. */
export function startsWithNames(profiles: Profile[], { source, target }: Roles): boolean {
  const from = profiles[source ?? -1];
  const to = profiles[target ?? -1];
  if (!from || !to || !from.isText || !to.isText) return false;
  const counts = new Map<string, number>();
  for (const id of [...from.byRow, ...to.byRow]) counts.set(id, (counts.get(id) ?? 0) + 1);
  const isLone = from.byRow.map((id, row) => counts.get(id) === 1 && counts.get(to.byRow[row]!) === 1);
  return isLone[0]! && isLone.length >= 10 && isLone.filter(Boolean).length <= 1 + 0.05 * isLone.length;
}
