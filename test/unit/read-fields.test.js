import { describe, expect, test } from 'vitest';
import { NONE } from '../../src/core/columns.ts';
import { chooseMembers } from '../../src/io/members/choose.ts';
import { openSeries } from '../../src/io/members/series.ts';
import { readFile } from '../../src/io/read.ts';
import { typeColumn } from '../../src/io/table/column-type.ts';
import { readFields } from '../../src/io/table/fields.ts';
import { lessRejected, settledBy } from '../../src/io/table/part.ts';
import { readTable } from '../../src/io/table/table.ts';
import { columnsOf, parquetOf } from '../support/containers.js';

const cellsOf = ({ codes, values }) =>
  codes ? Array.from(codes, (code) => (code === NONE ? '' : values[code])) : [...values];
const seconds = (iso) => Date.parse(`${iso}Z`) / 1000;

async function open(text, read = {}) {
  const file = new Blob([text]);
  const data = await readFile(file, read);
  const table = await readFields({ file, read }, data.preview, {});
  const part = (holds) => {
    const chosen = { lines: table.lines, kept: Uint8Array.from(table.lines, (_, row) => +holds(row)) };
    return readFile(file, settledBy(data, read), {}, undefined, lessRejected(chosen, data));
  };
  return { data, ...table, part, named: Object.fromEntries(table.fields.map((field) => [field.name, field])) };
}

describe('the type of a column', () => {
  test.each([
    ['price', ['$1,200.50', '$3', '', 'n/a'], [1200.5, 3, NaN, NaN]],
    ['Preis', ['1.200,50 €', '3,20 €'], [1200.5, 3.2]],
    ['balance', ['($1,200.50)', '3-', '4'], [-1200.5, -3, 4]],
    ['share', ['12%', '7.5%'], [12, 7.5]],
    ['revenue', ['1500000000', '1600000000'], [1.5e9, 1.6e9]],
  ])('%s holds numbers', (name, cells, values) => {
    const field = typeColumn(name, cells);
    expect([field.type, ...field.values]).toEqual(['number', ...values]);
  });

  test.each([
    ['shipped', ['03/02/2024', '25/02/2024'], ['2024-02-03T00:00', '2024-02-25T00:00']],
    ['shipped', ['03/02/2024', '02/25/2024'], ['2024-03-02T00:00', '2024-02-25T00:00']],
    ['updated_at', ['1700000040000'], ['2023-11-14T22:14']],
  ])('%s holds times: %j', (name, cells, times) => {
    const field = typeColumn(name, cells);
    expect([field.type, ...field.values]).toEqual(['time', ...times.map(seconds)]);
  });

  test.each([
    ['agent', ['007', '7', '12']],
    ['Customer No', ['17850', '13047', '17850']],
    ['tweet', ['570306133677760513', '570306133677760514']],
  ])('%s stays exact text', (name, cells) => expect(cellsOf(typeColumn(name, cells))).toEqual(cells));

  test('one cell far down decides', () => {
    const cells = Array.from({ length: 9000 }, (_, at) => String(at));
    expect(typeColumn('ref', cells).type).toBe('number');
    expect(cellsOf(typeColumn('ref', [...cells, '0042']))).toEqual([...cells, '0042']);
  });

  test('a few words among numbers are blanks', () => {
    const field = typeColumn('age', [...Array.from({ length: 50 }, (_, at) => String(at)), 'unknown']);
    expect([field.type, field.values[49], field.values[50]]).toEqual(['number', 49, NaN]);
  });

  test('lists have parts, and places have none', () => {
    expect(typeColumn('genres', ['Comedy|Drama', 'Horror']).parts).toEqual([['Comedy', 'Drama'], ['Horror']]);
    expect(typeColumn('tags', ["['a b', 'c']", '[]']).parts).toEqual([['a b', 'c'], []]);
    expect(typeColumn('tags', ['red, blue', 'blue, red, green', 'green']).parts[0]).toEqual(['red', 'blue']);
    expect(typeColumn('place', ['Boston, MA', 'Salem, MA', 'Austin, TX']).parts).toBeUndefined();
  });

  test('repeated values are a category, and writing is text', () => {
    const of = (cell) =>
      typeColumn(
        'x',
        Array.from({ length: 200 }, (_, at) => cell(at)),
      ).type;
    expect(of((at) => `town ${at % 40}`)).toBe('category');
    expect(of((at) => `this is what customer ${at} had to say about it`)).toBe('text');
  });
});

describe('the typed table of a file', () => {
  const ORDERS = [
    'Sales of February',
    'customer;product;quantity;date;time;country;country',
    '007;tea;2;03/02/2024;10:30;UK;GB',
    '',
    '7;jam;1;25/02/2024;08:00;France;FR',
    '007;;1;26/02/2024;09:00;UK;GB',
    '7;tea;3;27/02/2024;09:15;France;FR',
  ].join('\n');

  test('has every column of every record, rejected or not', async () => {
    const { lines, fields, named, roles, data } = await open(ORDERS);
    expect([...lines]).toEqual([3, 5, 6, 7]);
    expect(fields.map(({ name }) => name).join()).toBe('customer,product,quantity,date,time,country,country_2');
    expect(cellsOf(fields[roles.user])).toEqual(['007', '7', '007', '7']);
    expect(cellsOf(named.product)).toEqual(['tea', 'jam', '', 'tea']);
    expect(named.date.values[0]).toBe(seconds('2024-02-03T10:30'));
    expect(cellsOf(named.date).toSpliced(2, 1)).toEqual([...data.ratings.time]);
  });

  test('has the fields of JSON that no role needs', async () => {
    const records = [1, 2, 3].map((at) => JSON.stringify({ text: `post number ${at} is here`, stats: { likes: at } }));
    expect(cellsOf((await open(records.join('\n'))).named['stats.likes'])).toEqual([1, 2, 3]);
  });

  test('gives a part of the rows as a file of only those would', async () => {
    const { part, named } = await open(ORDERS);
    const french = await part((row) => cellsOf(named.country)[row] === 'France');
    expect([french.users.ids, french.items.ids, [...french.ratings.value]]).toEqual([['7'], ['jam', 'tea'], [1, 3]]);
    expect(french.rows).toEqual({ read: 2, kept: 2, merged: 0, rejected: 0 });
    await expect(part(() => false)).rejects.toThrow('None of the chosen rows');
  });

  test('has a row for each rating of a wide sheet', async () => {
    const { lines, named, part } = await open('user,Heat,Up,Big\nann,4,,2\nbob,5,3,1', { layout: 'wide' });
    expect([[...lines], cellsOf(named.rating)]).toEqual([
      [2, 2, 3, 3, 3],
      [4, 2, 5, 3, 1],
    ]);
    expect((await part((row) => named.rating.values[row] > 3)).items.ids).toEqual(['Heat']);
  });
});

describe('a column of embeddings', () => {
  const vectorOf = (post) => Array.from({ length: 12 }, (_, at) => (post - at) / 8);
  const posts = [0, 1, 2, 3].map((post) => [post === 2 ? null : vectorOf(post), `what post ${post} had to say`, post]);
  const HEADER = ['emb', 'text', 'likes'];
  const asCsv = (write, rows = posts) =>
    [HEADER, ...rows.map(([vector, ...rest]) => [vector ? `"${write(vector)}"` : '', ...rest])].join('\n');
  async function tableOf(contents) {
    const { text, preview } = await openSeries((await chooseMembers(new Blob([contents]), {})).main, {});
    return readTable(text, preview.plan, {}, [], {});
  }

  test.each([
    ['CSV', asCsv(JSON.stringify)],
    ["NumPy's form", asCsv((vector) => `[${vector.join(' ')}]`)],
    ['JSON', posts.map(([emb, text, likes]) => JSON.stringify({ emb, text, likes })).join('\n')],
    ['Parquet', parquetOf(columnsOf([HEADER, ...posts]))],
  ])('is read from %s, and is no field', async (_, contents) => {
    const expected = posts.flatMap(([vector]) => vector ?? Array(12).fill(0));
    expect([...(await tableOf(contents)).values.vector]).toEqual(expected);
    const { fields, roles } = await open(contents);
    expect([fields.map(({ name }) => name), roles.text]).toEqual([['text', 'likes'], 0]);
  });

  test('costs a row whose list has another length', async () => {
    const { ledger } = await tableOf(asCsv(JSON.stringify, [...posts, [vectorOf(9).slice(1), 'the last of them', 9]]));
    expect(ledger.summarize()).toMatchObject([{ line: 6, reason: 'the vector is not a list of 12 numbers' }]);
  });
});
