import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { cellOf } from '../../src/io/content/posts.ts';
import { columnsOf, parquetOf, workbookOf } from '../support/containers.js';
import { read } from '../support/data.js';
import { range } from '../support/graphs.js';

const LIKED = 'What did you like?';
const HEADER = ['Timestamp', 'Would you come again?', LIKED, 'Please tell us what to change', 'Comments'];
const ROWS = range(30).map((at) => [
  `2024-03-${10 + (at % 15)} 10:00:00`,
  ['Yes', 'Neither yes nor no', 'No'][at % 3],
  `The talk in room ${at} was clear; and "fun", too`,
  at % 2 ? `Lunch on day ${at} was\nfar too late` : at % 4 ? 'None' : '',
  at < 8 ? `Thanks to all ${at} of the helpers` : '',
]);
const SHEET = [HEADER, ...ROWS];
const ANSWERS = ROWS.flatMap((row) => [2, 3, 4].filter((at) => row[at]).map((at) => [HEADER[at], row[at]]));
const textsOf = (data) => range(data.count).map((post) => cellOf(data.text, post));

describe.each([
  ['CSV', Papa.unparse(SHEET)],
  ['semicolons under a title', `Our survey\n\n${Papa.unparse(SHEET, { delimiter: ';' })}`],
  ['a workbook', workbookOf({ Answers: SHEET })],
  ['Parquet', parquetOf(columnsOf(SHEET))],
  ['JSON', JSON.stringify(ROWS.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]]))))],
])('a survey with several open questions, as %s', (_, file) => {
  test('has a post for each answer', async () => {
    const data = await read(file);
    expect(textsOf(data)).toEqual(ANSWERS.map(([, text]) => text));
    expect([data.rows.rejected, data.time[0]]).toEqual([0, Date.UTC(2024, 2, 10, 10) / 1000]);
    expect(data.preview.notes.map(({ text }) => text).join()).toContain('these 3 questions');
  });

  test('has the question as a column', async () => {
    for (const text of [undefined, 'text', 7]) {
      const data = await read(file, { columns: { label: 'question', ...(text && { text }) } });
      expect(range(data.count).map((post) => cellOf(data.label, post))).toEqual(ANSWERS.map(([question]) => question));
    }
  });

  test('can be read for one question', async () => {
    for (const text of [LIKED, 3])
      expect(textsOf(await read(file, { columns: { text } }))).toEqual(ROWS.map((row) => row[2]));
    await expect(read(file, { columns: { text: 'Why?' } })).rejects.toThrow('no column "Why?"');
  });
});

test('a row that does not fit the columns is accounted for', async () => {
  const { rows } = await read(`${Papa.unparse(SHEET)}\r\n2024-03-10,Yes,"never closed,,\r\n`);
  expect(rows).toMatchObject({ kept: ANSWERS.length, rejected: 1 });
});

test('two columns of writing that answer no question are one post a row', async () => {
  const rows = ROWS.map((row) => [row[2], `In other words ${row[2]}`]);
  expect((await read(Papa.unparse([['body', 'translation'], ...rows]))).count).toBe(30);
});

test("Qualtrics' rows of questions and import ids are part of the header", async () => {
  const codes = ['StartDate', 'Progress', 'RecipientEmail', 'Q1'];
  const top = [
    codes,
    ['Start Date', 'Progress', 'Recipient Email', LIKED],
    codes.map((code) => `{"ImportId":"${code}"}`),
  ];
  const data = await read(Papa.unparse([...top, ...ROWS.map((row, at) => [row[0], 100, `R_${at}`, row[2]])]));
  expect([data.preview.plan.header, textsOf(data)]).toEqual([codes, ROWS.map((row) => row[2])]);
  expect(data.preview.notes.map(({ text }) => text).join()).toMatch(/Line 2 .*Line 3 .* part of the header/);
});
