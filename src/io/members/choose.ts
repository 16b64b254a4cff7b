import { InputError, isInputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { ReadOptions } from '../options.ts';
import { isAlike, kindOf, openMember, type Preview } from '../preview.ts';
import type { Kind } from '../roles/plan.ts';
import { listMembers, type Member } from './list.ts';
import { describesThings, listsTitles, merit } from './merit.ts';

/** A member, and what its start looks like if it can be read. */
export interface Surveyed extends Member {
  preview?: Preview;
}

export interface MemberChoice {
  all: Surveyed[];
  /** Read as one table, in this order. */
  main: Surveyed[];
  /** Those with the columns of the main table, its own parts included. */
  alike: Surveyed[];
  /** Those that may describe its items, users or nodes. */
  sides: Surveyed[];
  /** Those that could not be looked into, and that by their size or name may be the table or part of it. */
  unread: Surveyed[];
}

/** Only so many, the largest, are looked into. */
const MOST_SURVEYED = 500;
const NOT_DATA =
  /^(read.?me|licen[cs]e|copying|citation|notes|about|instructions|legend|codebook)\b|\.(md|pdf|html?|py|pl|sh|r|ipynb|bib|png|jpe?g|gif|webp|mp[34])$/i;
/** A personal archive has many tables, and the one that matters is called what it is. */
const KIND_NAMES: Partial<Record<Kind, RegExp>> = {
  ratings: /^ratings?\b/i,
  posts: /^(tweets?|posts|outbox)\b/i,
  network: /^edge/i,
};
const MONTHS =
  /\b(jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])(t|[aer]*u?ar[yi]?|ch|z|il|e|y|i|ust|t?ember|ober)?\b/gi;

export const baseName = (name: string) => name.slice(name.lastIndexOf('/') + 1);
/** The same for "orders 2023" and "orders 2024", or "Jan" and "Feb". Not so for "orders (2)" or "orders v2", which are copies. */
const seriesOf = ({ name }: Member) =>
  name
    .replaceAll('_', ' ')
    .replace(MONTHS, '0')
    .replace(/(?<!\b(?:v|ver|version|rev|copy|draft|final|backup)[ .-]?\d*)\d+(?![\d)])/gi, '0');
const isData = ({ name, isHidden }: Member) => !isHidden && !NOT_DATA.test(baseName(name));

const bySize = (members: Surveyed[]) => members.filter(isData).sort((a, b) => b.size - a.size);

async function glance(member: Member): Promise<Preview | undefined> {
  try {
    const { text, preview } = await openMember(member, {}, true);
    text.close();
    return preview;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

async function survey(file: Blob): Promise<Surveyed[]> {
  const members: Surveyed[] = await listMembers(file);
  if (members.length > 1)
    for (const member of bySize(members).slice(0, MOST_SURVEYED)) member.preview = await glance(member);
  return members;
}

/** A file is often previewed and then read. */
const surveys = new WeakMap<Blob, Surveyed[]>();

/** By its whole name, or else by its last part, in either case. */
export function findMember(all: Surveyed[], wanted: string): Surveyed {
  if (all[0]!.name === '')
    throw new InputError('It is not a zip archive or a workbook, so it has no parts to choose from.');
  const plain = wanted.normalize().toLowerCase();
  const exact = all.filter(({ name }) => name === wanted);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => `/${name.toLowerCase()}`.endsWith(`/${plain}`));
  if (found.length === 1) return found[0]!;
  const noun = all[0]!.isSheet ? 'sheet' : 'file';
  const listed = found.length > 0 ? found : all;
  const names = listed.slice(0, 30).map(({ name }) => JSON.stringify(name));
  throw new InputError(
    `It has ${found.length > 0 ? 'more than one' : 'no'} ${noun} ${quote(wanted)}. It has ${names.join(', ')}.`,
  );
}

const maySide = ({ preview }: Surveyed) => !!preview && (describesThings(preview) || listsTitles(preview, false));

/** What is wanted counts most, then a member's name and how well it would do. Of equals, one that leaves no doubt is better. */
function rank(member: Surveyed, largest: Surveyed | undefined, as?: Kind): number {
  const { preview } = member;
  if (!isData(member)) return -1;
  // The fault of the largest matters more than a cover sheet or a catalogue.
  if (!preview && member === largest) return 2.2;
  const isWanted =
    as === 'items' || as === 'nodes'
      ? maySide(member)
      : !!preview && kindOf(preview) === as && !listsTitles(preview, false);
  const isDoubtful = preview?.notes.some(({ option, unsure }) => unsure && option === 'columns');
  if (isWanted && (as === 'items' || as === 'nodes')) return 10 + +listsTitles(preview!, false);
  const isNamed = !!preview && !!KIND_NAMES[kindOf(preview)]?.test(baseName(member.name));
  return (isWanted ? 10 : 0) + (isNamed ? 2 : 0) + merit(preview, isNamed) - (isDoubtful ? 0.1 : 0);
}

/** The members to read: those named, or else the likeliest with any others of its series. */
export async function chooseMembers(file: Blob, { member: named = [], as }: ReadOptions): Promise<MemberChoice> {
  const all = surveys.get(file) ?? (await survey(file));
  surveys.set(file, all);
  const chosen = [...new Set([named].flat().map((name) => findMember(all, name)))];
  const [largest] = bySize(all);
  const best = chosen[0] ?? all.toSorted((a, b) => rank(b, largest, as) - rank(a, largest, as) || b.size - a.size)[0]!;
  const alike = all.filter((other) => other === best || isAlike(best.preview, other.preview));
  const series = alike.filter((other) => seriesOf(other) === seriesOf(best));
  const main = chosen.length > 0 ? chosen : series;
  // The largest comes last, and so has the last word on titles.
  const sides = all.filter((other) => maySide(other) && !main.includes(other)).sort((a, b) => a.size - b.size);
  const unread = all.filter(
    (other) =>
      !other.preview &&
      isData(other) &&
      !main.includes(other) &&
      (other.size > best.size || seriesOf(other) === seriesOf(best)),
  );
  return { all, main, alike, sides, unread };
}
