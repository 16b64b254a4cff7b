import { gather, NONE, sequence } from '../../core/columns.ts';
import { type Field, type FieldTable, gatherField } from '../../core/fields.ts';
import { memoized } from '../../core/memoized.ts';
import type { RatingsData } from '../../io/content/file-data.ts';
import { rowNoun, wordsFor } from '../../io/content/ratings/words.ts';
import { columnsOf } from '../../io/content/side-tables.ts';
import type { Role } from '../../io/roles/plan.ts';
import { typeColumn } from '../../io/table/column-type.ts';
import type { FileFields } from '../../io/table/fields.ts';
import type { Recipe, Rows } from '../../projects/project.ts';
import type { Recommender } from '../../recommend/recommender.ts';
import { hasSegments, SEGMENTS, segmentsOf } from '../../recommend/shop/segments.ts';
import type { ColumnContext } from '../context.ts';

/** The places of the tables. */
export const ROWS = 0;
export const ITEMS = 1;
export const USERS = 2;

const fileFields = memoized((_: RatingsData['preview']['plan']): { read?: FileFields } => ({}));

/** The columns that the rows hold themselves, for a file that has no others. */
function roleFields({ lines, ratings, users, items, anonymous, preview: { plan } }: RatingsData): Field[] {
  const { user, item, value, time } = lines ?? ratings;
  const named = (role: Role) => ({
    name: (plan.layout === 'rows' && plan.header?.[plan.roles[role] ?? -1]) || role,
    role,
  });
  const hasValue = plan.roles.rating !== undefined || plan.layout === 'wide' || plan.layout === 'blocks';
  const fields: (Field | false | undefined)[] = [
    hasValue && { type: 'number', ...named('rating'), values: value },
    time && { type: 'time', ...named('time'), values: time },
    { type: 'category', ...named('item'), codes: item, values: items.ids },
    { type: 'category', ...named('user'), ...(anonymous && { name: 'basket' }), codes: user, values: users.ids },
  ];
  return fields.filter((field) => !!field);
}

/** A column that only an order's first line fills, such as its country, holds for all its lines. */
function fillOrders(field: Field, firstLines: Uint32Array): Field {
  const isBlank = (row: number) => ('codes' in field ? field.codes[row] === NONE : Number.isNaN(field.values[row]));
  return firstLines.every((first, row) => first === row || isBlank(row)) ? gatherField(field, firstLines) : field;
}

async function rowFields(recipe: Recipe, own: RatingsData, { engine, job }: ColumnContext): Promise<Field[]> {
  const { fileLines, preview } = own;
  if (!fileLines) return roleFields(own);
  const known = fileFields(preview.plan);
  const { lines, fields } = (known.read ??= await engine.readFields(recipe, preview, job));
  const rowAt = new Uint32Array(lines.at(-1)! + 1);
  lines.forEach((line, row) => (rowAt[line] = row));
  const rows = gather(rowAt, fileLines);
  const isWhole = rows.length === lines.length && rows.every((row, at) => row === at);
  const kept = isWhole ? fields : fields.map((field) => gatherField(field, rows));
  const order = own.lines?.order;
  if (!order) return kept;
  const firstLines = sequence(order.length);
  for (let row = 1; row < order.length; row++)
    if (order[row] !== NONE && order[row] === order[row - 1]) firstLines[row] = firstLines[row - 1]!;
  return kept.map((field) => fillOrders(field, firstLines));
}

/** The rows with the file's columns, and the items and the users with those of further files. */
export async function ratingColumns(
  recipe: Recipe,
  { own, data }: Rows<RatingsData>,
  context: ColumnContext,
): Promise<FieldTable[]> {
  const { user, item } = data.lines ?? data.ratings;
  const words = wordsFor(data);
  const isId = ({ role = '' }: Field) => +['order', 'item', 'title', 'user'].includes(role);
  const rank = (field: Field) => (field.role === 'time' ? 1 : field.role ? 2 + isId(field) : 0);
  const fields = (await rowFields(recipe, own, context)).toSorted((a, b) => rank(a) - rank(b));
  const hasTitles = fields.some(({ role }) => role === 'title');
  function about(subject: 'items' | 'users', noun: string): FieldTable {
    const { ids } = data[subject];
    const described = {
      ...data.described,
      [subject]: data.described[subject].filter(({ isOwn }) => !isOwn || !own.fileLines),
    };
    const columns = columnsOf({ ...data, described }, subject, ids).filter(
      ({ name }) => name !== 'title' || !hasTitles,
    );
    return { noun, length: ids.length, fields: columns.map(({ name, values }) => typeColumn(name, values)) };
  }
  const joins = [
    { table: ITEMS, rows: item },
    { table: USERS, rows: user },
  ];
  return [
    { noun: rowNoun(data), length: item.length, fields, joins },
    about('items', words.item),
    about('users', words.user),
  ];
}

/** The same tables, with what has been found out about the items and the users. */
export function withResultColumns(
  [rows, items, users]: FieldTable[],
  { data, catalogue, fitted }: Recommender,
): FieldTable[] {
  const number = (name: string, values: ArrayLike<number>): Field => ({
    type: 'number',
    name,
    values: Float64Array.from(values),
    isResult: true,
  });
  const category = (name: string, codes: Uint32Array, values: string[]): Field => ({
    type: 'category',
    name,
    codes,
    values,
    isResult: true,
  });
  const { user } = wordsFor(data);
  const ofItems = [number(data.implicit ? `${user}s who have it` : 'ratings that it has', catalogue.itemCounts)];
  const ofUsers: Field[] = [];
  if (hasSegments(data)) {
    const { segment, orders, spend, daysSince } = segmentsOf(data.lines!);
    const names = SEGMENTS.map(({ name }) => name);
    ofUsers.push(
      category('segment', segment, names),
      number('orders', orders),
      number('spend', spend),
      number('days since last order', daysSince),
    );
  }
  if (fitted.communities) {
    const { count, users: ofUser } = fitted.communities;
    ofUsers.push(
      category(
        'community',
        ofUser,
        Array.from({ length: count }, (_, at) => String(at + 1)),
      ),
    );
  }
  const widened = (table: FieldTable, more: Field[]) => ({ ...table, fields: [...table.fields, ...more] });
  return [rows!, widened(items!, ofItems), widened(users!, ofUsers)];
}
