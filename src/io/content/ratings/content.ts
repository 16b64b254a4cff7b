import { type Column, gather, NONE, passing, shortest, where } from '../../../core/columns.ts';
import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { checkpoint, type Job } from '../../../core/job.ts';
import type { Ratings } from '../../../core/ratings.ts';
import { formatCount, plural } from '../../../core/text.ts';
import type { Answer, Note, ReadOptions } from '../../options.ts';
import { namesABuyer, namesACount, namesAScaleFromZero } from '../../roles/names.ts';
import type { Plan } from '../../roles/plan.ts';
import { Ledger, type RowCounts } from '../../table/ledger.ts';
import type { Table, TextColumn } from '../../table/table.ts';
import { fillBlanks } from '../blanks.ts';
import { type Descriptions, withPlainNumbers } from '../descriptions.ts';
import { noteLookalikes } from '../lookalikes.ts';
import { forEachRepeat } from '../repeats.ts';
import { addUp, fillOrders, type OrderLines } from './lines.ts';
import { describeScale, readScale, type Said } from './scale.ts';
import { type Words, wordsFor } from './words.ts';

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
  /** The file names no customers, and each basket stands in for one. */
  anonymous?: boolean;
  /** Kept for a shop, and where adding counts up loses something. */
  lines?: OrderLines;
  /** The line of the file that each of `lines` is on, or else each of `ratings`, if the file has columns that they lack. */
  fileLines?: Uint32Array;
  /** The "not rated" mark that was applied. */
  missing?: number;
  rows: RowCounts;
}

/** The kept rows' ids, renumbered so that no id is left without a row. */
export function compact({ indices, dictionary }: TextColumn, rows: Uint32Array): TextColumn {
  const kept: number[] = [];
  const renamed = new Uint32Array(dictionary.size).fill(NONE);
  const selected = gather(indices, rows);
  for (let row = 0; row < selected.length; row++) {
    const index = selected[row]!;
    if (index === NONE) continue;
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
  const ids = texts[owner]?.dictionary;
  if (!ids) return [];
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

/** Keeps the latest rating of each user and item, in the row of the first. */
function mergeRatings(
  { users, items, user, item, value, time }: Ratings,
  lines: Uint32Array,
  keep: Uint8Array,
): number {
  let merged = 0;
  forEachRepeat({ indices: user, size: users }, { indices: item, size: items }, keep, (first, repeat) => {
    if (!time || Number.isNaN(time[first]) || time[repeat]! >= time[first]!) {
      value[first] = value[repeat]!;
      lines[first] = lines[repeat]!;
      if (time) time[first] = time[repeat]!;
    }
    keep[repeat] = 0;
    merged++;
  });
  return merged;
}

/** Each item's first title. A line that sells to a customer comes first, since others may hold remarks such as "damaged". */
function titlesOf({ indices, dictionary }: TextColumn, rows: Uint32Array, { items, user, item, value }: Ratings) {
  const titles = Array.from<string | undefined>({ length: items });
  for (const isChoosy of [true, false]) {
    for (let at = 0; at < rows.length; at++) {
      const title = indices[rows[at]!]!;
      if (title !== NONE && (!isChoosy || (user[at] !== NONE && value[at]! > 0)))
        titles[item[at]!] ??= dictionary.ids[title];
    }
  }
  return titles;
}

/** What some lines add up to. A guest's line is kept by itself, and a return is merged with its purchase. */
export function tallyLines(lines: OrderLines, ledger: Ledger) {
  const { user, value } = lines;
  const ratings = addUp(lines, undefined, value.includes(0) ? -Infinity : 0);
  const guests = user.reduce((count, own) => count + +(own === NONE), 0);
  const kept = ratings.value.length + guests;
  return { ratings, guests, rows: ledger.count(kept, value.length - kept) };
}

function countNotes(lines: OrderLines, { guests, rows }: ReturnType<typeof tallyLines>, words: Words): Note[] {
  const returns = lines.value.reduce((count, amount) => count + +(amount < 0), 0);
  const texts = [
    rows.merged > 0 &&
      `${formatCount(rows.merged)} of the rows repeat a ${words.user} and ${words.item}: their counts are added.`,
    returns > 0 && `Counts below zero, in ${plural(returns, 'row')}, are read as returns.`,
    guests > 0 &&
      `Guests have ${plural(guests, 'line')}, which count in sales and in what is bought together. They get no lists.`,
  ];
  return texts.filter((text) => text !== false).map((text) => ({ text }));
}

const hasOtherColumns = ({ layout, width, roles: { user, item, rating, time } }: Plan) =>
  layout === 'rows' && width > [user, item, rating, time].filter((column) => column !== undefined).length;

/** Whether the values are ratings or counts. Those that are neither are unmarked in `keep`. */
function readValues(table: Table, plan: Plan, options: ReadOptions, keep: Uint8Array) {
  const { lines, texts, values, notes } = table;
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
  const sells = !!texts.order || !!values.price || namesABuyer(plan.header?.[plan.roles.user ?? -1] ?? '');
  const purchases = counts && implicit && sells;
  if (counts && options.implicit === undefined) {
    const cause = values.rating ? 'The values look like counts, not ratings' : 'There is no rating column';
    const { item } = wordsFor({ purchases });
    notes.push({
      text: `${cause}, so each row is read as ${purchases ? 'a purchase' : '"did this"'} and ${item}s are ranked.`,
      option: values.rating ? 'implicit' : 'columns',
    });
  }
  return { value, counts, mark, implicit, purchases };
}

/** Makes ratings from a table: the scale is read, and repeated pairs are merged before any split can leak them. */
export async function toRatings(table: Table, plan: Plan, options: ReadOptions, job: Job): Promise<RatingsContent> {
  const { lines: fileLines, texts, values, ledger, notes } = table;
  const keep = new Uint8Array(fileLines.length).fill(1);
  fillOrders(table);
  const { value, counts, mark, implicit, purchases } = readValues(table, plan, options, keep);
  const anonymous = !!texts.order && !texts.user?.dictionary.size;
  const user = anonymous ? texts.order! : texts.user!;
  const item = texts.item!;
  const words = wordsFor({ purchases, anonymous });
  function reject(reason: string, cell: string, isFaulty: (row: number) => boolean): void {
    for (const row of passing(keep.length, (own) => keep[own] === 1 && isFaulty(own))) {
      ledger.add(fileLines[row]!, reason, cell);
      keep[row] = 0;
    }
  }
  if (!purchases && user.indices.includes(NONE)) reject('no user', '', (row) => user.indices[row] === NONE);
  // A few minutes of play round to 0.0 hours, and are a pick all the same.
  const isMeasured = () =>
    !purchases && value.some((amount) => amount % 1 !== 0) && !value.some((amount) => amount < 0);
  if (counts && value.includes(0) && !isMeasured())
    reject('the count adds up to nothing', '0', (row) => value[row] === 0);

  await checkpoint(job);
  const time = values.time?.some(Number.isFinite) ? (values.time as Float64Array) : undefined;
  const columns = ({ dictionary: users, indices }: TextColumn, items: TextColumn) => ({
    users: users.size,
    items: items.dictionary.size,
    user: indices,
    item: items.indices,
  });
  const merged = counts ? 0 : mergeRatings({ ...columns(user, item), value, time }, fileLines, keep);
  if (merged > 0) {
    const rule = `the ${time ? 'latest' : 'last'} rating is kept`;
    notes.push({
      text: `${formatCount(merged)} of the rows repeat a ${words.user} and ${words.item}: ${rule}.`,
      ...(merged > 20 + fileLines.length / 3 && { option: 'columns', unsure: true }),
    });
  }

  await checkpoint(job);
  const rows = keep.includes(0) ? where(keep, 1) : undefined;
  const kept = <T extends Column>(column: T) => (rows ? gather(column, rows) : column);
  const [users, items] = rows ? [compact(user, rows), compact(item, rows)] : [user, item];
  await checkpoint(job);
  notes.push(...noteLookalikes(users.dictionary, 'user'), ...noteLookalikes(items.dictionary, 'item'));
  const read: Ratings = { ...columns(users, items), value: kept(value), time: time && kept(time) };
  const content: RatingsContent = {
    ratings: read,
    users: users.dictionary,
    items: items.dictionary,
    titles: texts.title ? titlesOf(texts.title, where(keep, 1), read) : Array.from({ length: read.items }),
    described: { items: describedBy(table, 'item', plan), users: describedBy(table, 'user', plan) },
    implicit,
    ...(purchases && { purchases }),
    ...(anonymous && { anonymous }),
    fileLines: hasOtherColumns(plan) ? kept(fileLines) : undefined,
    missing: mark === undefined ? undefined : shortest(mark),
    rows: ledger.count(read.value.length, merged),
  };
  if (!counts) return content;

  const orders = texts.order?.dictionary.size ?? 0;
  const price = values.price?.some(Number.isFinite) ? kept(values.price as Float64Array) : undefined;
  const lines = { ...read, orders, order: orders > 0 ? kept(texts.order!.indices) : undefined, price };
  const tallied = tallyLines(lines, ledger);
  if (tallied.ratings.value.length === 0) throw new InputError('No count in the file is above zero.');
  notes.push(...countNotes(lines, tallied, words));
  const losesNothing = !purchases && tallied.rows.merged === 0;
  return losesNothing ? content : { ...content, ratings: tallied.ratings, rows: tallied.rows, lines };
}
