import { type Column, gather, NONE, shortest, where } from '../../../core/columns.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { checkpoint, type Job } from '../../../core/job.ts';
import { gatherRatings, type Ratings } from '../../../core/ratings.ts';
import { formatCount, plural } from '../../../core/text.ts';
import type { Answer, ReadOptions } from '../../options.ts';
import { namesABuyer, namesACount, namesAScaleFromZero } from '../../roles/names.ts';
import type { Plan } from '../../roles/plan.ts';
import { Ledger, type RowCounts } from '../../table/ledger.ts';
import type { Table, TextColumn } from '../../table/table.ts';
import { fillBlanks } from '../blanks.ts';
import { type Descriptions, withPlainNumbers } from '../descriptions.ts';
import { noteLookalikes } from '../lookalikes.ts';
import { addCount, forEachRepeat } from '../repeats.ts';
import { describeScale, readScale, type Said } from './scale.ts';
import { type Words, wordsFor } from './words.ts';

/** Counts as the file has them, before they are added up. Here a pair can repeat, and a return is negative. */
export interface OrderLines extends Ratings {
  orders: number;
  /** Each line's order, or `NONE`, if the file has a column for them. */
  order?: Uint32Array;
}

export interface RatingsContent {
  ratings: Ratings;
  users: Dictionary;
  items: Dictionary;
  /** By item index, from a title column or a second file. */
  titles: (string | undefined)[];
  /** Tables from the file's own columns and from further files, about the items and the users. */
  described: Record<'items' | 'users', Descriptions[]>;
  /** Each row only says "did this", so models rank and do not predict ratings. Values are counts, or 1. */
  implicit: boolean;
  /** The rows are a shop's sales. */
  purchases?: boolean;
  /** Kept where adding them up loses something: the orders, or the times of repeats and returns. */
  lines?: OrderLines;
  /** The "not rated" mark that was applied. */
  missing?: number;
  rows: RowCounts;
}

/** The kept rows' ids, renumbered so that no id is left without a row. */
function compact({ indices, dictionary }: TextColumn, rows: Uint32Array): TextColumn {
  const kept: number[] = [];
  const renamed = new Uint32Array(dictionary.size).fill(NONE);
  const selected = gather(indices, rows);
  for (let row = 0; row < selected.length; row++) {
    const index = selected[row]!;
    if (renamed[index] === NONE) renamed[index] = kept.push(index) - 1;
    selected[row] = renamed[index]!;
  }
  // Merged repeats take no id away, and hashing every id again would cost as much as reading did.
  const isSame = kept.length === dictionary.size && kept.every((index, at) => index === at);
  return {
    indices: selected,
    dictionary: isSame ? dictionary : new Dictionary(kept.map((index) => dictionary.ids[index]!)),
  };
}

/** What the file's own columns say about its items or users. */
function describedBy({ texts, traits }: Table, owner: 'item' | 'user', plan: Plan): Descriptions[] {
  const ids = texts[owner]!.dictionary;
  const ledger = new Ledger();
  const columns = traits
    .filter((trait) => trait.owner === owner)
    .map(({ name, values }) => ({ name, values: withPlainNumbers(values, plan) }));
  return columns.length > 0 ? [{ ids, labels: [], columns, ledger, rows: ledger.count(ids.size, 0), isOwn: true }] : [];
}

/** Rejects "not rated" marks and values off the scale. */
function applyScale(table: Table, value: Float32Array, keep: Uint8Array, said: Said) {
  const { lines, ledger, notes } = table;
  const { missing } = said;
  const { counts, mark, range, mayBeAnswer } = readScale(value, said);
  const [low, high] = range;
  const markText = String(mark !== undefined && shortest(mark));
  const strays: number[] = [];
  let marked = 0;
  for (let row = 0; row < value.length; row++) {
    const rating = value[row]!;
    if (rating === mark) {
      ledger.add(lines[row]!, 'marked as not rated', markText);
      marked++;
    } else if (rating < low || rating > high) {
      ledger.add(lines[row]!, 'the rating is off the scale', String(shortest(rating)));
      strays.push(shortest(rating));
    } else continue;
    keep[row] = 0;
  }
  if (!keep.includes(1)) throw new InputError(`Every rating is ${markText}, which is read as "not rated".`);
  if (mayBeAnswer) {
    const answers: Answer[] = [
      { label: 'The lowest rating', read: { missing: 'none' } },
      { label: 'Not rated', read: { missing: 0 } },
    ];
    const text = `Is 0 the lowest rating, or does it mean "not rated"? It is in ${formatCount(marked)} of ${plural(value.length, 'row')}.`;
    notes.push({ text, option: 'missing', unsure: true, answers });
  } else if (marked > 0) {
    const text = `${markText} is read as "not rated", which leaves out ${plural(marked, 'row')}.`;
    notes.push({ text, option: 'missing', unsure: missing === undefined });
  }
  if (strays.length > 0) {
    const examples = [...new Set(strays)].slice(0, 3).join(', ');
    const text = `Left out ${plural(strays.length, 'rating')} (${examples}) off the scale of ${describeScale(gather(value, where(keep, 1)))}.`;
    notes.push({ text, option: 'missing', unsure: true });
  }
  if (!counts && mark === undefined && missing === undefined && low === 0 && high > 1 && value.includes(0)) {
    notes.push({ text: '0 is read as the lowest rating, not as "not rated".', option: 'missing' });
  }
  return { counts, mark };
}

/** Merges rows that repeat a user and item into the first of them, and returns how many there were. */
function mergeRepeats(
  { lines, texts, values, notes }: Table,
  value: Float32Array,
  keep: Uint8Array,
  counts: boolean,
  words: Words,
) {
  const { time } = values;
  let merged = 0;
  const side = ({ indices, dictionary }: TextColumn) => ({ indices, size: dictionary.size });
  forEachRepeat(side(texts.user!), side(texts.item!), keep, (first, repeat) => {
    if (counts) addCount(value, time, first, repeat);
    else if (!time || Number.isNaN(time[first]) || time[repeat]! >= time[first]!) {
      value[first] = value[repeat]!;
      if (time) time[first] = time[repeat]!;
    }
    keep[repeat] = 0;
    merged++;
  });
  if (merged > 0) {
    const rule = counts
      ? 'their counts are added'
      : `the ${time?.some(Number.isFinite) ? 'latest' : 'last'} rating is kept`;
    notes.push({
      text: `${formatCount(merged)} of the rows repeat a ${words.user} and ${words.item}: ${rule}.`,
      ...(!counts && merged > 20 + lines.length / 3 && { option: 'columns', unsure: true }),
    });
  }
  return merged;
}

/** A purchase and its return leave nothing. */
function dropEmptyCounts({ lines, ledger, notes }: Table, value: Float32Array, keep: Uint8Array, words: Words): void {
  const earlier = ledger.size;
  for (let row = 0; row < value.length; row++) {
    if (!keep[row] || value[row]! > 0) continue;
    ledger.add(lines[row]!, 'the count adds up to nothing', String(shortest(value[row]!)));
    keep[row] = 0;
  }
  if (!keep.includes(1)) throw new InputError('No count in the file is above zero.');
  if (ledger.size > earlier)
    notes.push({
      text: `Left out ${plural(ledger.size - earlier, 'pair')} of ${words.user} and ${words.item} whose counts add up to zero or less, as after a return.`,
    });
}

/** The lines as they were read, less those of a user or an item that nothing is left of. */
function orderLines(
  { texts }: Table,
  read: { keep: Uint8Array; value: Float32Array; time?: Float64Array },
  users: Dictionary,
  items: Dictionary,
): OrderLines {
  const renumber = ({ indices, dictionary }: TextColumn, kept: Dictionary) =>
    gather(
      Uint32Array.from(dictionary.ids, (id) => (kept.indexOf(id) < 0 ? NONE : kept.indexOf(id))),
      indices,
    );
  const user = renumber(texts.user!, users);
  const item = renumber(texts.item!, items);
  const rows = where(read.keep, 1).filter((row) => user[row] !== NONE && item[row] !== NONE);
  const orders = texts.order?.dictionary.size ?? 0;
  return {
    ...gatherRatings({ ...read, users: users.size, items: items.size, user, item }, rows),
    orders,
    order: orders > 0 ? gather(texts.order!.indices, rows) : undefined,
  };
}

/** Makes ratings from a table: the scale is read, and repeated pairs are merged before any split can leak them. */
export async function toRatings(table: Table, plan: Plan, options: ReadOptions, job: Job): Promise<RatingsContent> {
  const { lines, texts, values, ledger, notes } = table;
  const user = texts.user!;
  const item = texts.item!;
  const keep = new Uint8Array(lines.length).fill(1);
  const value = (values.rating as Float32Array | undefined) ?? new Float32Array(lines.length).fill(1);
  if (!values.rating && options.implicit === false) throw new InputError('The file has no rating column to predict.');

  const name = plan.header?.[plan.roles.rating ?? -1] ?? '';
  const namedCounts = namesACount(name);
  if (namedCounts) fillBlanks(value, name, notes);
  // Asked to take every row as "did this", we guess no mark. A wide sheet still needs one for its empty cells.
  const missing = options.missing ?? (options.implicit && plan.layout !== 'wide' ? 'none' : undefined);
  const named = options.implicit === false ? false : namedCounts || undefined;
  const { counts, mark } = values.rating
    ? applyScale(table, value, keep, { counts: named, missing, fromZero: namesAScaleFromZero(name) })
    : { counts: true, mark: undefined };
  const implicit = options.implicit ?? counts;
  const purchases = counts && implicit && (!!texts.order || namesABuyer(plan.header?.[plan.roles.user ?? -1] ?? ''));
  const words = wordsFor({ purchases });
  if (counts && options.implicit === undefined) {
    const cause = values.rating ? 'The values look like counts, not ratings' : 'There is no rating column';
    notes.push({
      text: `${cause}, so each row is read as ${purchases ? 'a purchase' : '"did this"'} and ${words.item}s are ranked.`,
      option: values.rating ? 'implicit' : 'columns',
    });
  }

  await checkpoint(job);
  const time = values.time?.some(Number.isFinite) ? (values.time as Float64Array) : undefined;
  const read =
    counts && (time || texts.order) ? { keep: keep.slice(), value: value.slice(), time: time?.slice() } : undefined;
  // A few minutes of play round to 0.0 hours, and are a pick all the same.
  const isMeasured =
    counts && value.some((amount) => amount % 1 !== 0) && !purchases && !value.some((amount) => amount < 0);
  const merged = mergeRepeats(table, value, keep, counts, words);
  if (counts && !isMeasured) dropEmptyCounts(table, value, keep, words);

  await checkpoint(job);
  const rows = keep.includes(0) ? where(keep, 1) : undefined;
  const kept = <T extends Column>(column: T) => (rows ? gather(column, rows) : column);
  const [users, items] = rows ? [compact(user, rows), compact(item, rows)] : [user, item];
  await checkpoint(job);
  notes.push(...noteLookalikes(users.dictionary, 'user'), ...noteLookalikes(items.dictionary, 'item'));
  const titles = Array.from<string | undefined>({ length: items.dictionary.size });
  if (texts.title) {
    kept(texts.title.indices).forEach(
      (title, row) => (titles[items.indices[row]!] ??= texts.title!.dictionary.ids[title]),
    );
  }
  return {
    ratings: {
      users: users.dictionary.size,
      items: items.dictionary.size,
      user: users.indices,
      item: items.indices,
      value: kept(value),
      time: time && kept(time),
    },
    users: users.dictionary,
    items: items.dictionary,
    titles,
    described: { items: describedBy(table, 'item', plan), users: describedBy(table, 'user', plan) },
    implicit,
    ...(purchases && { purchases }),
    ...(read && (merged > 0 || texts.order) && { lines: orderLines(table, read, users.dictionary, items.dictionary) }),
    missing: mark === undefined ? undefined : shortest(mark),
    rows: ledger.count(users.indices.length, merged),
  };
}
