import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { posts } from '../../dist/node/index.js';
import { samplePosts } from '../../src/posts/sample.ts';
import { frobenius, json } from '../support/cli.js';
import { makePosts } from '../support/make-posts.js';
import { scratchFile, scratchFolder } from '../support/paths.js';
import { readCsv } from '../support/posts.js';

const town = scratchFile('town.csv', await samplePosts().text());
const other = scratchFile(
  'other.csv',
  'label,text\nnegative,The bus was late again\npositive,Such a lovely library\nangry,The bin smells\n,=xqzzy\n',
);

test('prints the agreed fields, and the library gives the same', async () => {
  const { ms, ...printed } = await json(
    'posts',
    town,
    '--backend',
    'cpu',
    '--author',
    '@Quiet_Otter10',
    '--like',
    '1',
    '--top',
    '3',
  );
  expect(printed).toMatchObject({
    backend: 'cpu',
    posts: 720,
    sentiment: { method: 'svm' },
    author: { id: 'quiet_otter10' },
  });
  expect(printed.sentiment.accuracy).toBeGreaterThan(0.8);
  expect([printed.groups.length > 5, printed.author.similar.length, printed.like.length]).toEqual([true, 3, 3]);
  expect(Object.keys(ms)).toEqual(['read', 'tokenize', 'relevance', 'grade', 'sentiment', 'groups', 'authors']);
  const { ms: _, ...returned } = await posts(town, { backend: 'cpu', author: '@Quiet_Otter10', like: '1', top: 3 });
  expect(JSON.parse(JSON.stringify(returned))).toEqual(printed);
});

test('tells people what it found', async () => {
  expect((await frobenius(['posts', town])).stdout).toMatch(
    /^720 posts by \d+ authors, 2024-03-04[^]*did not learn from[^]*Friedman[^]*interest groups[^]*Influence/,
  );
});

test('tests on one file, labels another, and writes every table', async () => {
  const out = scratchFolder();
  const { sentiment, gaps } = await json('posts', town, '--test', other, '--apply', other, '--out', out);
  expect([sentiment.tested, sentiment.accuracy, gaps.join()]).toEqual([
    2,
    1,
    expect.stringContaining('2 posts whose label is missing'),
  ]);
  expect(readdirSync(out).sort().join(' ')).toBe(
    '.frobenius-results.json authors.csv digest.csv groups.csv labelled.csv mentions.csv posts.csv significant-words.csv similar-authors.csv timeline.csv timeline.png timeline.svg',
  );
  expect(readCsv(join(out, 'labelled.csv')).map((row) => `${row.sentiment} ${row.text[0]}`)).toEqual([
    'negative T',
    'positive S',
    'negative T',
    "not scored '",
  ]);
  expect(await json('network', join(out, 'mentions.csv'))).toMatchObject({ directed: true, weighted: true });
});

test.each([
  [['--only', 'topics'], 'There is no step "topics"'],
  [['--author', 'nobody'], 'There is no author "nobody"'],
  [['--like', '9999'], 'numbered 1 to 720'],
  [['--apply', other], '--out'],
  [['--release', 'bus'], 'only be released with'],
  [['--rounds', '-1'], 'It must be at least 0'],
])('%j is refused', async (flags, message) => {
  expect(await frobenius(['posts', town, ...flags])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('the number of workers changes no result', async () => {
  const large = scratchFile('large.csv', ['id,time,author,label,text', ...makePosts(25_000)].join('\n'));
  const results = [];
  for (const threads of ['1', '3']) {
    const out = scratchFolder();
    const { relevance } = await json(
      'posts',
      large,
      '--threads',
      threads,
      '--backend',
      'cpu',
      '--column',
      'author=id',
      '--column',
      'id=none',
      '--out',
      out,
    );
    results.push(JSON.stringify([relevance, ...readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))]));
  }
  expect(results[0].length).toBeGreaterThan(1e6);
  expect(results[0] === results[1]).toBe(true);
});
