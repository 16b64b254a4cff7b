import { formatCount } from '../../core/text.ts';
import type { Note, ReadOptions } from '../options.ts';
import type { Members, Preview } from '../preview.ts';
import { baseName, type MemberChoice } from './choose.ts';

const MOST_LISTED = 6;

/** The preview, with what was taken from an archive or a workbook and what was not. `joined` says whom each side table describes. */
export function withMembers<Shown extends Preview>(
  preview: Shown,
  choice: MemberChoice,
  options: ReadOptions,
  joined = new Map<string, string>(),
): Shown {
  const [all, read, alike] = [choice.all, choice.main, choice.alike].map((some) => some.map(({ name }) => name)) as [
    string[],
    string[],
    string[],
  ];
  if (all[0] === '') return preview;
  const noun = choice.all.every(({ isSheet }) => isSheet) ? 'sheet' : 'file';
  const members: Members = { noun, all, read, alike, joined: [...joined.keys()] };
  if (all.length === 1) return { ...preview, members };

  const isShort = new Set(all.map(baseName)).size === all.length;
  function list(names: string[]): string {
    const shown = names.slice(0, MOST_LISTED).map((name) => (isShort ? baseName(name) : name));
    const more = names.length - shown.length;
    return `${shown.join(', ')}${more > 0 ? ` and ${formatCount(more)} more` : ''}`;
  }
  const used = new Set([...read, ...joined.keys()]);
  const unused = all.filter((name) => !used.has(name));
  // Without a header, the same columns are as often a data set's folds.
  const rivals = options.member === undefined && preview.plan?.header ? alike.filter((name) => !used.has(name)) : [];
  const unread = options.member === undefined ? choice.unread.map(({ name }) => name) : [];
  const sentences = [
    read.length > 1 ? `The ${noun}s ${list(read)} are read as one table.` : `The ${noun} ${list(read)} is read.`,
    ...[...joined].map(([name, about]) => `${list([name])} describes ${about}.`),
    ...(unused.length > 0 ? [`Not used: ${list(unused)}.`] : []),
    ...(rivals.length > 0
      ? [`The same columns are in ${list(rivals)}. Choose them too if they belong to one table.`]
      : []),
    ...(unread.length > 0 ? [`No table was found in ${list(unread)}. Choose it to see why.`] : []),
  ];
  const unsure = rivals.length + unread.length > 0;
  const note: Note = { text: sentences.join(' '), option: 'member', unsure };
  return { ...preview, members, notes: [note, ...preview.notes] };
}
