import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { tableFile } from '../../src/io/export/tables.ts';
import { openSession } from '../support/posts-session.js';

const { part } = await openSession('text\nI love it\nI hate it\n');

async function label(contents) {
  const written = await (await part.labelFile(new File([contents], 'other'), 'csv')).text();
  return Papa.parse(written.trimEnd()).data;
}

test('every row and column stays in its place, with repeats, blank rows and a column of the same name', async () => {
  const file =
    'id,customer,text,balance,sentiment\n7,Ann,I love the bus,-5,\n8,Bo,,007,\n\n7,Ann,I love the bus,-5,\n,,,,\n9,Cy,"I hate\nthe bus",3,\n\n';
  expect((await label(file)).map((cells) => cells.join('|'))).toEqual([
    'id|customer|text|balance|sentiment|sentiment_2|because|group|topic',
    '7|Ann|I love the bus|-5||positive|love||',
    '8|Bo||007||not scored|||',
    '|||||not scored|||',
    '7|Ann|I love the bus|-5||positive|love||',
    '|||||not scored|||',
    '9|Cy|I hate\nthe bus|3||negative|hate||',
  ]);
});

const [HEADER, ROWS] = [
  ['plan', 'text'],
  [
    ['gold', 'I love the bus'],
    ['tin', ''],
    ['lead', 'I hate the bus'],
  ],
];

test.each([
  [
    'JSON',
    () =>
      JSON.stringify(
        ROWS.map(([plan, text]) => ({ plan, text })),
        null,
        2,
      ),
  ],
  ['a workbook', () => tableFile({ header: HEADER, rows: ROWS }, 'xlsx')],
  [
    'Parquet',
    () => parquetWriteBuffer({ columnData: HEADER.map((name, at) => ({ name, data: ROWS.map((row) => row[at]) })) }),
  ],
])('so they do in %s', async (_, make) => {
  expect((await label(await make())).map((cells) => cells.slice(0, 3))).toEqual([
    [...HEADER, 'sentiment'],
    ...['positive', 'not scored', 'negative'].map((verdict, at) => [...ROWS[at], verdict]),
  ]);
});

test('any rows come back as they were, each with the verdict of its own text', async () => {
  const verdicts = { 'I love the bus': 'positive', 'I hate "it",\n\ntruly I hate it': 'negative', '': 'not scored' };
  const row = fc.tuple(
    fc.constantFrom('', '1', '2'),
    fc.constantFrom(...Object.keys(verdicts)),
    fc.constantFrom('', 'x, y'),
  );
  const property = fc.property(fc.array(row, { maxLength: 20 }), async (drawn) => {
    const rows = [...Array(21).fill(['3', 'I love the bus', 'x']), ...drawn];
    const [, ...found] = await label(Papa.unparse([['id', 'text', 'other'], ...rows]));
    expect(found.map((cells) => cells.slice(0, 4))).toEqual(rows.map((cells) => [...cells, verdicts[cells[1]]]));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
