import { execFileSync } from 'node:child_process';
import { closeSync, ftruncateSync, openSync, readdirSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { xlsxParts } from '../../src/io/export/xlsx.ts';
import { toBlob } from '../../src/io/export/parts.ts';
import { withSource } from '../../src/api/files.ts';
import { frobenius, json } from '../support/cli.js';
import { csvOf, LINKS, RATINGS, TITLES, workbookOf, zipOf } from '../support/containers.js';
import { read, triples } from '../support/data.js';
import { scratchFile, scratchFolder } from '../support/paths.js';
import { pythonWith } from '../support/python.js';

const PYTHON = pythonWith('openpyxl');
const [HEADER, ...ROWS] = RATINGS;
const QUICK = ['--backend', 'cpu', '--threads', '1'];

/** Each sheet's cells as openpyxl sees them. A formula is null. */
function sheetsOf(path) {
  const program = `import json, sys, openpyxl
print(json.dumps({s.title: [[None if c.data_type == 'f' else c.value for c in r] for r in s] for s in openpyxl.load_workbook(sys.argv[1])}))`;
  return JSON.parse(execFileSync(PYTHON, ['-c', program, path]));
}
const saved = async (table, sheetRows) =>
  scratchFile('table.xlsx', Buffer.from(await (await toBlob(xlsxParts(table, {}, sheetRows))).arrayBuffer()));

test.skipIf(!PYTHON)('in a workbook, text stays text and numbers stay numbers', async () => {
  const rows = [
    ['00731', 0.5],
    ['=1+1', -2],
    ['1e5', 1e-9],
    ['2024-01-02', 0],
    [' <a> & "b"\nc', 3],
    ['1234567890123456789', 4],
  ];
  const { Table } = sheetsOf(await saved({ header: ['id', '=score'], rows: [...rows, ['x'.repeat(40_000), NaN]] }));
  expect(Table.slice(0, -1)).toEqual([['id', '=score'], ...rows]);
  expect(Table.at(-1)).toEqual([expect.stringMatching(/^(?=.{32767}$)x+ \[…cut: too long for Excel/), 'NaN']);
});

test('rows that a sheet cannot hold go on in the next, and read back as one table', async () => {
  const path = await saved({ header: HEADER, rows: ROWS }, 81);
  const data = await withSource(path, (file) => read(file));
  expect([triples(data), data.preview.members.read]).toEqual([ROWS, ['Part 1 of 3', 'Part 2 of 3', 'Part 3 of 3']]);
});

test('a zip gives lists with titles, as workbooks', async () => {
  const [archive, out] = [
    scratchFile('set.zip', zipOf({ 'ratings.csv': csvOf(RATINGS), 'films.csv': csvOf(TITLES) })),
    scratchFolder(),
  ];
  const { items, written } = await json(
    'recommend',
    archive,
    '--user',
    'u1',
    '--model',
    'baseline',
    '--out',
    out,
    '--format',
    'xlsx',
    ...QUICK,
  );
  expect(items[0]).toMatchObject({ id: expect.stringMatching(/^007/), title: expect.stringMatching(/^The film/) });
  expect(written.map((path) => basename(path))).toEqual(
    expect.arrayContaining(['recommendations.xlsx', 'together.xlsx']),
  );
  const lists = await withSource(join(out, 'recommendations.xlsx'), (file) => read(file, { missing: 'none' }));
  expect(
    triples(lists)
      .filter(([user]) => user === 'u1')
      .map(([, item]) => item),
  ).toEqual(items.map(({ id }) => id));
});

test('networks and posts are read from a sheet, and their tables written as workbooks', async () => {
  const texts = Array.from({ length: 30 }, (_, at) => [
    `user${at % 5}`,
    `The bus on line ${at} was ${at % 2 ? 'great' : 'awful'} today`,
  ]);
  const workbook = scratchFile('all.xlsx', workbookOf({ Friends: LINKS, Tweets: [['author', 'text'], ...texts] }));
  for (const [command, flags, table] of [
    ['network', ['--only', 'pagerank,communities'], 'communities.xlsx'],
    ['posts', ['--only', 'sentiment', '--sheet', 'Tweets'], 'posts.xlsx'],
  ]) {
    const out = scratchFolder();
    await json(command, workbook, ...flags, '--out', out, '--format', 'xlsx', ...QUICK);
    expect(readdirSync(out).filter((name) => name === table || name.endsWith('.csv'))).toEqual([table]);
  }
  expect(await frobenius(['inspect', workbook, '--sheet', 'Sales'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no sheet "Sales". It has "Friends", "Tweets".'),
  });
});

// Elsewhere a file with a hole takes no room.
test.skipIf(process.platform === 'win32')('a file of more than 4 GB has its true size and end', async () => {
  const path = scratchFile('large.csv', '');
  const handle = openSync(path, 'r+');
  writeSync(handle, 'the end', 2 ** 32 + 5);
  expect(
    await withSource(path, async (file) => [
      file.size,
      Buffer.from(await file.slice(file.size - 7, file.size + 9).arrayBuffer()).toString(),
    ]),
  ).toEqual([2 ** 32 + 12, 'the end']);
  ftruncateSync(handle, 9e9);
  closeSync(handle);
  await expect(frobenius(['inspect', path])).resolves.toMatchObject({
    status: 2,
    stderr: expect.stringContaining('more than 8 GB'),
  });
});
