import { constants, crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readFile } from '../../src/io/read.ts';
import { read } from '../support/data.js';

const RATINGS = 'user,item,rating\nann,x,1\nbo,y,2\n';

/** Gzip of `head` and then `count` copies of `block`, which is packed only once. */
function repeatedGzip(head, block, count) {
  const pack = (text) => deflateRawSync(text, { finishFlush: constants.Z_FULL_FLUSH });
  const bytes = Buffer.from(block);
  let checksum = crc32(head);
  for (let copy = 0; copy < count; copy++) checksum = crc32(bytes, checksum);
  const end = Uint32Array.of(checksum, (head.length + count * block.length) % 2 ** 32);
  const lastBlock = Uint8Array.of(3, 0);
  return new Blob([gzipSync('').subarray(0, 10), pack(head), ...Array(count).fill(pack(bytes)), lastBlock, end]);
}

/** The message, and the share of the file that had been parsed by then. */
async function refusalOf(file) {
  let parsed = 0;
  const error = await readFile(file, {}, { onProgress: ({ fraction }) => (parsed = fraction) }).catch((error) => error);
  return { message: error.message, parsed };
}

test('gzip of more than 8 GB is refused before any of it is parsed', async () => {
  const file = repeatedGzip(RATINGS, `${' '.repeat(9999)}\n`.repeat(1000), 810);
  expect(await refusalOf(file)).toEqual({ message: expect.stringContaining('more than 8 GB'), parsed: 0 });
});

test.each([
  ['a table', RATINGS, 201],
  ['a table', RATINGS, 900],
  ['a graph', '*Vertices 2\n*Edges\n1 2\n', 900],
])('%s with too many blank lines is refused near its start (%#)', async (_, head, millions) => {
  const { message, parsed } = await refusalOf(repeatedGzip(head, '\n'.repeat(1e6), millions));
  expect(message).toContain('more than 200,000,000 lines');
  expect(parsed).toBeLessThan(0.1);
});

test('gzip that is cut off is not judged by the size that its end seems to state', async () => {
  const rows = Array.from({ length: 300_000 }, (_, at) => `${at},${(at * 7919) % 1000},3${'\n'.repeat(40)}`);
  const cut = gzipSync(RATINGS + rows.join('')).subarray(0, -100);
  await expect(read(Buffer.concat([cut, Buffer.from([0xff, 0xff, 0xff, 0xff])]))).rejects.toThrow('cut off');
});

test.each([
  [1, ''],
  [2, 'user,item,rating\r\n'],
])('line %i of a table cannot run past the start that is guessed from', async (line, before) => {
  await expect(read(gzipSync(`${before}${'1,'.repeat(9e6)}\n1,2\n`))).rejects.toThrow(
    `Line ${line} holds more than 4 MB`,
  );
});

test('JSON on one long line is read', async () => {
  const posts = Array.from({ length: 5000 }, (_, id) => ({ id, text: 'so many words '.repeat(70) }));
  expect((await read(JSON.stringify(posts))).count).toBe(5000);
});

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
test.each([
  ['arrays', nested(100), 1],
  ['arrays that never close', '['.repeat(1e7), 1],
  ['the last of many rows', `[${'[1,2,3],\n'.repeat(50_000)}${nested(1e6)}]`, 50_001],
  ['a late line', `${'{"text": "a post"}\n'.repeat(20_000)}{"text": "[", "more": ${nested(1e6)}}\n`, 20_001],
  ['a graph', `{"nodes": [{"id": 1}], "links": [], "more": "${'x'.repeat(3e5)}", "deep": ${nested(1e6)}}`, 1],
])('deep JSON is refused for its nesting: %s', async (_, contents, line) => {
  await expect(read(contents)).rejects.toThrow(`Line ${line} is nested more than 64 deep`);
});
