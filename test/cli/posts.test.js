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
  expect(Object.keys(ms)).toEqual(['read', 'tokenize', 'relevance', 'sentiment', 'grade', 'groups', 'authors']);
  const { ms: _, ...returned } = await posts(town, { backend: 'cpu', author: '@Quiet_Otter10', like: '1', top: 3 });
  expect(JSON.parse(JSON.stringify(returned))).toEqual(printed);
});

test('tells people what it found', async () => {
  expect((await frobenius(['posts', town])).stdout).toMatch(
    /^720 posts by \d+ authors, 2024-03-04[^]*did not learn from[^]*Friedman[^]*topics[^]*Influence/,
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
    '.frobenius-results.json authors.csv digest.csv groups.csv labelled.csv mentions.csv posts.csv shares.csv significant-words.csv similar-authors.csv timeline.csv timeline.png timeline.svg',
  );
  expect(readCsv(join(out, 'labelled.csv')).map((row) => `${row.sentiment} ${row.text[0]}`)).toEqual([
    'negative T',
    'positive S',
    'negative T',
    "not scored '",
  ]);
  expect(await json('network', join(out, 'mentions.csv'))).toMatchObject({ directed: true, weighted: true });
});

test('--filter computes again, --select does not, and --by compares', async () => {
  const week = 'time=2024-03-11..2024-03-17';
  const raw = readCsv(town).filter(({ time }) => time >= '2024-03-11' && time < '2024-03-18');
  const out = scratchFolder();
  const selected = await json('posts', town, '--select', week, '--by', 'time', '--per', 'day', '--out', out);
  const computed = await posts(town, { filter: [week], only: ['sentiment'] });
  expect([selected.posts, computed.posts, readCsv(join(out, 'posts.csv')).length]).toEqual(Array(3).fill(raw.length));
  expect([selected.sentiment.trainedOn > raw.length, computed.sentiment.trainedOn < raw.length]).toEqual([true, true]);
  const days = Object.entries(Object.groupBy(raw, ({ time }) => time.slice(0, 10))).map(([day, own]) => [
    day,
    own.length,
  ]);
  expect(selected.by.map(({ value, count }) => [value, count])).toEqual(days.sort());
  expect(readCsv(join(out, 'by.csv')).map((row) => Number(row.share_negative))).toEqual(
    selected.by.map(({ shares }) => expect.closeTo(shares[0].share, 3)),
  );
});

test('--labelled-at-random corrects the shares, and a saved classifier gives the same verdicts', async () => {
  const out = scratchFolder();
  const only = ['--only', 'sentiment'];
  const { sentiment } = await json('posts', town, ...only, '--labelled-at-random', '--save-classifier', '--out', out);
  expect(sentiment.sharesFrom).toBe('sample');
  expect(sentiment.shares).toEqual(
    sentiment.classes.map(({ label, posts: count }) => ({
      label,
      share: expect.closeTo(count / 720, 1),
      interval: expect.toSatisfy(([low, high]) => low < high && high - low < 0.1),
    })),
  );
  const again = await json('posts', town, ...only, '--classifier', join(out, 'classifier.json.gz'));
  expect(again.sentiment.isSaved).toBe(true);
  expect(again.sentiment.classes.map((own) => own.posts)).toEqual(sentiment.classes.map((own) => own.posts));
});

test.each([
  [['--column', 'label=none', '--labelled-at-random'], 'no random sample'],
  [['--classifier', other], 'The classifier cannot be read'],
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
