import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMATS } from '../../src/io/formats/index.ts';
import { inspect } from '../../src/io/inspection.ts';
import { CELLS } from '../../src/io/roles/plan.ts';
import { columnsOf, csvOf, parquetOf, RATINGS, zipOf } from '../support/containers.js';
import { read, triples } from '../support/data.js';
import { edgesOf } from '../support/graphs.js';
import { importExample } from '../support/manual.js';

function register(format) {
  FORMATS.unshift(format);
  onTestFinished(() => void FORMATS.shift());
}

describe('a format is one descriptor and one line in the registry', () => {
  test("the manual's graph format is read plain, gzipped and zipped", async () => {
    const text = '1 Ann Lee\n2 Bob\n3 Cy\n#\n1 2 knows\n2 3\n';
    await expect(read(text)).rejects.toThrow('cannot be read');
    register((await importExample('src/io/formats/graph/tgf.ts')).tgf);
    for (const file of [text, gzipSync(text), zipOf({ 'people.tgf': text })]) {
      const data = await read(file);
      expect(inspect(data)).toMatchObject({ nodes: 3, edges: 2, directed: true, format: { name: 'TGF' } });
      expect(data.labels).toEqual(['Ann Lee', 'Bob', 'Cy']);
      expect(await edgesOf(file)).toEqual(await edgesOf('source,target\n1,2\n2,3\n', { directed: true }));
    }
  });

  test('a binary table is read plain, and by its extension in an archive', async () => {
    async function open(file) {
      const sample = (await file.slice(2).text()).replaceAll(',', CELLS);
      const pieces = ReadableStream.from([sample]);
      return { lines: 'cells', encoding: 'utf-8', sample, large: false, pieces, fractionRead: () => 1, close() {} };
    }
    const list = async (file) => [{ name: '', size: file.size, open: () => open(file) }];
    register({ name: 'Marked', magic: /^\xfe\xfd/, extensions: ['marked'], list });
    const bytes = Buffer.concat([Buffer.from([0xfe, 0xfd]), Buffer.from(csvOf(RATINGS))]);
    for (const file of [bytes, zipOf({ 'ratings.MARKED': bytes })]) {
      const data = await read(file);
      expect(triples(data)).toEqual(RATINGS.slice(1));
      expect(inspect(data).format.name).toBe('Marked');
    }
  });
});

test('text that starts with the letters that mark Parquet is text', async () => {
  const [header, ...rows] = RATINGS;
  const text = csvOf([['PAR1', ...header], ...rows.map((row) => ['x', ...row])]);
  expect(triples(await read(text))).toEqual(rows);
});

test('a gzipped binary format asks to be unpacked', async () => {
  await expect(read(gzipSync(parquetOf(columnsOf(RATINGS))))).rejects.toThrow('Unpack it');
});
