import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOST_POSTS } from '../../src/io/limits.ts';
import { rowGauge } from '../../src/io/table/row-gauge.ts';
import { tableFile } from '../../src/io/export/tables.ts';
import {
  columnsOf,
  csvOf,
  LINKS,
  parquetOf,
  RATINGS,
  TITLES,
  workbookFiles,
  workbookOf,
  zipOf,
} from '../support/containers.js';
import { read, triples } from '../support/data.js';

const [HEADER] = RATINGS;
const UTF8 = { encoding: 'utf-8' };
const quoted = (rows) => csvOf(rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`)));
const records = ([header, ...rows]) => rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));

function anyRatings(pieces) {
  const id = fc
    .string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 })
    .filter((text) => text === text.trim());
  return fc
    .uniqueArray(id, { minLength: 2, maxLength: 12 })
    .map((ids) => ids.map((user, at) => [user, ids.at(-1 - at), 1 + (at % 9) / 2]));
}
const PIECES = ['a', '007', '1e5', ' ', ',', ';', '"', '\n', '\t', '<', '&', '\\', 'é', '中', '😀', '{', ']'];

test.each([
  ['a workbook', (rows) => workbookOf({ Sheet1: rows })],
  ['Parquet', (rows) => parquetOf(columnsOf(rows), { rowGroupSize: 5 })],
  ['zipped CSV', (rows) => zipOf({ 'a.csv': quoted(rows) })],
  [
    'JSON Lines',
    (rows) =>
      records(rows)
        .map((record) => `${JSON.stringify(record)}\n`)
        .join(''),
  ],
  ['JSON by columns', (rows) => JSON.stringify(columnsOf(rows))],
  ['nested JSON', (rows) => JSON.stringify(records(rows).map(({ user, ...rest }) => ({ user, ratings: [rest] })))],
])('any ids in %s are read as they were written', async (_, write) => {
  const property = fc.property(anyRatings(PIECES), async (rows) => {
    expect(triples(await read(write([HEADER, ...rows]), UTF8))).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each(['csv', 'xlsx'])('any ids exported as %s read back the same', async (format) => {
  const property = fc.property(
    anyRatings([...PIECES, '=', '+', '-', '@', '#', '%', '_x0041_', ...(format === 'xlsx' ? ['\x01'] : [])]).filter(
      (rows) => !rows.some(([id]) => /^="[^"]*"$/.test(id)),
    ),
    async (rows) => {
      expect(triples(await read(await tableFile({ header: HEADER, rows }, format), UTF8))).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 120 });
});

describe('a damaged file is read, or refused with a message', () => {
  const few = RATINGS.slice(0, 40);
  const damage = fc.record({
    changes: fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 }),
    cut: fc.option(fc.nat(), { freq: 2 }),
  });
  function harm(file, { changes, cut }) {
    const bytes = Buffer.from(file);
    if (cut !== null && cut % 4 === 0) return bytes.subarray(0, (cut >> 2) % bytes.length);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    return bytes;
  }
  const sheets = workbookFiles({ Sheet1: few });
  const inWorkbook = (path) => [path, sheets[path], (bytes) => zipOf({ ...sheets, [path]: bytes })];

  test.each(
    [
      ['gzip', gzipSync(csvOf(few))],
      ['zip', zipOf({ 'r.csv': csvOf(few), 't.csv': csvOf(TITLES) })],
      ['a workbook', workbookOf({ Sheet1: few })],
      ...['xl/worksheets/s0.xml', 'xl/sharedStrings.xml', 'xl/workbook.xml'].map(inWorkbook),
      ['Parquet', parquetOf(columnsOf(few))],
      ['unpacked Parquet', parquetOf(columnsOf(few), { codec: 'UNCOMPRESSED' })],
      ['JSON by columns', JSON.stringify(columnsOf(few))],
      ['nested JSON', JSON.stringify(records(few).map(({ user, ...rest }) => ({ user, ratings: [rest] })))],
      ['node-link JSON', JSON.stringify({ nodes: [{ id: 'n0' }], links: records(LINKS) })],
    ].map(([name, file, pack = (bytes) => bytes]) => [name, file, pack]),
  )('%s', async (_, file, pack) => {
    let refused = 0;
    const property = fc.property(damage, async (how) => {
      const fault = await read(pack(harm(file, how)), UTF8).then(
        () => undefined,
        (error) => error,
      );
      expect(fault?.name === 'InputError' ? undefined : fault).toBeUndefined();
      refused += +!!fault;
    });
    await fc.assert(property, { seed: 3, numRuns: 60, unbiased: true });
    expect(refused).toBeGreaterThan(5);
  });
});

describe('input past a limit is refused from its start', () => {
  const TOO_MANY = /more than 5,000,000 rows/;

  test('a zip bomb', async () => {
    const bomb = Buffer.from(zipOf({ 'a.csv': `text\n${'it is so\n'.repeat(600_000)}` }));
    for (const at of [22, bomb.lastIndexOf('PK\x01\x02') + 24]) bomb.writeUInt32LE(4e9, at);
    await expect(read(bomb, UTF8)).rejects.toThrow(TOO_MANY);
  });

  test('a gzip file with just too many rows', async () => {
    await expect(read(gzipSync(`text\n${'ok\n'.repeat(MOST_POSTS + 1)}`, { level: 1 }), UTF8)).rejects.toThrow(
      TOO_MANY,
    );
  });

  test('but not one with just enough', async () => {
    const gaugeOf = (rows) =>
      rowGauge({ again: () => ['text\n', 'ok\n'.repeat(rows), '\n\n'] }, { firstLine: 2 }, 1000, {});
    await expect(gaugeOf(1000)(100, 101, 0.08)).resolves.toBeUndefined();
    await expect(gaugeOf(1001)(100, 101, 0.12)).rejects.toThrow(/more than 1,000 rows/);
  });

  test('a Parquet file, by the rows that it states', async () => {
    const text = { data: Array.from({ length: 2000 }, () => 'what a fine day'), type: 'STRING' };
    const file = Buffer.from(parquetOf({ text }, { rowGroupSize: 2000 }));
    // In the footer, each count of 2,000 becomes one of 60 million, which takes two more bytes.
    const start = file.length - 8 - file.readUInt32LE(file.length - 8);
    const footer = Buffer.from(
      file.toString('latin1', start, file.length - 8).replaceAll('\x16\xa0\x1f', '\x16\x80\x9c\x9c\x39'),
      'latin1',
    );
    const length = Buffer.from(Uint32Array.of(footer.length).buffer);
    await expect(read(Buffer.concat([file.subarray(0, start), footer, length, Buffer.from('PAR1')]))).rejects.toThrow(
      /more than 50,000,000 rows/,
    );
  });

  test('a cell made of many long runs', async () => {
    const xml = `t="inlineStr"><is>${`<r><t>${'x'.repeat(900_000)}</t></r>`.repeat(20)}</is>`;
    await expect(read(zipOf(workbookFiles({ Sheet1: [[{ xml }]] }), { level: 0 }))).rejects.toThrow(/more than 1 MB/);
  });

  test('a sheet that fills its rows with one long text', async () => {
    const row = Array.from({ length: 20 }, () => 'x'.repeat(900_000));
    await expect(read(workbookOf({ Sheet1: [row] }))).rejects.toThrow(/more than 1 MB/);
  });
});
