import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/io/inspection.ts';
import { cellOf } from '../../src/io/content/posts.ts';
import { csvOf, RATINGS, TITLES, workbookOf } from '../support/containers.js';
import { read, triples } from '../support/data.js';

const [HEADER, ...ROWS] = RATINGS;
const readSheet = (rows, options) => read(workbookOf({ Sheet1: rows }, options));

describe('a sheet gives the same ratings', () => {
  test.each([
    ['as it is', RATINGS],
    [
      'under titles, away from the corner',
      [['Our ratings'], [], [null, 'as of May'], [], ...RATINGS.map((row) => [null, null, ...row])],
    ],
    [
      'with remarks and sums beside it',
      RATINGS.map((row, at) => (at % 50 === 3 ? [...row, null, 'check this', 12] : row)),
    ],
    ['with empty rows', RATINGS.flatMap((row, at) => (at % 7 ? [row] : [row, []]))],
    [
      'with codes as numbers in the format 00000',
      [HEADER, ...ROWS.map(([user, item, rating]) => [user, { value: +item, format: '00000' }, rating])],
    ],
    [
      'with ratings as text with decimal commas',
      [HEADER, ...ROWS.map((row) => row.with(2, String(row[2]).replace('.', ',')))],
    ],
    [
      'with ratings from formulas',
      [HEADER, ...ROWS.map((row) => row.with(2, { xml: `><f>1+1</f><v>${row[2] - 4e-16}</v>` }))],
    ],
    [
      'with ratings in a format that has words',
      [HEADER, ...ROWS.map((row) => row.with(2, { value: row[2], format: '[Red]0.0 "days"' }))],
    ],
    [
      'with names in runs and a hint to their sound',
      [
        HEADER,
        ...ROWS.map((row) =>
          row.with(0, {
            xml: `t="inlineStr"><is><r><t>u</t></r><r><t>${row[0].slice(1)}</t></r><rPh><t>yu</t></rPh></is>`,
          }),
        ),
      ],
    ],
    [
      "with each user's cells merged",
      {
        rows: [HEADER, ...ROWS.map((row, at) => (at % 6 ? row.with(0, null) : row))],
        merges: Array.from({ length: 40 }, (_, at) => `A${2 + 6 * at}:A${7 + 6 * at}`),
      },
    ],
    [
      'with CSV lines left in its first column',
      csvOf(RATINGS)
        .split('\n')
        .map((line) => [line]),
    ],
  ])('%s', async (_, rows) => {
    const data = await readSheet(rows);
    expect([triples(data), data.rows.rejected]).toEqual([ROWS, 0]);
    expect(data.preview.notes.filter(({ unsure }) => unsure)).toEqual([]);
  });

  test('with users down and items across', async () => {
    const [users, items] = [0, 1].map((side) => [...new Set(ROWS.map((row) => row[side]))]);
    const ratingOf = (user, item) => ROWS.find((row) => row[0] === user && row[1] === item)?.[2] ?? null;
    const data = await readSheet([
      [null, ...items],
      ...users.map((user) => [user, ...items.map((item) => ratingOf(user, item))]),
    ]);
    expect(triples(data).sort()).toEqual(ROWS.toSorted());
  });
});

test('a number with three decimals has no thousands', async () => {
  const data = await readSheet([HEADER, ['a', 'x', 1.125], ['b', 'y', 2.375]]);
  expect([[...data.ratings.value], data.preview.notes]).toEqual([[1.125, 2.375], []]);
});

test.each([
  [14, 45_323, false, '2024-02-01T00:00:00Z'],
  ['mm/dd/yyyy\\ h:mm', 45_323.75, false, '2024-02-01T18:00:00Z'],
  ['[$-407]d. mmm', 43_861, true, '2024-02-01T00:00:00Z'],
])('a date in the format %s needs no question', async (format, value, date1904, expected) => {
  const data = await readSheet([[...HEADER, 'when'], ...ROWS.map((row) => [...row, { value, format }])], { date1904 });
  expect([data.ratings.time[0], data.preview.notes]).toEqual([Date.parse(expected) / 1000, []]);
});

test("a rejected row has the sheet's own number, whatever the cells above it hold", async () => {
  const data = await readSheet([
    ['Title'],
    [],
    HEADER,
    ['two\nlines', '"x', 3],
    ...ROWS.slice(0, 9),
    ['a', 'b', { xml: 't="e"><v>#DIV/0!</v>' }],
  ]);
  expect([...data.ledger.table().rows]).toEqual([[14, 'the rating is not a number', '#DIV/0!']]);
  expect(triples(data)[0]).toEqual(['two\nlines', '"x', 3]);
});

test('posts in one column keep their commas, quotes and line breaks', async () => {
  const texts = [
    'It was good, I think',
    '"Never again" is what she said\nand left',
    '#fail the bus is late_x000D_\nagain',
  ];
  const data = await readSheet([['text'], ...texts.map((text) => [text])]);
  expect(texts.map((_, post) => cellOf(data.text, post))).toEqual(texts.map((text) => text.replace('_x000D_', '')));
});

describe('of several sheets', () => {
  const workbook = workbookOf({
    Notes: [['These are the ratings that our club gave in the spring']],
    Films: TITLES,
    Old: { rows: [HEADER, ...ROWS, ['gone', '00731', 1]], state: 'hidden' },
    Scores: RATINGS,
    Sheet5: [],
  });

  test('the ratings are read and the titles joined', async () => {
    const data = await read(workbook);
    expect([triples(data), data.titles[0]]).toEqual([ROWS, 'The film 0']);
    expect(inspect(data)).toMatchObject({
      format: { name: 'Excel' },
      members: { noun: 'sheet', all: ['Notes', 'Films', 'Old', 'Scores'], read: ['Scores'], joined: ['Films'] },
    });
  });

  test('a hidden one is read only by name', async () => {
    expect((await read(workbook, { member: 'old' })).rows.kept).toBe(241);
  });

  test('months are one table, in the order of the tabs', async () => {
    const part = (at) => [HEADER, ...ROWS.slice(80 * at, 80 * at + 80)];
    expect(triples(await read(workbookOf({ January: part(0), February: part(1), March: part(2) })))).toEqual(ROWS);
  });
});

test('a workbook with no cells says so', async () => {
  await expect(readSheet([])).rejects.toThrow(/workbook is empty/);
});
