import { isInputError, naming } from '../../core/errors.ts';
import type { ItemsData, NetworkData, RatingsData } from '../content/file-data.ts';
import { countMatches, guessSubject, joinTable } from '../content/side-tables.ts';
import type { Note, ReadOptions } from '../options.ts';
import { namesAnId, namesAnotherThing, normalize, suits } from '../roles/names.ts';
import { baseName, findMember, type MemberChoice } from './choose.ts';
import type { Member } from './list.ts';

type Joinable = RatingsData | NetworkData;

export interface SideReaders {
  items(member: Member): Promise<ItemsData>;
  nodes(data: NetworkData, member: Member): Promise<{ data: NetworkData; matched: number; listed: number }>;
}

/** Tags and orders are numbered from 1 as well, so shared ids alone prove nothing. */
function isAboutOthers(
  { preview: { plan } }: ItemsData,
  { preview: { plan: own } }: RatingsData,
  fileName: string,
): boolean {
  const name = plan.header?.[plan.roles.item!] ?? '';
  const isOwn = (column = -1) => name !== '' && normalize(own.header?.[column] ?? '') === normalize(name);
  if (suits(name, 'user') || suits(name, 'item') || isOwn(own.roles.user) || isOwn(own.roles.item)) return false;
  return (namesAnId(name) && normalize(name) !== 'id') || namesAnotherThing(fileName) || /tag|genre/i.test(fileName);
}

/** Unless it was asked for, a table must describe most of the items or users, with more than other catalogues' ids. */
async function withTable(data: RatingsData, member: Member, read: SideReaders, isAsked: boolean) {
  const table = await read.items(member);
  const name = baseName(member.name);
  const subject = guessSubject(data, table, name);
  const tells = table.labels.length > 0 || table.columns.some((column) => !namesAnId(column.name));
  const fits =
    tells && 2 * countMatches(data[subject], table) >= data[subject].size && !isAboutOthers(table, data, name);
  if (!isAsked && !fits) return undefined;
  return { data: joinTable(data, subject, table, name).data, about: `the ${subject}` };
}

/** A node table adds its other ids to the network, so unless it was asked for, most must be nodes already. */
async function withNodeTable(data: NetworkData, member: Member, read: SideReaders, isAsked: boolean) {
  const {
    data: joined,
    matched,
    listed,
  } = await read.nodes(data, member).catch((error) => {
    if (isAsked || !isInputError(error)) throw error;
    return { data, matched: 0, listed: 0 };
  });
  return isAsked || 2 * matched >= Math.max(data.nodes.size, listed) ? { data: joined, about: 'the nodes' } : undefined;
}

/** Joins the other members that describe the items, users or nodes. One that cannot be read costs only itself. */
export async function joinMembers(
  own: Joinable,
  { all, sides }: MemberChoice,
  { join }: ReadOptions,
  read: SideReaders,
) {
  let data = own;
  const joined = new Map<string, string>();
  const notes: Note[] = [];
  for (const member of join?.map((name) => findMember(all, name)) ?? sides) {
    try {
      const outcome = await naming<{ data: Joinable; about: string } | undefined>(member.name, () =>
        data.kind === 'ratings' ? withTable(data, member, read, !!join) : withNodeTable(data, member, read, !!join),
      );
      if (!outcome) continue;
      data = outcome.data;
      joined.set(member.name, outcome.about);
    } catch (error) {
      if (join || !isInputError(error)) throw error;
      notes.push({ text: `Not joined: ${error.message}`, option: 'join', unsure: true });
    }
  }
  return { data, joined, notes };
}
