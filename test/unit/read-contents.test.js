import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { columnsOf } from '../../src/io/content/side-tables.ts';
import { inspect } from '../../src/io/inspection.ts';
import { answered, openQuestion } from '../../src/io/questions.ts';
import { allowedItems } from '../../src/recommend/lists/filter.ts';
import { csvOf, zipOf } from '../support/containers.js';
import { read } from '../support/data.js';
import { contentsOf, edgesOf, network, range } from '../support/graphs.js';

const random = new Random(1, 'contents');
const pick = (...choices) => choices[random.below(choices.length)];
const PAIRS = range(240).map((row) => ({
  row,
  user: Math.floor(row / 8),
  item: (5 * Math.floor(row / 8) + 2 * (row % 8)) % 23,
}));
const table = (header, cells) => [header, ...PAIRS.map((pair) => cells(pair).join())].filter(Boolean).join('\n');
const rated = (name, cell) => table(`user,item,${name}`, (pair) => [`u${pair.user}`, `i${pair.item}`, cell(pair)]);
const sentence = ({ row }) => `this is what was said about it on day ${row}`;

async function found(text, options) {
  const { columns, format, ...rest } = inspect(await read(text, options));
  const roles = Object.entries(columns).map(([role, column]) => [role, format.header?.[column - 1] ?? column]);
  return { ...rest, roles: Object.fromEntries(roles), question: openQuestion(rest.notes) };
}

describe('contents decide the roles', () => {
  test.each([
    ['stars that are the same for all who buy a thing', 'stars', ({ item }) => 3 + (item % 5) / 2],
    ['a review that few buyers leave', 'rating', ({ row }) => (row % 4 ? '' : pick(1, 3, 5))],
    ['money', 'value', () => (5 + 90 * random.uniform()).toFixed(2)],
    ['money with its sign', 'paid', () => `€${pick(1, 2, 3, 4, 5)}`],
    ['a count of returns', 'units_returned', () => pick(0, 0, 1)],
  ])('order lines are purchases beside %s', async (_, name, cell) => {
    const text = table(`invoice,client,sku,${name}`, (pair) => [pair.row >> 2, pair.user, `S${pair.item}`, cell(pair)]);
    const { roles, implicit, rows, question } = await found(text);
    expect([roles, implicit, rows.kept, question]).toEqual([
      { order: 'invoice', user: 'client', item: 'sku' },
      true,
      240,
      undefined,
    ]);
  });

  test('an order and a title are known under names that do not say so', async () => {
    const text = table('Ref,Email,Paid at,Line name,Line sku', ({ row, user, item }) => [
      `#${row >> 2}`,
      `${user}@x.org`,
      `2024-03-01 10:${String(row >> 2).padStart(2, '0')}`,
      `Tea ${item}`,
      `0${item}`,
    ]);
    expect((await found(text)).roles).toEqual({
      order: 'Ref',
      user: 'Email',
      time: 'Paid at',
      title: 'Line name',
      item: 'Line sku',
    });
  });

  test('flags beside a rating describe the item, and make no wide sheet', async () => {
    const flags = range(14);
    const text = table(`user,film,rating,${flags.map((flag) => `Genre ${flag}`)}`, ({ user, item }) => [
      user,
      `F${item}`,
      pick(1, 2, 3, 4, 5),
      ...flags.map((flag) => +((item + flag) % 3 === 0)),
    ]);
    const data = await read(text);
    expect([data.rows.kept, data.described.items[0].columns.length]).toEqual([240, 14]);
  });

  test('a text has words, and a date and a time of day are one time', async () => {
    const text = table('user,product,comments,headline,day,hour', (pair) => [
      `u${pair.user}`,
      pick('', '', '', 'x'),
      pair.item,
      sentence(pair),
      '2024-03-05',
      `${1 + (pair.row % 11)}:30 PM`,
    ]);
    expect(await found(text)).toMatchObject({
      kind: 'posts',
      roles: { author: 'user', text: 'headline', time: 'day', clock: 'hour' },
      period: { from: '2024-03-05T13:30:00.000Z', to: '2024-03-05T23:30:00.000Z' },
    });
  });

  test('bare picks from a large catalogue are no network', async () => {
    expect(await found(table('', ({ user, row }) => [user, 5000 + 37 * row]))).toMatchObject({ kind: 'ratings' });
  });

  test('mail is posts, though it has two ends', async () => {
    const text = table('from,to,body', (pair) => [`p${pair.user}`, `p${pair.item}`, sentence(pair)]);
    expect(await found(text)).toMatchObject({ kind: 'posts', roles: { author: 'from', text: 'body' } });
  });

  test('ids that a spreadsheet has rounded identify nothing', async () => {
    expect(
      await found(table('id,author,text', ({ user }) => ['7.1E+17', `a${user}`, 'RT the same again'])),
    ).toMatchObject({ posts: 240 });
  });

  test('two versions of a table are not its parts', async () => {
    const text = rated('quantity', () => 1);
    expect((await read(zipOf({ 'sales v1.csv': text, 'sales v2.csv': text }))).rows.read).toBe(240);
  });
});

describe('a rating is read on the scale of its column', () => {
  test.each([
    [
      ['No', 'Maybe', 'Yes', 'Neutral'],
      [0, 0.5, 1, 0.5],
    ],
    [
      ['Very dissatisfied', 'Neutral', 'Satisfied'],
      [1, 3, 4],
    ],
    [
      ['Somewhat disagree', 'Somewhat agree', 'Strongly agree'],
      [2, 4, 5],
    ],
    [
      ['Disagree', 'Slightly disagree', 'Slightly agree', 'Agree'],
      [2, 3, 5, 6],
    ],
    [
      ['Poor', 'Good', 'Very good', 'Excellent'],
      [1, 3, 4, 5],
    ],
    [
      ['★★½', '½', '★★★★☆'],
      [2.5, 0.5, 4],
    ],
    [
      ['5/5', '5/10', '3 out of 4', '7.5/10'],
      [10, 5, 7.5, 7.5],
    ],
  ])('%j', async (cells, values) => {
    const data = await read(`user,item,rating\n${cells.map((cell, at) => `u${at},x,${cell}`).join('\n')}`);
    expect([...data.ratings.value]).toEqual(values);
  });

  test('hours have no slips, and none of them is too few', async () => {
    const text = rated('hours', ({ row }) => [0, 31.5][row] ?? (0.1 + 4 * random.uniform()).toFixed(1));
    expect(await found(text)).toMatchObject({ implicit: true, max: 31.5, rows: { rejected: 0 } });
  });
});

describe('where two readings fit equally, there is a question', () => {
  const answers = ({ row }) => (row % 4 === 0 ? 0 : pick(1, 5, 6, 7, 8, 8, 9, 9, 10, 10, 10));

  test.each([
    [
      'two ratings',
      rated('food_rating,service_rating', () => [pick(1, 2, 3, 4, 5), pick(1, 2, 3, 4, 5)]),
      /rating: "food_rating" \(\d, \d, \d\) or "service_rating"/,
    ],
    [
      'a column that may be the rating',
      rated('verdict,channel', () => [pick(1, 2, 3, 4, 5), pick('web', 'app')]),
      /Is "verdict" \(.*\) the rating\?/,
    ],
    ['zeros on a scale to 10', rated('rating', answers), /Is 0 the lowest rating/],
    [
      'dates',
      rated('rating,date', () => [pick(1, 2, 3), pick('01/02/2024', '02/01/2024')]),
      /day first or month first/,
    ],
  ])('%s, and either answer settles it', async (_, text, asked) => {
    const { question } = await found(text);
    expect(question.text).toMatch(asked);
    const outcomes = await Promise.all(question.answers.map((answer) => found(text, answered({}, answer))));
    expect(outcomes.map((outcome) => outcome.question)).toEqual([undefined, undefined]);
    const [one, other] = await Promise.all(
      question.answers.map(async (answer) => (await read(text, answer.read)).ratings),
    );
    expect(one).not.toEqual(other);
  });

  test('but not if a name settles it, or two columns name the same things', async () => {
    expect(await found(rated('nps', answers))).toMatchObject({ question: undefined, rows: { rejected: 0 } });
    const text = table('user,book,isbn,rating', ({ user, item }) => [user, `Book ${item}`, `0-${item}`, pick(1, 2, 3)]);
    expect((await found(text)).question).toBeUndefined();
  });
});

describe('a column with one value for each item or user describes it', () => {
  test('so that prices filter lists with no second file', async () => {
    const price = ({ row, item }) => `"$${row === 200 ? 3 : `1,${100 + item}`}.00"`;
    const data = await read(
      table('customer,product,Price,Land,channel', (pair) => [
        pair.user,
        pair.item,
        price(pair),
        `L${pair.user % 3}`,
        pick('web', 'app'),
      ]),
    );
    expect(columnsOf(data, 'users', ['4'])).toEqual([{ name: 'Land', values: ['L1'] }]);
    expect(columnsOf(data, 'items', data.items.ids)).toEqual([
      { name: 'Price', values: data.items.ids.map((id) => String(1100 + +id)) },
    ]);
    const allowed = allowedItems(data, { where: ['price<1102'] });
    expect(data.items.ids.filter((_, item) => allowed[item]).sort()).toEqual(['0', '1']);
  });

  test('money and thousands in a catalogue are numbers, and no titles', async () => {
    const rows = range(30).map((at) => [`Tea ${at}`, `£${at}.50`, at === 1 ? '"1,200"' : at]);
    const { kind, labels, columns } = await read(csvOf([['Product', 'Price', 'Stock'], ...rows]));
    expect([kind, labels, columns.map(({ values }) => values[1])]).toEqual(['items', [], ['1.5', '1200']]);
  });
});

describe('links', () => {
  const job = (person) => ['nurse', 'doctor', 'patient'][person % 3];
  const LINKS = PAIRS.filter(({ user, item }) => user < item).map(({ user, item }) => [user, item]);
  const lines = (header, cells) =>
    [header, ...LINKS.map((link, row) => cells(...link, row).join())].filter(Boolean).join('\n');

  test('contacts add up between people, whose jobs describe them', async () => {
    const contacts = [...LINKS, ...LINKS].map(([a, b], row) =>
      [20 * (row >> 1), 1000 + a, 1000 + b, job(a), job(b)].join('\t'),
    );
    const data = await read(contacts.join('\n'));
    const { edges, nodes } = contentsOf(data);
    expect([edges.length, new Set(edges.map((edge) => edge[2]))]).toEqual([LINKS.length, new Set([2])]);
    expect([...nodes].filter(([id, traits]) => traits['column 4'] !== job(id - 1000))).toEqual([]);
  });

  test.each([
    ['row numbers', lines('', (a, b, row) => [row, a, b])],
    ['a row of totals', `${lines('from,to', (a, b) => [a, b])}\nTotal,All`],
    ['a header of twins', lines('Person A,Person B', (a, b) => [`P ${a}`, `P ${b}`])],
    ['a subject', lines('author1,author2,subject', (a, b) => [`P${a}`, `P${b}`, pick('Art', 'Law', 'Maths')])],
    ['one pair listed from both ends', `${lines('source,target', (a, b) => [a, b])}\n${LINKS[0].toReversed()}`],
  ])('are the same with %s', async (_, text) => {
    expect(await found(text)).toMatchObject({
      kind: 'network',
      nodes: new Set(LINKS.flat()).size,
      edges: LINKS.length,
      directed: false,
      question: undefined,
    });
  });

  test('a matrix leaves its totals out, and one hub makes a network', async () => {
    expect(await edgesOf(',A,B,C,Sum\nA,0,1,2,3\nB,1,0,0,1\nC,2,0,0,2\nSum,3,1,2,6')).toEqual([
      ['A', 'B', 1],
      ['A', 'C', 2],
    ]);
    expect(
      await found(
        range(12)
          .map((at) => `0 ${at + 1}`)
          .join('\n'),
      ),
    ).toMatchObject({ kind: 'network', nodes: 13 });
  });

  test.each([
    ['1', '-1'],
    ['+', '-'],
    ['positive', 'negative'],
  ])('a sign of %s or %s is the weight', async (friend, enemy) => {
    expect((await edgesOf(`from,to,sign\na,b,${friend}\nb,c,${enemy}\n`)).join(' ')).toBe('a,b,1 b,c,-1');
  });

  test('a distance is not', async () => {
    const { graph, preview } = await network('from,to,total_distance\na,b,100\nb,c,5\n');
    expect([graph.outgoing.weights, preview.notes[0].text]).toEqual([
      undefined,
      expect.stringContaining('is a distance'),
    ]);
  });
});

test('posts with many measures beside them are no sheet of ratings', async () => {
  const rows = Array.from(
    { length: 60 },
    (_, at) => `u${at % 9},the market was lovely again on day ${at} of the fair,${[2, 3, 4, 5, 6].map((n) => at % n)}`,
  );
  const { kind } = await read(`author,text,relevant,grade,likes,shares,replies\n${rows.join('\n')}`);
  expect(kind).toBe('posts');
});
