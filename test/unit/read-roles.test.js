import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { read, triples } from '../support/data.js';

const random = new Random(1, 'roles');
const PAIRS = Array.from({ length: 40 * 25 }, (_, at) => [Math.floor(at / 25), at % 25])
  .filter(() => random.uniform() < 0.5)
  .map(([user, item]) => ({ user, item, rating: 1 + random.below(5), other: random.below(7), order: random.uniform() }))
  .sort((a, b) => a.order - b.order);

/** One letter for each column of a file. */
const CELLS = {
  u: ({ user }) => 100 + user,
  i: ({ item }) => 500 + item,
  I: ({ item }) => `Thing ${item}`,
  r: ({ rating }) => rating,
  n: ({ other }) => 1 + other,
  '#': (_, row) => 5000 + row,
  a: ({ user }) => 20 + user,
  c: ({ item }) => 1 + (item % 4),
  s: () => 'shipped',
};
const file = (header, letters) =>
  [header, ...PAIRS.map((pair, row) => Array.from(letters, (letter) => CELLS[letter](pair, row)).join(','))].join('\n');

describe('each column gets its role', () => {
  test.each([
    ['Kundennummer,Alter,Artikelnummer,Preis,Sterne', 'uaicr'],
    ['id_produit,id_client,note', 'iur'],
    ['评论ID,用户ID,电影ID,评分', '#uir'],
    ['review_id,user_id,title,rating', '#uIr'],
    ['user_id,category_id,product_name,rating', 'ucIr'],
    ['user_id,item_id,helpful_votes,satisfaction', 'uinr'],
    ['user_id,item_id,quantity,review_rating', 'uinr'],
    ['user_id,product_id,product_rating,rating_given', 'uicr'],
    ['id,who,what,rating', '#uir'],
    ['Name,Movie,Rating', 'uIr'],
    ['Name,Title,Rating', 'uIr'],
    ['', '#uir'],
    ['', 'rui'],
    ['order_id,customer_id,product_id,status,price', '#uisc'],
    ['order_id,email,product,price', '#uIc'],
    ['customer_id,product_id,customer_years', 'uia'],
    ['user_id,product_id,order_dow,order_hour', 'uinn'],
  ])('%j as %s', async (header, letters) => {
    const { kind, preview, rows } = await read(file(header, letters));
    const { user, item, rating = -1 } = preview.plan.roles;
    expect([kind, user, item, rating]).toEqual([
      'ratings',
      letters.indexOf('u'),
      letters.search(/i/i),
      letters.indexOf('r'),
    ]);
    expect(rows.kept).toBe(PAIRS.length);
  });

  test.each(['Quantity', 'units', 'quantity_ordered', 'cantidad'])('%s is a count', async (name) => {
    expect((await read(file(`Order ID,Customer,Product Name,${name}`, '#uIn'))).implicit).toBe(true);
  });

  test('a rating under an unfamiliar name raises a question', async () => {
    const { preview } = await read(file('user,item,verdict', 'uir'));
    expect(preview.notes).toEqual([
      { text: '"verdict" is read as the rating. Is that right?', option: 'columns', unsure: true },
    ]);
  });

  test("a person's name is not taken for the item's title", async () => {
    expect((await read(file('user_id,name,item_id,rating', 'uair'))).preview.plan.roles.title).toBeUndefined();
  });
});

describe('a wide sheet keeps only its ratings', () => {
  const FILMS = ['Alien', 'Up', 'Total Recall', 'Heat', 'Stars'];
  const people = Array.from({ length: 12 }, (_, person) => ({
    name: `P${person}`,
    ratings: FILMS.map(() => 1 + random.below(5)),
  }));
  const total = ({ ratings }) => ratings.reduce((a, b) => a + b);

  test.each([
    [
      'a total column and row',
      'Name,*,Total',
      (person) => `${person.name},*,${total(person)}`,
      'Total,30,31,32,33,34,160',
    ],
    ['averages', 'Name,*,Average', (person) => `${person.name},*,${total(person) / 5}`, 'Average,3.1,2.9,3,3,3,3'],
    ['an age', 'Name,Age,*', (person) => `${person.name},${20 + total(person)},*`, ''],
    [
      "a form's time and remarks",
      'Timestamp,Email Address,*,Comments',
      ({ name }) => `2024-01-17 10:01:00,${name},*,fine`,
      '',
    ],
  ])('with %s', async (_, header, toLine, foot) => {
    const data = await read(
      [header.replace('*', FILMS), ...people.map((person) => toLine(person).replace('*', person.ratings)), foot].join(
        '\n',
      ),
    );
    expect(triples(data)).toEqual(
      people.flatMap(({ name, ratings }) => ratings.map((value, at) => [name, FILMS[at], value])),
    );
    expect(data.implicit).toBe(false);
  });
});

test.each([
  [
    ['1 - Poor', '3', '5 (best)'],
    [1, 3, 5],
  ],
  [
    ['4.0 out of 5 stars', '2/5', '★★★☆☆'],
    [4, 2, 3],
  ],
  [
    ['80%', '5 %', '100%'],
    [80, 5, 100],
  ],
  [
    ['TRUE', 'no', 'Up'],
    [1, 0, 1],
  ],
  [
    ['Strongly disagree', 'Neutral', 'Agree'],
    [1, 3, 4],
  ],
])('ratings in words: %j', async (cells, values) => {
  const data = await read(`respondent,item,answer\n${cells.map((cell, at) => `u${at},x,${cell}`).join('\n')}`);
  expect([...data.ratings.value]).toEqual(values);
});

test('a full row that starts with # is counted, and kept if that column is not used', async () => {
  const hashed = (text) => text.replace(/\n(?=\d+,.*$)/, '\n#');
  expect((await read(hashed(file('user,item,rating', 'uir')))).rows).toMatchObject({ read: PAIRS.length, rejected: 1 });
  expect((await read(hashed(file('order,user,item,rating', '#uir')))).rows.kept).toBe(PAIRS.length);
});
