import { NONE, sequence } from '../../core/columns.ts';
import { plural, quote } from '../../core/text.ts';
import { cellOf } from '../../io/content/posts.ts';
import type { PostsData } from '../../io/read.ts';
import { type Category, sameClass } from './labels.ts';

/** The class that the user gave each post, or `NONE` where they took its label away. */
export type Corrections = Map<number, number>;

/** A correction that fits no post or no class of the present reading. It waits for a reading that it fits. */
export interface Stray {
  place?: { numbering: string; line: number };
  text: string;
  /** How many earlier posts had the same text. */
  repeat: number;
  category?: Category;
}

/** A reading of a file, and its classes in order. */
export interface Classified {
  own: PostsData;
  classes: Category[];
}

/** What the user has made of a reading's labels. */
export interface Corrected {
  corrections: Corrections;
  strays?: Stray[];
}

const NAMED_STRAYS = 5;

/** The posts that have each of some texts, in order. */
function postsByText(data: PostsData, texts: string[]): Map<string, number[]> {
  const found = new Map(texts.map((text) => [text, [] as number[]]));
  for (const post of sequence(data.count)) found.get(cellOf(data.text, post)!)?.push(post);
  return found;
}

/** Two readings number their lines alike if this is the same. In a series of files, the later headers are not counted. */
function numberingOf({ preview: { members, plan } }: PostsData): string {
  const files = members?.read ?? [];
  return JSON.stringify([files, files.length > 1 && plan.firstLine]);
}

/** Each correction, in terms that do not depend on the reading. */
function detach({ own, classes }: Classified, corrections: Corrections): Stray[] {
  const textOf = (post: number) => cellOf(own.text, post)!;
  const holders = postsByText(own, Array.from(corrections.keys(), textOf));
  return Array.from(corrections, ([post, label]) => ({
    place: own.lines && { numbering: numberingOf(own), line: own.lines[post]! },
    text: textOf(post),
    repeat: holders.get(textOf(post))!.indexOf(post),
    category: classes[label],
  }));
}

/** The corrections of one reading of a file, for another. A post is known by its line, and failing that by its text. */
export function carryOver(
  { corrections, strays = [] }: Corrected,
  earlier: Classified,
  { own, classes }: Classified,
): Corrected {
  if (corrections.size + strays.length === 0) return { corrections, strays };
  const places = earlier.classes.map(({ label }) => classes.findIndex((other) => other.label === label));
  if (own === earlier.own && places.length === classes.length && !places.includes(-1))
    return { strays, corrections: new Map(Array.from(corrections, ([post, label]) => [post, places[label] ?? NONE])) };
  const wanted = [...strays, ...detach(earlier, corrections)];
  const numbering = numberingOf(own);
  const holders = postsByText(
    own,
    wanted.map(({ text }) => text),
  );
  const carried: Required<Corrected> = { corrections: new Map(), strays: [] };
  for (const stray of wanted) {
    const { place, text, repeat, category } = stray;
    const post = place?.numbering === numbering ? own.lines!.indexOf(place.line) : (holders.get(text)![repeat] ?? -1);
    const label = category ? sameClass(classes, category) : NONE;
    if (post < 0 || label === undefined) carried.strays.push(stray);
    else carried.corrections.set(post, label);
  }
  return carried;
}

/** How many corrections a model has yet to learn from. */
export const countUnlearnt = (corrections: Corrections, learnt?: Corrections) =>
  [...corrections].filter(([post, label]) => learnt?.get(post) !== label).length;

export function describeStrays(strays: Stray[], isFiltered: boolean): string {
  if (isFiltered)
    return `The filter leaves out the post or the class of ${plural(strays.length, 'label')} that you set. They come back when it is removed.`;
  const named = strays
    .slice(0, NAMED_STRAYS)
    .map(({ text, category }) => `${quote(text)} (${category?.name ?? 'no label'})`);
  const more = strays.length > named.length ? ` and ${strays.length - named.length} more` : '';
  return `As the file is now read, there is no post or no class for ${plural(strays.length, 'corrected label')}: ${named.join(', ')}${more}. A reading that fits brings them back.`;
}
