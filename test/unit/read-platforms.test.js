import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cellOf } from '../../src/io/content/posts.ts';
import { zipOf } from '../support/containers.js';
import { read } from '../support/data.js';
import { range } from '../support/graphs.js';

const TIME = '2024-03-14T10:00:00.000Z';
const SECONDS = Date.parse(TIME) / 1000;
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const pretty = (value) => JSON.stringify(value, null, 1);
/** Enough to put what follows it beyond the start that a layout is guessed from. */
const PADDING = range(6000).map((at) => ({ format_id: `f${at}`, url: 'https://example.org/some/long/address' }));

/** Each post as `[author, text, the author answered]`. Every one must have been written at `TIME`. */
async function postsOf(contents, rejected = 0) {
  const data = await read(contents);
  expect([data.kind, data.rows.rejected, new Set(data.time)]).toEqual(['posts', rejected, new Set([SECONDS])]);
  return range(data.count).map((post) => [data.author, data.text, data.reply].map((column) => cellOf(column, post)));
}

describe('Reddit', () => {
  const listing = (children) => ({ kind: 'Listing', data: { after: null, children } });
  const common = { subreddit: 'town', created_utc: SECONDS, score: 3 };
  const submission = { ...common, id: 'a', author: 'ann', title: 'New bridge', selftext: 'It opens today' };
  const comments = [
    { ...common, id: 'a', author: 'bo', parent_id: 't3_a', body: 'About time' },
    { ...common, id: 'c', author: 'cy', parent_id: 't1_a', body: 'So true' },
    { ...common, id: 'd', author: '[deleted]', parent_id: 't1_c', body: '[removed]' },
    { ...common, id: 'e', author: 'di', parent_id: 't1_d', body: 'What was that' },
  ];
  const tree = comments.reduceRight(
    (below, data) =>
      listing([
        { kind: 't1', data: { replies: below, ...data } },
        { kind: 'more', data: { count: 9 } },
      ]),
    '',
  );
  const pages = [listing([{ kind: 't3', data: submission }]), tree];

  test.each([
    ['a thread', pretty(pages)],
    ['a listing a line', lines(pages)],
    ['a dump', lines([submission, ...comments])],
  ])('%s', async (_, contents) => {
    expect(await postsOf(contents, 1)).toEqual([
      ['ann', 'New bridge\nIt opens today', undefined],
      ['bo', 'About time', 'ann'],
      ['cy', 'So true', 'bo'],
      ['di', 'What was that', undefined],
    ]);
  });

  test('much that was deleted moves no role to a fuller column', async () => {
    const records = range(60).map((at) => ({
      ...common,
      id: `c${at}`,
      name: `t1_c${at}`,
      author: at % 2 ? '[deleted]' : `u${at % 7}`,
      body: at % 3 ? `this is comment number ${at}` : '[removed]',
    }));
    const { author, rows } = await read(lines(records));
    expect([author.dictionary.size, rows.kept]).toEqual([7, 40]);
  });
});

describe('Twitter', () => {
  const WHOLE = 'It began well, but it ended badly';
  const EXPECTED = [
    ['bo', `RT @ann: ${WHOLE}`, 'ann'],
    ['cy', WHOLE, 'bo'],
  ];

  test('API 1.1', async () => {
    const tweet = (id_str, screen_name, fields) => ({ id_str, created_at: TIME, user: { screen_name }, ...fields });
    const long = { text: 'It began well…', extended_tweet: { full_text: WHOLE } };
    const file = lines([
      tweet('2', 'bo', { text: 'RT @ann: It began…', retweeted_status: tweet('1', 'ann', long) }),
      tweet('3', 'cy', { ...long, quoted_status: tweet('2', 'bo', { text: 'So' }) }),
    ]);
    expect(await postsOf(file)).toEqual(EXPECTED);
    expect((await read(file, { columns: { author: 'user.screen_name' } })).author.dictionary.ids).toEqual(['bo', 'cy']);
  });

  const long = { text: 'It began well…', note_tweet: { text: WHOLE }, created_at: TIME };
  const data = [
    {
      id: '2',
      author_id: '12',
      created_at: TIME,
      text: 'RT @ann: It…',
      referenced_tweets: [{ type: 'retweeted', id: '1' }],
    },
    { id: '3', author_id: '13', in_reply_to_user_id: '12', ...long },
  ];
  const includes = {
    media: PADDING,
    tweets: [{ id: '1', author_id: '11', ...long }],
    users: ['ann', 'bo', 'cy'].map((username, at) => ({ id: `1${at + 1}`, username })),
  };
  test('API 2, in pages and as a stream', async () => {
    const { media: _, ...few } = includes;
    expect(await postsOf(pretty({ data, includes }))).toEqual(EXPECTED);
    expect(await postsOf(lines(data.map((tweet) => ({ data: [tweet], includes: few }))))).toEqual(EXPECTED);
    expect(await postsOf(lines(data.map((tweet) => ({ data: tweet, includes: few }))))).toEqual(EXPECTED);
  });
});

describe('Mastodon', () => {
  const url = 'https://b.example/@bo';
  const content = `<h1>News</h1><blockquote>1 &lt; 2</blockquote><span class="h-card"><a href="${url}" class="mention">@<span>bo</span></a></span> look<br>here`;
  const text = 'News\n1 < 2\n@bo@b.example look\nhere';

  test('statuses and boosts', async () => {
    const mentions = [{ id: '7', acct: 'bo@b.example', url }];
    const status = {
      id: '1',
      created_at: TIME,
      account: { id: '5', acct: 'ann' },
      in_reply_to_account_id: '7',
      content,
      mentions,
    };
    const boost = { id: '2', created_at: TIME, account: { id: '6', acct: 'cy' }, content: '', reblog: status };
    expect(await postsOf(pretty([status, boost]))).toEqual([
      ['ann', text, 'bo@b.example'],
      ['cy', text, 'ann'],
    ]);
  });

  test('an outbox', async () => {
    const activity = { actor: 'https://a.example/users/ann', published: TIME };
    const tag = [{ type: 'Mention', href: 'https://b.example/users/bo' }];
    const orderedItems = [
      { ...activity, id: '1', type: 'Create', object: { content, tag, inReplyTo: `${tag[0].href}/statuses/4` } },
      { ...activity, id: '2', type: 'Announce', object: `${tag[0].href}/statuses/5` },
    ];
    expect(await postsOf(pretty({ orderedItems }), 1)).toEqual([['ann@a.example', text, 'bo@b.example']]);
  });
});

describe('Bluesky', () => {
  const post = (handle, text, parent) => ({
    uri: `at://${handle}/1`,
    author: { handle },
    record: { text, createdAt: TIME, reply: parent && { parent: { uri: parent.uri } } },
  });
  const first = post('ann.example', 'Good morning');
  const second = post('bo.example', 'And to you', first);
  const EXPECTED = [
    ['ann.example', 'Good morning', undefined],
    ['bo.example', 'And to you', 'ann.example'],
  ];

  test('a feed with a repost', async () => {
    const reason = { by: { handle: 'cy.example' }, indexedAt: TIME };
    const feed = [{ post: first }, { post: second, reply: { parent: first } }, { post: first, reason }];
    expect(await postsOf(pretty({ feed }))).toEqual([...EXPECTED, ['cy.example', 'Good morning', 'ann.example']]);
  });

  test('a thread', async () => {
    const replies = [
      { post: post('cy.example', 'Hello both', second), replies: [] },
      { uri: 'at://x/1', notFound: true },
    ];
    const thread = { $type: 'app.bsky.feed.defs#threadViewPost', post: second, parent: { post: first }, replies };
    expect(await postsOf(pretty({ thread }))).toEqual([...EXPECTED, ['cy.example', 'Hello both', 'bo.example']]);
  });
});

describe('Telegram', () => {
  const common = { type: 'message', date: '2024-03-14T13:00:00', date_unixtime: String(SECONDS) };
  const chat = {
    name: 'Town',
    type: 'private_group',
    messages: [
      { ...common, id: 1, type: 'service', actor: 'Ann Lee', action: 'create_group', members: ['Bo'], text: '' },
      { ...common, id: 2, from: 'Ann Lee', from_id: 'user1', text: ['a ', { type: 'bold', text: 'big' }, ' day'] },
      { ...common, id: 3, from: null, from_id: 'user2', reply_to_message_id: 2, text: 'It is' },
      { ...common, id: 4, from: 'Cy', from_id: 'user3', forwarded_from: 'The Paper', text: 'Bridge opens' },
    ],
  };
  const EXPECTED = [
    ['Ann Lee', 'a big day', undefined],
    ['user2', 'It is', 'Ann Lee'],
    ['Cy', 'Bridge opens', 'The Paper'],
  ];

  test('one chat', async () => expect(await postsOf(pretty(chat), 1)).toEqual(EXPECTED));

  test('every chat, each of which numbers its own messages', async () => {
    const other = { name: 'Work', messages: [{ ...common, id: 5, from: 'Di', reply_to_message_id: 2, text: 'Yes' }] };
    const file = pretty({ about: '', contacts: { list: PADDING }, chats: { list: [chat, other] } });
    expect(await postsOf(file, 1)).toEqual([...EXPECTED, ['Di', 'Yes', undefined]]);
  });
});

describe('Discord', () => {
  const EXPECTED = [
    ['ann', 'Hello :wave:', undefined],
    ['bo', 'Hi @ann', 'ann'],
  ];

  test("the exporter's file", async () => {
    const ann = { id: '1', name: 'ann', nickname: 'Ann (mod)' };
    const common = { type: 'Default', timestamp: '2024-03-14T11:00:00+01:00', author: ann, mentions: [] };
    const messages = [
      { ...common, id: '10', type: 'GuildMemberJoin', content: 'Joined the server.' },
      { ...common, id: '11', content: 'Hello :wave:' },
      {
        ...common,
        id: '12',
        type: 'Reply',
        content: 'Hi @Ann (mod)',
        author: { name: 'bo' },
        mentions: [ann],
        reference: { messageId: '11' },
      },
    ];
    expect(await postsOf(pretty({ guild: { id: '3' }, channel: { id: '4' }, messages }), 1)).toEqual(EXPECTED);
  });

  test('the API, which lists the latest first', async () => {
    const author = { id: '1', username: 'ann' };
    const first = { id: '11', type: 0, channel_id: '4', timestamp: TIME, author, content: 'Hello <:wave:77>' };
    const reply = {
      ...first,
      id: '12',
      type: 19,
      author: { username: 'bo' },
      content: 'Hi <@1>',
      mentions: [author],
      referenced_message: first,
    };
    expect(await postsOf(pretty([reply, first]))).toEqual(EXPECTED.toReversed());
  });
});

describe('YouTube', () => {
  const EXPECTED = [
    ['@ann', "It's good\nreally", undefined],
    ['@bo', 'I <3 it', '@ann'],
  ];

  test('the Data API', async () => {
    const comment = (id, authorDisplayName, fields) => ({
      id,
      snippet: { authorDisplayName, publishedAt: TIME, ...fields },
    });
    const thread = {
      snippet: { topLevelComment: comment('x', '@ann', { textDisplay: 'It&#39;s <b>good</b><br>really' }) },
      replies: {
        comments: [comment('x.y', '@bo', { textDisplay: 'I &lt;3 it', textOriginal: 'I <3 it', parentId: 'x' })],
      },
    };
    for (const file of [{ items: [thread] }, [{ items: [thread] }, { items: [] }], [thread]])
      expect(await postsOf(pretty(file))).toEqual(EXPECTED);
  });

  test('yt-dlp and the comment downloader', async () => {
    const posts = EXPECTED.map(([author, text], at) => ({ author, text, id: ['x', 'x.y'][at] }));
    const comments = posts.map((post, at) => ({
      ...post,
      parent: at ? 'x' : 'root',
      timestamp: SECONDS,
      author_is_uploader: false,
    }));
    expect(await postsOf(JSON.stringify({ id: 'v', formats: PADDING, comments }))).toEqual(EXPECTED);
    const downloaded = posts.map(({ id, ...post }) => ({
      cid: id,
      ...post,
      time: '2 years ago',
      time_parsed: SECONDS,
    }));
    expect(await postsOf(lines(downloaded))).toEqual(EXPECTED);
  });
});

describe('WhatsApp', () => {
  const ANDROID = [
    'Messages and calls are end-to-end encrypted.',
    'Ann Lee changed the subject to "Plans: June"',
    'Ann Lee: Note: bring\n\n- bread, "fresh"',
    '\u202a+44 7700 900123\u202c: <Media omitted>',
    'Bo: IMG-20240314-WA0001.jpg (file attached)\nOur view <This message was edited>',
    'Bo: ok',
  ];
  const IOS = [
    'Plans: \u200eMessages and calls are end-to-end encrypted.',
    'Plans: \u200eAnn Lee added you',
    'Ann Lee: Note: bring\n\n- bread, "fresh"',
    'Cy: \u200eimage omitted',
    '~\u202fBo: Our view \u200e<attached: 00000012-PHOTO.jpg>',
    'Bo: ok',
  ];

  test.each([
    ['14/03/2024, 22:05 - ', ANDROID],
    ['3/14/24, 10:05\u202fPM - ', ANDROID],
    ['14.03.24, 22:05 - ', ANDROID],
    ['14/3/2024, 10:05 p.\u00a0m. - ', ANDROID],
    ['2024/3/14 晚上10:05 - ', ANDROID],
    ['2024. 3. 14. 오후 10:05 - ', ANDROID],
    ['١٤\u200f/٣\u200f/٢٠٢٤، ١٠:٠٥ م - ', ANDROID],
    ['[14/03/2024, 22:05:00] ', IOS],
    ['\u200e[3/14/24, 10:05:00\u202fPM] ', IOS],
    ['[14.3.2024 klo 22.05.00] ', IOS],
  ])('%s', async (stamp, messages) => {
    const data = await read(messages.map((message) => stamp + message).join('\r\n'));
    expect(
      range(data.count).map((post) => [data.lines[post], cellOf(data.author, post), cellOf(data.text, post)]),
    ).toEqual([
      [3, 'Ann Lee', 'Note: bring\n\n- bread, "fresh"'],
      [7, 'Bo', 'Our view'],
      [messages === IOS ? 8 : 9, 'Bo', 'ok'],
    ]);
    expect(data.author.dictionary.ids).toEqual(['Ann Lee', 'Bo']);
    expect(new Set(data.time)).toEqual(new Set([Date.UTC(2024, 2, 14, 22, 5) / 1000]));
    expect(data.rows).toEqual({ read: 6, kept: 3, merged: 0, rejected: 3 });
  });

  test('a long chat, zipped as the phone shares it', async () => {
    const texts = range(9000).map((at) => `message ${at}\nand its second line`);
    const chat = texts.map((text, at) => `[14/03/2024, 22:05:00] ${['Ann', 'Bo'][at % 2]}: ${text}\n`).join('');
    expect((await read(zipOf({ '_chat.txt': chat, 'a.jpg': new Uint8Array(9) }))).text.dictionary.ids).toEqual(texts);
  });

  test('a chat that is mostly pictures', async () => {
    const chat = range(9).map((at) => `14/03/2024, 22:05 - Ann: ${at % 3 ? '<Media omitted>' : `look at this ${at}`}`);
    expect((await read(chat.join('\n'))).rows).toMatchObject({ kept: 3, rejected: 6 });
  });

  test('a timetable is no chat', async () => {
    const rows = range(9).map(
      (at) => `14/03/2024 0${at}:00 - 0${at + 1}:00;u${at % 3};Part ${at}: a class;${1 + (at % 5)}`,
    );
    expect((await read(rows.join('\n'))).preview.origin).toBeUndefined();
  });
});

describe('a field that first appears late is a column', () => {
  const posts = range(8000).map((id) => ({
    id,
    text: `this is the post with "number": ${id} in the file`,
    meta: { lang: id < 7990 ? null : 'de' },
    ...(id >= 7000 && { label: id % 2 ? 'positive' : 'negative' }),
  }));

  test.each([
    ['JSON Lines', gzipSync(lines(posts))],
    ['an array', pretty(posts)],
    ['a wrapped array', JSON.stringify({ data: posts, count: 8000 })],
    ['records by id', JSON.stringify({ ...posts })],
  ])('%s', async (_, contents) => {
    const { count, label, preview } = await read(contents);
    expect(preview.plan.header).toEqual(['id', 'text', 'label', 'meta.lang']);
    expect([count, cellOf(label, 6999), cellOf(label, 7999)]).toEqual([8000, undefined, 'positive']);
  });

  test('and parts that differ in it are still one table', async () => {
    const parts = {
      'part 1.jsonl': lines(posts),
      'part 2.jsonl': lines(posts.slice(0, 50).map((post) => ({ ...post, id: post.id + 9000 }))),
    };
    expect((await read(zipOf(parts))).count).toBe(8050);
  });
});
