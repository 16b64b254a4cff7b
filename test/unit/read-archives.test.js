import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/io/inspection.ts';
import { previewFile } from '../../src/io/read.ts';
import { columnsOf, csvOf, LINKS, parquetOf, RATINGS, TITLES, workbookOf, zipOf } from '../support/containers.js';
import { read, triples } from '../support/data.js';

const [HEADER, ...ROWS] = RATINGS;
const USERS = [['user', 'age'], ...Array.from({ length: 40 }, (_, at) => [`u${at}`, 20 + at])];
const DATA_SET = {
  'set/README.txt': 'This data set holds the ratings that our members gave to some films.\n'.repeat(200),
  'set/ratings.csv': csvOf(RATINGS),
  'set/films.csv': csvOf(TITLES),
  'set/people.csv': csvOf(USERS),
  'set/friends.csv': csvOf(LINKS),
  'set/links.csv': csvOf([['item', 'imdbId'], ...TITLES.slice(1).map(([id], at) => [id, 9000 + at])]),
  '__MACOSX/set/._ratings.csv': csvOf([...RATINGS, ...ROWS]),
  'set/.DS_Store': '\0\0\0\x01Bud1',
};
const memberNote = ({ preview }) => preview.notes.find(({ option }) => option === 'member');

describe('a data set as downloaded', () => {
  test('has its ratings found, and what describes them joined', async () => {
    const data = await read(zipOf(DATA_SET));
    expect(triples(data)).toEqual(ROWS);
    expect(data.titles[data.items.indexOf('00733')]).toBe('The film 2');
    expect(data.described.users[0].columns[0].name).toBe('age');
    expect(memberNote(data)).toEqual({
      text: 'The file ratings.csv is read. people.csv describes the users. films.csv describes the items. Not used: friends.csv, links.csv, README.txt.',
      option: 'member',
      unsure: false,
    });
  });

  test('gives the table that is asked for, by kind or by name', async () => {
    for (const options of [{ as: 'network' }, { member: 'FRIENDS.csv' }, { member: ['set/friends.csv'] }])
      expect(inspect(await read(zipOf(DATA_SET), options))).toMatchObject({
        kind: 'network',
        edges: 30,
        members: { read: ['set/friends.csv'], joined: [] },
      });
    expect((await previewFile(new Blob([zipOf(DATA_SET)]), { as: 'items' })).members.read).toEqual(['set/films.csv']);
    await expect(read(zipOf(DATA_SET), { member: 'x.csv' })).rejects.toThrow(
      /no file "x.csv". It has "set\/films.csv"/,
    );
    await expect(read(csvOf(RATINGS), { member: 'x.csv' })).rejects.toThrow(/not a zip archive/);
  });

  test('joins only what the user names, if any is named', async () => {
    expect((await read(zipOf(DATA_SET), { join: [] })).described).toEqual({ items: [], users: [] });
    expect((await read(zipOf(DATA_SET), { join: ['links.csv'] })).preview.members.joined).toEqual(['set/links.csv']);
  });

  test('does not join a table that only shares numbers with the items', async () => {
    const numbered = (name, count) =>
      csvOf([[name, 'name'], ...Array.from({ length: count }, (_, at) => [at, `Some name ${at}`])]);
    const ratings = csvOf([HEADER, ...ROWS.map(([user, item, rating]) => [user, item - 731, rating])]);
    const data = await read(
      zipOf({
        'r.csv': ratings,
        't.csv': numbered('tagId', 12),
        'categories.csv': numbered('id', 12),
        'few.csv': numbered('id', 3),
      }),
    );
    expect(data.preview.members.joined).toEqual([]);
  });

  test('raises a question if its largest file cannot be read', async () => {
    const data = await read(zipOf({ 'ratings.dat': new Uint8Array(9000), 'friends.csv': csvOf(LINKS) }));
    expect(memberNote(data)).toMatchObject({
      text: expect.stringContaining('No table was found in ratings.dat'),
      unsure: true,
    });
  });

  const withTitles = (title) =>
    zipOf({ 'r.csv': csvOf(RATINGS), 'm.csv': Buffer.from(csvOf(TITLES).replaceAll('The film', title), 'latin1') });

  test('reads each file in its own encoding', async () => {
    expect((await read(withTitles('La règle du jeu en été'))).titles[0]).toBe('La règle du jeu en été 0');
  });

  test('asks about a joined file whose encoding is in doubt, and takes the answer', async () => {
    const zip = withTitles('Les Misérables à Noël');
    expect((await read(zip)).preview.notes.filter(({ unsure }) => unsure)).toMatchObject([
      { option: 'encoding', text: expect.stringMatching(/^m\.csv: .*As windows-1252 that is "Misérables"/) },
    ]);
    expect((await read(zip, { encoding: 'windows-1252' })).titles[0]).toBe('Les Misérables à Noël 0');
  });

  test("gives one person's ratings, or own posts, from a personal export", async () => {
    const films = (last, cell) =>
      csvOf([['Date', 'Name', last], ...TITLES.slice(1).map(([, title], at) => ['2024-01-13', title, cell(at)])]);
    const diary = zipOf({
      'watched.csv': films('Year', (at) => 1990 + at),
      'ratings.csv': films('Rating', (at) => 1 + (at % 5)),
    });
    expect(inspect(await read(diary))).toMatchObject({ users: 1, items: 12, members: { read: ['ratings.csv'] } });
    const script = (count) =>
      `window.YTD.x.part0 = ${JSON.stringify(Array.from({ length: count }, (_, at) => ({ tweet: { full_text: `Day ${at} was fine` } })))}`;
    expect((await read(zipOf({ 'data/like.js': script(50), 'data/tweets.js': script(5) }))).count).toBe(5);
  });

  test('joins a node table to links', async () => {
    const nodes = [['id', 'label'], ...LINKS.slice(1).map(([id]) => [id, `Node ${id}`]), ['alone', 'Alone']];
    const data = await read(zipOf({ 'edges.csv': csvOf(LINKS), 'nodes.csv': csvOf(nodes) }));
    expect([data.nodes.size, data.labels[0]]).toEqual([31, 'Node n0']);
  });
});

describe('several files with the same columns', () => {
  const [early, late] = [csvOf([HEADER, ...ROWS.slice(0, 100)]), csvOf([HEADER, ...ROWS.slice(100)])];

  test.each([
    ['part-2.csv', 'part-10.csv'],
    ['2023/sales.csv', '2024/sales.csv'],
    ['sales_April.csv', 'sales_May.csv'],
  ])('are one table if named like %s and %s', async (first, second) => {
    const data = await read(zipOf({ [second]: `A title line\n${late}`, [first]: early.trimEnd() }));
    expect([triples(data), data.rows.rejected]).toEqual([ROWS, 0]);
  });

  test.each(['small.csv', 'all (2).csv'])('raise a question if one is named %s', async (name) => {
    const archive = zipOf({ [name]: early, 'all.csv': late });
    const data = await read(archive);
    expect([data.rows.kept, memberNote(data).unsure]).toEqual([140, true]);
    expect(triples(await read(archive, { member: [name, 'all.csv'] }))).toEqual(ROWS);
  });

  test('must be so to be read as one', async () => {
    await expect(read(zipOf(DATA_SET), { member: ['ratings.csv', 'films.csv'] })).rejects.toThrow(
      /does not have the columns of/,
    );
  });
});

test.each([
  ['r.csv.gz', gzipSync(csvOf(RATINGS))],
  ['r.csv.zip', zipOf({ 'r.csv': csvOf(RATINGS) })],
  ['r.xlsx', workbookOf({ Ratings: RATINGS })],
  ['r.parquet', parquetOf(columnsOf(RATINGS))],
])('%s is read inside an archive', async (name, bytes) => {
  expect(triples(await read(zipOf({ [name]: bytes }, { level: 0 })))).toEqual(ROWS);
});

describe('an archive that cannot be used says why', () => {
  const stored = Buffer.from(zipOf({ 'r.csv': csvOf(RATINGS) }, { level: 0 }));
  const listAt = stored.lastIndexOf('PK\x01\x02');
  function changed(change) {
    const copy = Buffer.from(stored);
    change(copy);
    return copy;
  }

  test.each([
    ['cut off', stored.subarray(0, 1000), /cut off or damaged/],
    [
      'one rating changed',
      changed((bytes) => bytes.write('2', bytes.indexOf(',1\n') + 1)),
      /r.csv: .*cut off or damaged/,
    ],
    [
      'larger than it says',
      changed((bytes) => [22, listAt + 24].forEach((at) => bytes.writeUInt32LE(100, at))),
      /damaged/,
    ],
    ['with a password', changed((bytes) => [6, listAt + 8].forEach((at) => (bytes[at] |= 1))), /password/],
    ['empty', zipOf({ '__MACOSX/._a': 'x' }), /zip archive is empty/],
    ['of pictures', zipOf({ 'a.png': new Uint8Array(99) }), /a.png: This is not a text file/],
    [
      'of damaged ratings and sound titles',
      zipOf({ 'r.csv': new Uint8Array(9000), 't.csv': csvOf(TITLES) }),
      /r.csv: This is not a text/,
    ],
    ['a Word document', zipOf({ '[Content_Types].xml': '', 'word/document.xml': '' }), /Word document/],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old Excel file.*Save it as .xlsx/],
    ['a tar archive', gzipSync(`${'r.csv'.padEnd(257, '\0')}ustar\0`), /tar archive. Unpack it/],
  ])('%s', async (_, bytes, message) => {
    await expect(read(bytes)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });
});
