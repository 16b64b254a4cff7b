import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInputError } from '../../src/core/errors.ts';
import { json as jsonFormat } from '../../src/io/formats/json/records.ts';
import { cellOf } from '../../src/io/content/posts.ts';
import { read } from '../support/data.js';
import { range } from '../support/graphs.js';

const POSTS = [
  { id: '1234567890123456781', author: 'ann', time: '2024-03-04T10:00:00.000Z', text: '#1 café & "more" {[\nhere' },
  { id: '1234567890123456782', author: 'bo', time: '2024-03-05T11:30:00.000Z', text: '@ann thanks for that' },
];

const postsOf = (data) =>
  range(data.count).map((post) => ({
    id: cellOf(data.id, post),
    author: cellOf(data.author, post),
    time: data.time && new Date(1000 * data.time[post]).toISOString(),
    text: cellOf(data.text, post),
  }));
const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const pretty = (value) => JSON.stringify(value, null, 2);
const asHtml = (text) =>
  `<p>${text.replaceAll('&', '&amp;').replace('\n', '<br />').replace('@ann', '<a href="x">@<span>ann</span></a>')}</p>`;
const tweet = ({ id, author, time, text }) => ({
  created_at: time,
  id: `#${id}#`,
  text: text.slice(0, 5),
  extended_tweet: { full_text: text },
  user: {
    id: 7,
    name: 'A Name',
    screen_name: author,
    created_at: '2001-01-01',
    description: 'words about the user that run on and on',
  },
  entities: { hashtags: [{ text: 'x' }] },
});
const withNumbers = (json) => json.replace(/"#(\d+)#"/g, '$1');

test.each([
  ['JSON Lines', lines(POSTS)],
  ['JSON Lines in a code fence, with commas', `\`\`\`json\n${lines(POSTS).replace('\n', ',\n')}\n\`\`\`\n`],
  ['an array on one line', JSON.stringify(POSTS)],
  ['Twitter 1.1, with ids as numbers', withNumbers(lines(POSTS.map(tweet)))],
  ['a Twitter search', withNumbers(pretty({ statuses: POSTS.map(tweet), search_metadata: { count: 2 } }))],
  [
    'pages of Twitter 2',
    lines(
      POSTS.map(({ id, author, time, text }) => ({
        data: [{ id, author_id: author, created_at: time, text }],
        meta: {},
      })),
    ),
  ],
  [
    'a Twitter archive',
    `window.YTD.tweets.part0 = ${pretty(POSTS.map(({ id, author, time, text }) => ({ tweet: { id_str: id, user: { screen_name: author }, created_at: time, full_text: text } })))}`,
  ],
  [
    'Mastodon',
    pretty(
      POSTS.map(({ id, author, time, text }, at) => ({
        id,
        created_at: time,
        account: { id: '5', acct: author },
        content: at ? '' : asHtml(text),
        reblog: at ? { id: '9', content: asHtml(text) } : null,
      })),
    ),
  ],
  [
    'Bluesky',
    pretty({
      feed: POSTS.map(({ id, author, time, text }) => ({
        post: { uri: id, author: { handle: author, displayName: 'X' }, record: { text, createdAt: time } },
      })),
      cursor: 'c',
    }),
  ],
  [
    'Twitter 2, with its authors apart',
    pretty({
      data: POSTS.map(({ id, time, text }, at) => ({ id, author_id: `7${at}`, created_at: time, text })),
      includes: { users: POSTS.map(({ author }, at) => ({ id: `7${at}`, public_metrics: {}, username: author })) },
    }),
  ],
  [
    'pandas, by columns',
    JSON.stringify(
      Object.fromEntries(Object.keys(POSTS[0]).map((key) => [key, { ...POSTS.map((post) => post[key]) }])),
    ),
  ],
  ['pandas, by index', pretty({ ...POSTS })],
  ['pandas, split', JSON.stringify({ columns: Object.keys(POSTS[0]), index: [0, 1], data: POSTS.map(Object.values) })],
  [
    'Reddit',
    lines(
      POSTS.map(({ id, author, time, text }) => ({
        id,
        author,
        created_utc: Date.parse(time) / 1000,
        score: 1,
        title: text.split('\n')[0],
        selftext: text.split('\n')[1] ?? '[removed]',
      })),
    ),
  ],
  [
    'CSV',
    `id;Author;Date;Tweet\r\n${POSTS.map((post) =>
      Object.values(post)
        .map((cell) => `"${cell.replaceAll('"', '""')}"`)
        .join(';'),
    ).join('\r\n')}`,
  ],
])('%s', async (_, contents) => {
  const data = await read(contents);
  expect([data.kind, data.rows.rejected]).toEqual(['posts', 0]);
  expect(postsOf(data)).toEqual(POSTS);
});

test('a damaged line costs only itself, and a post with no text is accounted for', async () => {
  const data = await read(`${lines(POSTS)}\n{"text": "cut\n\n{"id": 5, "text": ""}\n${lines([POSTS[0]])}\n`);
  expect(data.rows).toEqual({ read: 5, kept: 2, merged: 1, rejected: 2 });
  expect([...data.ledger.table().rows].map(([line, reason]) => [line, reason])).toEqual([
    [3, 'not valid JSON'],
    [5, 'no text'],
  ]);
});

test('posts whose ids a spreadsheet has rounded stay apart', async () => {
  expect((await read('id,text\n5.7E+17,one post\n5.7E+17,another post\n')).count).toBe(2);
});

test('one post a line, with commas, quotes and a leading hashtag', async () => {
  const texts = [
    '#bus late again, and again, today',
    'What a "lovely" day it is',
    '"Quoted" he said, and then left the room',
    'no commas in this one at all',
  ];
  const data = await read(texts.join('\n'));
  expect(postsOf(data).map(({ text }) => text)).toEqual(texts);
});

test.each([
  [['The staff were kind', 'Too long a wait', 'I liked the food', 'Would come back again']],
  [['I love this so much, really', 'It was far too cold, sadly']],
])('short answers, one a line or in a JSON array: %j', async (texts) => {
  for (const contents of [texts.join('\n'), `Comments\n${texts.join('\n')}`, pretty(texts)]) {
    expect(postsOf(await read(contents))).toEqual(texts.map((text) => ({ text })));
  }
});

test("labels with no header are not authors, and a survey's free answers are posts", async () => {
  const answers = range(30).map((at) => `this is answer number ${at} of all those that were given`);
  const labelled = await read(answers.map((text, at) => `${text},${at % 2 ? 'positive' : 'negative'}`).join('\n'));
  expect(labelled.preview.plan.roles).toEqual({ text: 0, label: 1 });
  const survey = await read(
    `Nr,Gender,Satisfaction,What would you change?\n${answers.map((text, at) => `${at},${'fm'[at % 2]},${1 + (at % 5)},${text}`).join('\n')}`,
  );
  expect([survey.kind, survey.preview.plan.roles]).toEqual(['posts', { text: 3, label: 2 }]);
});

test('a table of one column', async () => {
  const data = await read('Text\nThe bus was late\n"Two\nlines, ""quoted"" too"\n#sad, so sad\n"Stray quote\n');
  expect(postsOf(data).map(({ text }) => text)).toEqual([
    'The bus was late',
    'Two\nlines, "quoted" too',
    '#sad, so sad',
    '"Stray quote',
  ]);
});

test.each([
  [JSON.stringify(POSTS).slice(0, -9), 'cut off'],
  [`[{"text": "a", "deep": ${'['.repeat(70)}${']'.repeat(70)}}]`, 'nested more than 64'],
  [lines([{ text: 'x'.repeat(1_100_000) }, POSTS[0]]), 'more than 1 MB'],
])('refusal %#', async (contents, message) => {
  await expect(read(contents, { as: 'posts' })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test('any array of objects becomes the same records, wherever the pieces are cut', async () => {
  const records = fc.array(
    fc.record({ text: fc.string({ unit: fc.constantFrom(...'a"\\{}[]\n') }), more: fc.jsonValue({ maxDepth: 2 }) }),
    { minLength: 1 },
  );
  const property = fc.property(
    records,
    fc.integer({ min: 1, max: 40 }),
    fc.boolean(),
    async (list, size, isWrapped) => {
      const sample = pretty(isWrapped ? { data: list } : list);
      const pieces = range(Math.ceil(sample.length / size)).map((at) => sample.slice(at * size, (at + 1) * size));
      let text = '';
      for await (const piece of (await jsonFormat.toTable({ sample, pieces })).pieces) text += piece;
      expect(
        text
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.stringify(JSON.parse(line))),
      ).toEqual(list.map((record) => JSON.stringify(record)));
    },
  );
  await fc.assert(property, { seed: 3 });
});

test('scrambled JSON is read, or refused with a message', async () => {
  const damage = fc.tuple(
    fc.constantFrom(pretty({ data: POSTS.map(tweet) }), lines(POSTS)),
    fc.nat(900),
    fc.nat(30),
    fc.string({ maxLength: 3 }),
  );
  const property = fc.property(damage, async ([text, from, length, filler]) => {
    const at = from % text.length;
    const outcome = await read(text.slice(0, at) + filler + text.slice(at + length), {
      as: 'posts',
      encoding: 'utf-8',
    }).catch((error) => error);
    expect(isInputError(outcome) || outcome.kind === 'posts', outcome.stack).toBe(true);
  });
  await fc.assert(property, { seed: 4, numRuns: 400 });
});
