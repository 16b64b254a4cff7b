import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { samplePosts } from '../../src/posts/sample.ts';
import { range } from '../support/graphs.js';
import { openSession } from '../support/posts-session.js';

const town = await openSession(await samplePosts().text());
const { rows } = await town.part.page({}, 0, Infinity);
const listed = async (choices) =>
  (await town.part.page(choices, 0, Infinity)).rows.map(({ post }) => post).sort((a, b) => a - b);
const tableOf = async (part, name, choices) =>
  Papa.parse((await (await part.table(name, 'csv', choices)).text()).trim(), { header: true }).data;

test.each([
  [{ author: rows[0].author, mood: 0 }, (row) => row.author === rows[0].author && row.mood === 0],
  [{ group: 2 }, (row) => row.group === 2],
  [{ search: 'BUS late' }, ({ text }) => /bus/i.test(text) && /late/i.test(text)],
  [{ word: '#binday', period: 16 }, ({ text, time }) => text.includes('#binday') && time.startsWith('2024-03-20')],
  [
    { confused: [0, 0], relevant: true },
    (row) => row.label === 'negative' && row.verdict === 'negative' && row.relevant,
  ],
])('the filter %j of an older project picks the same posts', async (filter, passes) => {
  await town.run();
  const choices = await town.part.keptChoices({ filter }, () => expect.unreachable(), false);
  const expected = rows.filter(passes).map(({ post }) => post);
  expect([choices.filter, await listed(choices), expected.length > 0]).toEqual([undefined, expected, true]);
});

test('a selection holds in every view and table', async () => {
  const { part } = town;
  const selection = { conditions: ['time=2024-03-10..2024-03-16', 'sentiment=negative'] };
  const chosen = rows.filter(({ time, mood }) => mood === 0 && time >= '2024-03-10' && time < '2024-03-17');
  const total = (counts) => counts.reduce((a, b) => a + Number(b), 0);
  const sizes = async (name) => (await tableOf(part, name, { selection })).map(({ posts }) => posts);
  const overview = await part.overview(selection);
  const counts = [
    overview.posts,
    total(overview.timeline.periods.flatMap((period) => period.counts)),
    (await part.summary(10, selection)).posts,
    (await tableOf(part, 'posts', { selection })).length,
    ...(await Promise.all(['timeline', 'authors', 'shares'].map(async (name) => total(await sizes(name))))),
  ];
  expect(counts).toEqual(counts.map(() => chosen.length));
  const inTopics = [total(overview.topics.map(({ posts }) => posts)), total(await sizes('groups'))];
  expect(inTopics).toEqual(Array(2).fill(chosen.filter(({ group }) => group).length));
  const texts = chosen.map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining((await part.exploring.digest(1, selection)).map(({ text }) => text)));
  expect(chosen.map(({ id }) => id)).toEqual(
    expect.arrayContaining((await tableOf(part, 'digest', { selection })).map(({ id }) => id)),
  );
  const authors = chosen.map(({ author }) => author);
  expect(authors).toEqual(
    expect.arrayContaining((await tableOf(part, 'mentions', { selection })).map(({ source }) => source)),
  );
  const svg = await new Blob(await Array.fromAsync(part.files({ selection }, undefined, {})['timeline.svg']())).text();
  expect(svg).toMatch(new RegExp(`negative \\(${chosen.length}\\)[^]*10 Mar 2024 to`));
});

test('a selection of no posts is answered everywhere', async () => {
  const selection = { conditions: ['time=2020'], by: 'topic' };
  expect(await town.part.overview(selection)).toMatchObject({ posts: 0, shares: [], topics: [], timeline: undefined });
  for (const name of [...town.first.tables, 'by', 'topics-by'])
    expect(await tableOf(town.part, name, { selection }), name).toEqual([]);
});

/** Synthetic. Zelda writes only in the south, and is named only in the north. */
const SHOPS = [
  'id,author,shop,manager,text',
  ...range(120).map((at) =>
    at < 60
      ? `${at},ann${at % 5},north,Quentin,I ${at % 4 ? 'hate the awful queue' : 'love the great coffee'} says zelda_9 number${at}`
      : `${at},${at % 2 ? 'zelda_9' : 'bo'},south,Xavier,I ${at % 4 ? 'love the great coffee' : 'hate the awful queue'} outside number${at}`,
  ),
].join('\n');

test('a comparison gives shares with intervals, topics, and the words that set each group apart', async () => {
  const { part } = await openSession(SHOPS);
  const { groups } = await part.compared({ by: 'shop' });
  expect(groups.map(({ value, count, shares }) => [value, count, shares[0].share])).toEqual([
    ['north', 60, 0.75],
    ['south', 60, 0.25],
  ]);
  expect(groups[0].shares[0].interval).toEqual([expect.closeTo(0.6277, 3), expect.closeTo(0.8422, 3)]);
  expect(groups.map(({ words }) => [words[0], words.includes('queue'), words.includes('coffee')])).toEqual([
    ['zelda_9', true, false],
    ['outside', false, true],
  ]);
  const north = (await part.page({}, 0, 60)).rows;
  const { group, share } = groups[0].topics[0];
  expect(share).toBe(north.filter((row) => row.group === group).length / 60);
});

test('corrected labels outlast computing again on a filter, and removing it', async () => {
  const { part, run } = await openSession(SHOPS);
  const labelled = async () => (await part.page({}, 0, Infinity)).rows.filter(({ label }) => label).map(({ id }) => id);
  for (const post of [3, 70]) part.correct(post, 1);
  const { posts, strays } = await run({ filter: { conditions: ['shop=south'] } });
  expect([posts, await labelled(), strays]).toEqual([60, ['70'], expect.stringContaining('1 label that you set')]);
  part.correct(0, 1);
  expect([(await run()).strays, await labelled()]).toEqual([undefined, ['3', '60', '70']]);
});

describe('with pseudonyms', () => {
  test('no column or condition can name someone', async () => {
    const { part, run } = await openSession(SHOPS);
    await run({ pseudonymise: true });
    const { columns } = await part.columns();
    expect(columns.filter(({ field }) => !field.isResult).map(({ field }) => field.name)).toEqual(['author', 'text']);
    expect(JSON.stringify(columns.map(({ field }) => [field.values, field.parts]))).not.toMatch(
      /zelda|quentin|xavier/i,
    );
    const given = { conditions: ['manager=Quentin', 'text~zelda_9', 'author=zelda_9', 'text~coffee'], by: 'manager' };
    const { selection } = await part.keptChoices({ selection: given }, () => {}, true);
    expect(selection).toEqual({ conditions: ['text~coffee'] });
  });

  test('the posts that pass a filter do not name an author that it leaves out', async () => {
    const { part, run } = await openSession(SHOPS);
    expect((await run({ pseudonymise: true, filter: { conditions: ['text~says'] } })).posts).toBe(60);
    expect(JSON.stringify(await tableOf(part, 'posts'))).not.toContain('zelda');
  });

  test('a filter from before them is refused if it is on a hidden column', async () => {
    const { run } = await openSession(SHOPS);
    const filter = { conditions: ['manager=Quentin'] };
    await run({ filter });
    await expect(run({ filter, pseudonymise: true })).rejects.toThrow('could name someone');
  });
});
