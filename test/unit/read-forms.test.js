import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tableFile } from '../../src/io/export/tables.ts';
import { inspect } from '../../src/io/inspection.ts';
import { read, triples } from '../support/data.js';

const ROWS = [
  ['ann', 'Café', 3.5],
  ['ann', '007', 4],
  ['bob', '7', 1.5],
  ['bob', 'Café', 2],
  ['zoë', '007', 5],
  ['zoë', '€5', 4.5],
];
const HEADER = ['user', 'item', 'rating'];
const join = (delimiter, rows = [HEADER, ...ROWS]) => `${rows.map((row) => row.join(delimiter)).join('\n')}\n`;
const mapCells = (change) => [HEADER, ...ROWS].map((row) => row.map(change));
const CLEAN = join(',');

describe('a file as people save it reads as the clean one', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      semicolons: join(';'),
      tabs: join('\t'),
      pipes: join('|'),
      'double colons': join('::'),
      'runs of spaces': join('   ').replaceAll('\n', ' \n  '),
      'space after comma': join(', '),
      'space, then quotes': join(
        ', ',
        mapCells((cell) => `"${cell}"`),
      ),
      'sep line': `sep=;\n${join(';')}`,
      'no header': join(',', ROWS),
      'unfamiliar header': CLEAN.replace('user,item,rating', 'wer,was,wie gut'),
      'padded capitals': CLEAN.replace('user,item,rating', ' USER ID , Item_ID ,RATING '),
      'RecBole header': join('\t').replace(/.*/, 'user_id:token\titem_id:token\trating:float'),
      'commented header': `#${CLEAN}`,
      'title lines': `Survey of 2024\nExported,2024-03-01,\n,,\n${CLEAN}`,
      'title line and no header': `Survey of 2024\n\n${join(',', ROWS)}`,
      comments: `# made by hand, "quickly\n% bip\n${CLEAN.replace('bob', '# a note, with, commas\nbob')}`,
      'empty rows': `\n${CLEAN.replace('bob', '\n,,\n   \nbob')},,\n\n`,
      'no final line end': CLEAN.trimEnd(),
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      BOM: `\uFEFF${CLEAN}`,
      'all quoted': join(
        ',',
        mapCells((cell) => `"${cell}"`),
      ),
      'whole rows quoted': CLEAN.replace(/.+/g, '"$&"'),
      'text kept by formula': CLEAN.replaceAll('007', '"=""007"""'),
      'trailing delimiter': CLEAN.replaceAll('\n', ',\n'),
      'columns reversed': join(
        ',',
        [HEADER, ...ROWS].map((row) => row.toReversed()),
      ),
      'pandas index': join(',', [['', ...HEADER], ...ROWS.map((row, at) => [at, ...row])]),
      'R row names': join(',', [HEADER, ...ROWS.map((row, at) => [at + 1, ...row])]),
      'decimal commas': join(';').replaceAll('.', ','),
      'decimal commas, no header': join(';', ROWS).replaceAll('.', ','),
      'quoted decimal commas': CLEAN.replace(/(\d)\.(\d)/g, '"$1,$2"'),
      'three decimals': join(';', [
        HEADER,
        ...ROWS.map(([user, item, value]) => [user, item, value.toFixed(3).replace('.', ',')]),
      ]),
      'line breaks in a quoted review': join(',', [
        [...HEADER, 'review'],
        ...ROWS.map((row) => [...row, '"So, so.\n\nBut ""fine"""']),
      ]),
      'decomposed accents': CLEAN.normalize('NFD'),
      'Windows-1252': Buffer.from(CLEAN.replace('€', '\x80'), 'latin1'),
      'UTF-16 LE': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
      'UTF-16 BE': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
      'UTF-16 with no BOM': Buffer.from(CLEAN, 'utf16le'),
      gzip: gzipSync(CLEAN),
    }),
  )('%s', async (_, contents) => {
    const data = await read(contents);
    expect(triples(data)).toEqual(ROWS);
    expect(data.rows).toEqual({ read: 6, kept: 6, merged: 0, rejected: 0 });
  });
});

test('ids are text, kept exactly', async () => {
  const ids = ['007', '7', '7.0', '1e5', 'NA', '__proto__', '1234567890123456789', '1234567890123456788', '#tag', '-1'];
  const data = await read(join(',', [HEADER, ...ids.map((id, at) => [id, id, 1 + (at % 5)])]));
  expect([data.users.ids, data.items.ids]).toEqual([ids, ids]);
});

test('ids that look alike stay apart, with a warning', async () => {
  const { users, preview } = await read('user,item,rating\nAnn Lee,x,1\nann\u00a0lee.,x,2\nbob,x,3\n');
  expect(users.size).toBe(3);
  expect(preview.notes).toMatchObject([{ text: expect.stringContaining('"Ann Lee"'), unsure: true }]);
});

test('a named encoding is used', async () => {
  const bytes = Buffer.concat([
    Buffer.from('user,item,rating\na,'),
    Buffer.from([0xcc, 0xe8, 0xf0]),
    Buffer.from(',4\n'),
  ]);
  expect(triples(await read(bytes, { encoding: 'windows-1251' }))).toEqual([['a', 'Мир', 4]]);
});

test('a file whose first bytes spell a binary signature is still text', async () => {
  expect((await read('BMW,ID3,4\nMZ,Golf,2\nBMW,Golf,5\n')).users.ids).toEqual(['BMW', 'MZ']);
});

test.each([',', ';', '\t', ' '])('two columns with %j are picks', async (delimiter) => {
  const data = await read(
    join(delimiter, [
      ['customer', 'product'],
      ['a', 'x'],
      ['a', 'y'],
      ['b', 'x'],
      ['a', 'x'],
    ]),
  );
  expect(triples(data)).toEqual([
    ['a', 'x', 2],
    ['a', 'y', 1],
    ['b', 'x', 1],
  ]);
  expect(data.implicit).toBe(true);
});

describe('other layouts', () => {
  test('a wide sheet', async () => {
    const data = await read('name,Up,Jaws,Heat,Big\nann,5,,3,\nbob,,2,4,1\n');
    expect(triples(data)).toEqual([
      ['ann', 'Up', 5],
      ['ann', 'Heat', 3],
      ['bob', 'Jaws', 2],
      ['bob', 'Heat', 4],
      ['bob', 'Big', 1],
    ]);
  });

  test('a wide sheet whose items are numbers', async () => {
    const data = await read('userId,10,20,30\n1,5,,3\n2,,2,4\n');
    expect(triples(data)).toEqual([
      ['1', '10', 5],
      ['1', '30', 3],
      ['2', '20', 2],
      ['2', '30', 4],
    ]);
  });

  test('rows under item headings, across many blocks', async () => {
    const rows = Array.from({ length: 30_000 }, (_, user) => `${user},${1 + (user % 5)},2005-01-02\n`).join('');
    const data = await read(`1:\n${rows}2:\n3:\n${rows}`);
    expect(data.items.ids).toEqual(['1', '3']);
    expect(data.ratings.item.indexOf(1)).toBe(30_000);
    expect(data.rows).toMatchObject({ read: 60_000, kept: 60_000 });
  });

  test("one person's export", async () => {
    const data = await read('Date,Name,Year,Rating\n2025-09-18,Up,2009,5\n2025-10-15,It,2017,3.5\n');
    expect(triples(data)).toEqual([
      ['me', 'Up', 5],
      ['me', 'It', 3.5],
    ]);
  });

  test('a title column names the items', async () => {
    expect((await read('userId,title,movieId,rating\n1,Up,8,5\n2,It,9,3\n2,Up,8,1\n')).titles).toEqual(['Up', 'It']);
  });

  test('titles with unquoted commas and literal quotes', async () => {
    const lines = [
      '1,2003,Red Planet',
      '2,1999,Me, Myself',
      '3,2001,"Big Al" Live',
      '4,2002,Blue Moon',
      '5,2004,Old Road',
    ];
    const { labels } = await read(lines.join('\n'), { as: 'items' });
    expect(labels.slice(1, 3)).toEqual(['Me, Myself', '"Big Al" Live']);
  });
});

describe('the kind of file is guessed', () => {
  test('posts', async () => {
    expect(inspect(await read('id,author,text\n1,a,hello there\n2,b,good day\n2,b,good day\n'))).toMatchObject({
      kind: 'posts',
      posts: 2,
      authors: 2,
    });
  });

  test('a network', async () => {
    expect(inspect(await read('source,target\na,b\nb,a\nb,c\nc,c\n'))).toMatchObject({
      kind: 'network',
      nodes: 3,
      edges: 3,
      directed: true,
    });
  });

  test('bare pairs are said to be unsure', async () => {
    const { kind, preview } = await read('1 2\n2 3\n3 1\n');
    expect([kind, preview.notes[0]]).toMatchObject(['network', { option: 'as', unsure: true }]);
  });

  test('columns can be chosen by name or number', async () => {
    const data = await read('a,b,c,d\n1,2,3,4\n5,6,7,2\n', {
      as: 'ratings',
      columns: { user: 'B', item: 1, rating: '4' },
    });
    expect(triples(data)).toEqual([
      ['2', '1', 4],
      ['6', '5', 2],
    ]);
  });
});

test('text that a spreadsheet would run is escaped', async () => {
  const csv = await tableFile({
    header: ['id', 'value'],
    rows: [
      ['=1+1', -2],
      ['@x\ny', 1],
    ],
  });
  expect(await csv.text()).toBe('id,value\r\n"\'=1+1",-2\r\n"\'@x\ny",1\r\n');
});

test('any exported ids read back the same', async () => {
  const id = fc
    .string({ unit: fc.constantFrom(...'ab0 ,;"\'=+-@\n\\é中'), minLength: 1, maxLength: 8 })
    .filter((text) => text === text.trim());
  const property = fc.property(fc.uniqueArray(id, { minLength: 2, maxLength: 20 }), async (ids) => {
    const rows = ids.map((user, at) => [user, ids.at(-1 - at), 1 + (at % 5)]);
    expect(triples(await read(await tableFile({ header: HEADER, rows })))).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
