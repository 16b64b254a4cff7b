import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { frobenius, json } from '../support/cli.js';
import { range } from '../support/graphs.js';
import { scratchFile, scratchFolder } from '../support/paths.js';

const fileOf = (header, rows) => scratchFile('rows.csv', [header, ...rows].join('\n'));

/** Runs a command, and gives the function that reads a table which it wrote. */
async function tablesOf(...args) {
  const out = scratchFolder();
  await json(...args, '--backend', 'cpu', '--out', out);
  return (name) =>
    Papa.parse(readFileSync(join(out, `${name}.csv`), 'utf8'), { header: true, skipEmptyLines: true }).data;
}

const POSTS = fileOf('id,author,text,group,Real name', [
  ...range(40).map((at) => `${900 - at},a${at % 5},"the bus is\nlate again ${at}",g${at},"Quill, Zed ${at}"`),
  '7,a1,,g7,Quill Senior',
]);

test('posts keep their other columns in the order of the file, and a rejected row comes whole', async () => {
  const table = await tablesOf('posts', POSTS);
  expect(table('posts').map((row) => [row.id, row.group_2, row['Real name']])).toEqual(
    range(40).map((at) => [String(900 - at), `g${at}`, `Quill, Zed ${at}`]),
  );
  expect(table('rejected-rows')).toEqual([
    {
      line: '82',
      reason: 'no text',
      value: '',
      id: '7',
      author: 'a1',
      text: '',
      group: 'g7',
      'Real name': 'Quill Senior',
    },
  ]);
});

test('pseudonymised posts keep none of them', async () => {
  const table = await tablesOf('posts', POSTS, '--pseudonymise');
  expect(table('posts')).toHaveLength(40);
  expect(JSON.stringify([table('posts'), table('rejected-rows')])).not.toMatch(/Quill|Real name/);
});

test('links keep their fields', async () => {
  const rows = [
    'a,b,2024-01-05,mail',
    'b,c,2024-01-06,call',
    'c,c,2024-01-07,note',
    'x,y,2024-01-08,call',
    'a,b,2024-01-09,chat',
  ];
  const links = (await tablesOf('network', fileOf('from,to,date,how', rows)))('links');
  expect(links.map(({ from, to, date, how }) => [from, to, date, how].join())).toEqual(rows.toSpliced(2, 1));
  expect(links[2].source_community).toBe(links[2].target_community);
  expect(links[2].source_community).not.toBe(links[0].source_community);
});

const pairs = range(120).map((at) => [at >> 2, (3 * (at >> 2) + at) % 11]);

test("lists are filtered by an order file's own prices, and carry them", async () => {
  const orders = fileOf(
    'customer,product,price',
    pairs.map(([user, item]) => `c${user},p${item},$${item}.50`),
  );
  const lists = (await tablesOf('recommend', orders, '--model', 'popular', '--where', 'price<3'))('recommendations');
  expect(new Set(lists.map(({ item, price }) => `${item} ${price}`))).toEqual(new Set(['p0 0.5', 'p1 1.5', 'p2 2.5']));
});

test('a question stops a job with the two flags, and inspect shows it', async () => {
  const file = fileOf(
    'user,item,Food rating,Room rating',
    pairs.map(([user, item], at) => [user, item, 1 + (at % 5), 1 + ((at * at) % 5)]),
  );
  const flags = "Choose --column 'rating=Food rating' or --column 'rating=Room rating'.";
  expect(await frobenius(['evaluate', file])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(flags),
  });
  expect(await frobenius(['inspect', file])).toMatchObject({ status: 0, stdout: expect.stringContaining(flags) });
  expect((await json('evaluate', file, '--model', 'baseline', '--column', 'rating=Room rating')).columns.rating).toBe(
    4,
  );
});
