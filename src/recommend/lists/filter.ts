import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { fold } from '../../core/search.ts';
import { quote } from '../../core/text.ts';
import type { DescribedColumn } from '../../io/content/descriptions.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { splitList } from '../content/columns.ts';
import { LEFT_OUT, LIST_KINDS } from './kinds.ts';

const itemFilter = z.object({
  /** Conditions on the items' columns, all of which must hold: `genres=Comedy`, `stock>0`, `brand!=Acme`. */
  where: z.array(z.string()).optional(),
  /** The ids of items that are never listed. */
  exclude: z.array(z.string()).optional(),
});

export const listFilter = itemFilter.extend({
  /** Items that the user lacks (the default), that they have, or either. */
  lists: z.enum(LIST_KINDS).optional(),
  /** For a shop: also list what the customer returned, fees such as postage, or products that have stopped selling. */
  include: z.enum(LEFT_OUT).array().optional(),
});

export type ItemFilter = z.output<typeof itemFilter>;
export type ListFilter = z.output<typeof listFilter>;

const CONDITION = /^(.+?)\s*(!=|<=|>=|=|<|>)\s*(.*)$/s;
const MOST_SUGGESTIONS = 40;

const toNumber = (text = '') => (text.trim() === '' ? NaN : Number(text.replace(/^(-?\d+),(\d{1,2})$/, '$1.$2')));
const itemColumns = (data: RatingsContent) => columnsOf(data, 'items', data.items.ids);

function testOf(condition: string, columns: DescribedColumn[]): (item: number) => boolean {
  const [, name, sign, wanted = ''] = CONDITION.exec(condition.trim()) ?? [];
  if (!name) throw new InputError(`The condition ${quote(condition)} should look like genres=Comedy or price<20.`);
  const values = columns.findLast((column) => fold(column.name) === fold(name))?.values;
  if (!values) {
    const known =
      columns.length > 0
        ? `The columns are ${columns.map((column) => quote(column.name)).join(', ')}.`
        : 'Add a file that describes them.';
    throw new InputError(`The items have no column ${quote(name)}. ${known}`);
  }
  const bound = toNumber(wanted);
  if (sign === '=' || sign === '!=') {
    const equals = (cell = '') =>
      [cell, ...splitList(cell)].some(
        (part) => fold(part) === fold(wanted) || (toNumber(part) === bound && !/^0\d/.test(part + wanted)),
      );
    if (!values.some(equals) && Number.isNaN(bound))
      throw new InputError(`No item has ${quote(wanted)} in the column ${quote(name)}.`);
    return (item) => equals(values[item]) === (sign === '=');
  }
  if (Number.isNaN(bound) || !values.some((cell) => Number.isFinite(toNumber(cell))))
    throw new InputError(`The condition ${quote(condition)} needs numbers on both sides.`);
  return (item) => {
    const gap = toNumber(values[item]) - bound;
    return (sign![0] === '<' ? gap < 0 : gap > 0) || (gap === 0 && sign!.length > 1);
  };
}

/** Marks the items that a filter lets through. An item with no value passes only `!=`. */
export function allowedItems(data: RatingsContent, { where = [], exclude = [] }: ItemFilter): Uint8Array | undefined {
  if (where.length + exclude.length === 0) return undefined;
  const columns = where.length > 0 ? itemColumns(data) : [];
  const tests = where.map((condition) => testOf(condition, columns));
  const allowed = new Uint8Array(data.items.size).map((_, item) => +tests.every((test) => test(item)));
  const excluded = exclude.map((id) => data.items.indexOf(id.trim().normalize())).filter((item) => item >= 0);
  if (exclude.length > 0 && excluded.length === 0)
    throw new InputError(
      `None of the ids to leave out (${exclude.slice(0, 2).map(quote).join(', ')}) is an item in the ratings.`,
    );
  for (const item of excluded) allowed[item] = 0;
  return allowed;
}

/** The columns that lists can be filtered by, each with its commonest values. */
export function filterChoices(data: RatingsContent): { name: string; isNumber: boolean; values: string[] }[] {
  return itemColumns(data)
    .filter(({ name }) => name !== 'title')
    .map(({ name, values }) => {
      const counts = new Map<string, number>();
      for (const part of values.flatMap((cell) => splitList(cell ?? ''))) counts.set(part, (counts.get(part) ?? 0) + 1);
      const common = [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MOST_SUGGESTIONS)
        .map(([value]) => value);
      return { name, isNumber: common.every((value) => Number.isFinite(toNumber(value))), values: common };
    })
    .filter(({ values }) => values.length > 0);
}
