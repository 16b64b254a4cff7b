import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/io/inspection.ts';
import { cellOf } from '../../src/io/content/posts.ts';
import { columnsOf, csvOf, LINKS, PARQUET_WITH_CHECKSUMS, parquetOf, RATINGS, TITLES } from '../support/containers.js';
import { read, triples } from '../support/data.js';

const [, ...ROWS] = RATINGS;
const recordsOf = ([header, ...rows]) =>
  rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
const RECORDS = recordsOf(RATINGS);
const USERS = [...new Set(ROWS.map(([user]) => user))];
const perUser = (toValue) => USERS.map((user) => [user, toValue(ROWS.filter((row) => row[0] === user))]);
const asMap = (rows) => Object.fromEntries(rows.map(([, item, rating]) => [item, rating]));
const asList = (rows) => rows.map(([, item, rating]) => ({ item, rating }));

describe('Parquet', () => {
  test('keeps every digit of an id, and reads dates and single floats', async () => {
    const when = new Date('2024-02-01T10:00:00Z');
    const data = await read(
      parquetOf({
        user: [1234567890123456789n, 1234567890123456788n, null],
        item: ['00731', '731', 'x'],
        rating: { data: [3.7, 1.125, 2], type: 'FLOAT' },
        time: [when, null, when],
      }),
    );
    expect(triples(data)).toEqual([
      ['1234567890123456789', '00731', Math.fround(3.7)],
      ['1234567890123456788', '731', 1.125],
    ]);
    expect([...data.ratings.time]).toEqual([when / 1000, NaN]);
    expect([...data.ledger.table().rows]).toEqual([[3, 'no user', '']]);
    expect(inspect(data).format).toMatchObject({ name: 'Parquet', header: ['user', 'item', 'rating', 'time'] });
  });

  test('has fields inside structures as columns', async () => {
    const text = { type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' };
    const schema = [
      { name: 'root', num_children: 2 },
      { name: 'text', ...text },
      { name: 'user', num_children: 1, repetition_type: 'OPTIONAL' },
      { name: 'screen_name', ...text },
    ];
    const data = await read(
      parquetOf({ text: ['# A heading\nand more', 'fine'], user: [{ screen_name: 'ann' }, null] }, { schema }),
    );
    expect([0, 1].map((post) => [cellOf(data.text, post), cellOf(data.author, post)])).toEqual([
      ['# A heading\nand more', 'ann'],
      ['fine', undefined],
    ]);
  });

  test('is refused if a page fails its checksum', async () => {
    expect((await read(PARQUET_WITH_CHECKSUMS, { as: 'ratings' })).users.ids).toEqual(['ann', 'bob', 'cy']);
    const bytes = Buffer.from(PARQUET_WITH_CHECKSUMS);
    bytes.write('r', bytes.indexOf('bob'));
    await expect(read(bytes, { as: 'ratings' })).rejects.toThrow(/Parquet file is cut off or damaged/);
  });

  test.each([
    ['a code that its dictionary lacks', '020dff'],
    ['a run far longer than its page', '02feffff0100'],
  ])('is refused for %s', async (_, wrong) => {
    const user = { data: [...'abc'.repeat(16)], encoding: 'RLE_DICTIONARY' };
    const item = user.data.map((_, row) => `i${row}`);
    const bytes = Buffer.from(parquetOf({ user, item }, { codec: 'UNCOMPRESSED' }));
    expect((await read(bytes)).users.ids).toEqual(['a', 'b', 'c']);
    // The users' codes: their width of 2 bits, the head of a packed run of 48, and 0, 1, 2, 0.
    bytes.write(wrong, bytes.indexOf('020d24', 'hex'), 'hex');
    await expect(read(bytes)).rejects.toThrow(/Parquet file is cut off or damaged/);
  });

  test('gives every column of a table of items', async () => {
    for (const file of [parquetOf(columnsOf(TITLES)), JSON.stringify(recordsOf(TITLES))])
      expect((await read(file, { as: 'items' })).columns).toEqual([{ name: 'genre', values: columnsOf(TITLES).genre }]);
  });
});

describe('JSON gives the same ratings', () => {
  test.each([
    ['as records', RECORDS],
    ['as arrays', ROWS],
    ['as a list for each column', columnsOf(RATINGS)],
    [
      "in pandas' layout by columns",
      Object.fromEntries(Object.entries(columnsOf(RATINGS)).map(([name, values]) => [name, { ...values }])),
    ],
    ["in pandas' layout by index", { ...RECORDS }],
    ['as records under keys', Object.fromEntries(RECORDS.map((record, at) => [`-K${at}`, record]))],
    ['inside an answer', { status: 'ok', response: { results: RECORDS } }],
    ['after another list', { films: recordsOf(TITLES), ratings: RECORDS }],
    ['as a map for each user', Object.fromEntries(perUser(asMap))],
    ['as a list for each user', Object.fromEntries(perUser(asList))],
    ["as a list in each user's record", perUser(asList).map(([user, ratings]) => ({ user, ratings }))],
    ["as a map in each user's record", perUser(asMap).map(([user, ratings]) => ({ user, ratings }))],
    ['as a wide table', perUser(asMap).map(([user, ratings]) => ({ user, ...ratings }))],
  ])('%s', async (_, value) => {
    for (const indent of [0, 2])
      expect(triples(await read(JSON.stringify(value, null, indent))).sort()).toEqual(ROWS.toSorted());
  });

  test("with Python's NaN and a comma too many", async () => {
    expect(
      triples(await read(RECORDS.map((record) => `${JSON.stringify(record).slice(0, -1)}, "price": NaN,}\n`).join(''))),
    ).toEqual(ROWS);
  });

  test('and a wide table may have an item which its start lacks', async () => {
    const rows = Array.from({ length: 6000 }, (_, at) => ({
      user: `u${at}`,
      Alien: 1,
      Brazil: 2,
      Casino: 3,
      Dune: 4,
      Heat: 5,
    }));
    const late = { user: 'last', Jaws: 3 };
    expect(triples(await read(JSON.stringify([...rows, late]))).at(-1)).toEqual(['last', 'Jaws', 3]);
    const many = Object.fromEntries(rows.slice(0, 1000).map((_, at) => [`Film ${at}`, 3]));
    await expect(read(JSON.stringify([...rows, { ...late, ...many }]))).rejects.toThrow(/Line 6001 rates "Jaws"/);
  });
});

test('every product of a basket is a pick', async () => {
  const data = await read(
    JSON.stringify(
      perUser((rows) => rows.map((row) => row[1])).map(([customer, products]) => ({ customer, products })),
    ),
  );
  expect(triples(data)).toEqual(ROWS.map((row) => row.with(2, 1)));
});

describe('JSON gives the same links', () => {
  const [, ...pairs] = LINKS;
  const [links, nodes] = [recordsOf(LINKS), pairs.map(([id]) => ({ id }))];
  const wrap = (list) => list.map((data) => ({ data }));

  test.each([
    ['as records', links],
    ['as pairs', pairs],
    ['as neighbours by node', Object.fromEntries(pairs.map(([from, to]) => [from, [to]]))],
    ["as friends in each node's record", pairs.map(([id, to]) => ({ id, friends: [to] }))],
    ['as nodes and links', { nodes, links }],
    [
      'as places in the list of nodes',
      {
        nodes: pairs.map(([name]) => ({ name })),
        links: pairs.map((_, at) => ({ source: at, target: (at + 1) % 30 })),
      },
    ],
    ["as Cytoscape's elements", { elements: { nodes: wrap(nodes), edges: wrap(links) } }],
  ])('%s', async (_, value) => {
    const [data, clean] = [await read(JSON.stringify(value)), await read(csvOf(LINKS))];
    expect([data.nodes.ids, data.graph]).toEqual([clean.nodes.ids, clean.graph]);
  });

  test('with the labels, attributes, lone nodes and direction that it states', async () => {
    const data = await read(
      JSON.stringify({
        directed: true,
        nodes: [{ id: 7, label: 'Ann', age: 30 }, { id: 8 }, { id: 9 }],
        edges: [{ source: 7, target: 8, weight: 2 }],
      }),
    );
    expect(inspect(data)).toMatchObject({ nodes: 3, edges: 1, directed: true, weighted: true, attributes: ['age'] });
    expect(data.labels[0]).toBe('Ann');
  });
});

test("a shop's order lines become what each customer kept", async () => {
  const lines = [
    'Bestellnummer;Datum;Kundennummer;Artikelnummer;Bezeichnung;Menge;Preis',
    '1001;13.02.2024;0042;00731;Käse;2;4,95',
    '1001;13.02.2024;0042;731;Brötchen;1,5;0,45',
    '1002;14.02.2024;0043;00731;Käse;1;4,95',
    '1003;20.02.2024;0043;00731;Käse;-1;4,95',
    '1004;21.02.2024;0042;00731;Käse;-1;4,95',
    '1005;01.03.2024;0043;00815;Öl;3;1.204,00',
  ];
  const data = await read(Buffer.from(lines.join('\r\n'), 'latin1'));
  expect(triples(data)).toEqual([
    ['0042', '00731', 1],
    ['0042', '731', 1.5],
    ['0043', '00815', 3],
  ]);
  expect(data).toMatchObject({
    implicit: true,
    titles: ['Käse', 'Brötchen', 'Öl'],
    rows: { read: 6, kept: 3, merged: 3, rejected: 0 },
  });
});
