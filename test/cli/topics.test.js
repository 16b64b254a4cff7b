import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { frobenius, json } from '../support/cli.js';
import { scratchFile } from '../support/paths.js';
import { readCsv } from '../support/posts.js';
import { toLines, topicalPosts } from '../support/topics.js';

test('edits are saved in a project, which takes more and sorts a newer file', async () => {
  const file = scratchFile('topical.jsonl', toLines(topicalPosts()));
  const newer = scratchFile('newer.jsonl', toLines(topicalPosts(50, 2)));
  const [project, out] = ['topical.frobenius', 'topical'].map((name) => join(dirname(file), name));
  await json('posts', file, '--topics', '4', '--edit', 'rename:slow wifi=Online', '--save', project);
  const flags = ['--edit', 'merge:1=2', '--word', 'storms', '--apply', newer, '--out', out];
  const { groups, word } = await json('posts', project, ...flags);
  expect(groups).toHaveLength(3);
  expect(word.forms).toEqual(['storm']);
  for (const name of ['posts.csv', 'labelled.csv']) {
    const rows = readCsv(join(out, name));
    expect(rows.map(({ topic }) => topic === 'Online')).toEqual(rows.map(({ subject }) => subject === 'wifi'));
  }
  expect(readCsv(join(out, 'contexts.csv'))).toHaveLength(word.uses);
  const refused = await frobenius(['posts', project, '--edit', 'split:parking']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('There is no topic "parking".') });
});

test('the most influential accounts are those of the mention network’s PageRank', async () => {
  const lines = Array.from({ length: 12 }, (_, at) => `fan${at},hello @star and @fan${at % 3}`);
  const file = scratchFile('fans.csv', ['author,text', ...lines, 'star,thanks @quiet'].join('\n'));
  const out = join(dirname(file), 'fans');
  const { influential } = await json('posts', file, '--only', 'authors', '--top', '3', '--out', out);
  const { pagerank } = await json('network', join(out, 'mentions.csv'), '--only', 'pagerank', '--top', '3');
  expect(influential.map(({ id }) => id)).toEqual(pagerank.map(({ id }) => id));
  influential.forEach(({ influence }, at) => expect(influence / 14).toBeCloseTo(pagerank[at].score, 4));
});
