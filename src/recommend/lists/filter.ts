import { z } from 'zod';
import { Calendar } from '../../filter/calendar.ts';
import { shortest } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { memoized } from '../../core/memoized.ts';
import { fold } from '../../core/search.ts';
import { quote } from '../../core/text.ts';
import { parseCondition } from '../../filter/condition.ts';
import { matchField } from '../../filter/matching.ts';
import type { RatingsContent } from '../../io/content/ratings/content.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import { typeColumn } from '../../io/table/column-type.ts';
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

const MOST_SUGGESTIONS = 40;

const itemFields = memoized((data: RatingsContent) =>
  columnsOf(data, 'items', data.items.ids).map(({ name, values }) => typeColumn(name, values)),
);

function maskOf(data: RatingsContent, text: string): Uint8Array {
  const condition = parseCondition(text);
  const fields = itemFields(data);
  const field = fields.findLast(({ name }) => fold(name) === fold(condition.column));
  if (field) return matchField(field, condition, new Calendar());
  const names = fields.map(({ name }) => quote(name)).join(', ');
  const known = names ? `The columns are ${names}.` : 'Add a file that describes them.';
  throw new InputError(`The items have no column ${quote(condition.column)}. ${known}`);
}

/** Marks the items that a filter lets through. An item with no value passes only `!=`. */
export function allowedItems(data: RatingsContent, { where = [], exclude = [] }: ItemFilter): Uint8Array | undefined {
  if (where.length + exclude.length === 0) return undefined;
  const masks = where.map((condition) => maskOf(data, condition));
  const allowed = new Uint8Array(data.items.size).map((_, item) => +masks.every((mask) => mask[item]));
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
  return itemFields(data)
    .filter(({ name, type }) => name !== 'title' && type !== 'time')
    .map((field) => {
      const cells =
        'codes' in field
          ? Array.from(field.codes, (code) => field.parts?.[code] ?? field.values[code] ?? []).flat()
          : Array.from(field.values.filter(Number.isFinite), (value) => String(shortest(value)));
      const common = [...Map.groupBy(cells, (cell) => cell)].sort((a, b) => b[1].length - a[1].length);
      const values = common.slice(0, MOST_SUGGESTIONS).map(([value]) => value);
      return { name: field.name, isNumber: field.type === 'number', values };
    })
    .filter(({ values }) => values.length > 0);
}
