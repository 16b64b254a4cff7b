import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { inspect } from '../../src/io/inspection.ts';
import { openQuestion } from '../../src/io/questions.ts';
import { previewFile, readFile } from '../../src/io/read.ts';

const random = new Random(1, 'layouts');
const pick = (choices) => choices[random.below(choices.length)];
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const fileOf = (rows, delimiter = ',') => new Blob([rows.map((row) => row.join(delimiter)).join('\n')]);
const planOf = async (rows, options) => (await previewFile(fileOf(rows), options)).plan;
const tableOf = (columns, length = 120) => [
  Object.keys(columns),
  ...times(length, (row) => Object.values(columns).map((cell) => cell(row))),
];

const FILMS = 'Alien Up Heat Jaws Big Rocky Fargo Shrek Cars Coco Dune Elf Her Juno Milk Rango'.split(' ');
const PRODUCTS = ['whole milk', 'tea', 'rye bread', 'jam', 'eggs', 'soft cheese', 'rice', 'soap'];
const prose = () =>
  times(12, () => pick('the quick service was not what we had hoped for at all'.split(' '))).join(' ');
const stars = () => 1 + random.below(5);

describe('a sheet competes with the other readings', () => {
  const LEADS = [
    ['wide', { name: (row) => `P${row}` }],
    ['wide', { '': (row) => `P${row}` }],
    ['wide', { Email: (row) => `p${row}@x.org`, Comments: (row) => (row % 4 ? '' : prose()) }],
    ['posts', { id: (row) => row, author: () => `a${random.below(30)}`, text: prose }],
    ['posts', { text: prose }],
    ['ratings', { user_id: () => random.below(20), movie_id: () => random.below(40), rating: stars }],
    ['network', { from: () => random.below(20), to: () => random.below(20) }],
    ['items', { product_id: (row) => row, title: (row) => `Big thing ${row}` }],
  ];
  test.each(LEADS.flatMap(([expected, lead]) => [4, 8, 16].map((width) => [Object.keys(lead), width, expected, lead])))(
    '%j and %i columns on one scale: %s',
    async (_, width, expected, lead) => {
      const scales = Object.fromEntries(FILMS.slice(0, width).map((film) => [film, stars]));
      const { kind, layout } = await planOf(tableOf({ ...lead, ...scales }));
      expect(layout === 'rows' ? kind : layout).toBe(expected);
    },
  );
});

describe('baskets', () => {
  const baskets = [['tea'], ...times(80, () => [...new Set(times(1 + random.below(5), () => pick(PRODUCTS)))])];
  const expected = { kind: 'ratings', orders: 81, items: 8, rows: { read: baskets.flat().length, rejected: 0 } };
  const padded = baskets.map((basket) => times(5, (at) => basket[at] ?? ''));
  const names = times(5, (at) => `Item ${at + 1}`);

  test.each([
    ['between commas', fileOf(baskets)],
    ['between commas and spaces', fileOf(baskets, ', ')],
    ['under a line that names the separator', fileOf([['sep=,'], ...baskets])],
    ['between semicolons', fileOf(baskets, ';')],
    ['padded by a spreadsheet', fileOf(padded)],
    [
      'as numbers between spaces',
      fileOf(
        baskets.map((basket) => basket.map((name) => PRODUCTS.indexOf(name))),
        ' ',
      ),
    ],
    ['after their sizes', fileOf([['Item(s)', ...names], ...padded.map((row, at) => [baskets[at].length, ...row])])],
  ])('open with no option: %s', async (_, file) => {
    expect(inspect(await readFile(file))).toMatchObject({ ...expected, anonymous: true });
  });

  test('may follow their customer', async () => {
    const file = fileOf([['customer', ...names], ...padded.map((row, at) => [`C${at % 9}`, ...row])]);
    expect(inspect(await readFile(file))).toMatchObject({ ...expected, users: 9 });
  });

  test('are read when asked for, however few', async () => {
    const data = await readFile(fileOf([['rye bread', 'jam'], ['tea']]), { layout: 'lists' });
    expect(data.items.ids).toEqual(['rye bread', 'jam', 'tea']);
  });
});

describe('order lines', () => {
  const product = (row) => PRODUCTS[(row * 5) % 8];
  const unit = (row) => (1.25 + ((row * 5) % 8)).toFixed(2);
  const quantity = (row) => 1 + (row % 3);
  const order = { order_id: (row) => 100 + (row >> 2), product, quantity };
  const customer = (row) => `C${(row >> 2) % 14}`;

  test.each([
    ['Unit Price', unit],
    ['Einzelpreis', unit],
    ['each', (row) => `$${unit(row)}`],
  ])('have their price in %s, and not in a total', async (name, cell) => {
    const total = (row) => (unit(row) * quantity(row)).toFixed(2);
    expect((await planOf(tableOf({ customer, ...order, 'Total price': total, [name]: cell }))).roles.price).toBe(5);
  });

  test('keep a line with no customer or no price', async () => {
    const rows = tableOf({
      customer: (row) => (row < 8 ? '' : customer(row)),
      ...order,
      price: (row) => (row ? '2.10' : 'ask'),
    });
    const revenue = expect.closeTo(2.1 * (240 - 1), 6);
    expect(inspect(await readFile(fileOf(rows)))).toMatchObject({
      users: 14,
      orders: 30,
      revenue,
      rows: { rejected: 0 },
    });
  });

  test('need no customer column, and a country is none', async () => {
    const { roles } = await planOf(tableOf({ ...order, country: (row) => ['UK', 'FR', 'DE'][(row >> 2) % 3] }));
    expect(roles).toEqual({ order: 0, item: 1, rating: 2 });
  });

  test('keep a customer under an unfamiliar name', async () => {
    expect((await planOf(tableOf({ ...order, asiakas: customer }))).roles).toMatchObject({ user: 3, order: 0 });
  });
});

describe('columns of lists', () => {
  const some = (names) => [...new Set(times(1 + random.below(4), () => pick(names)))].join('; ');
  const papers = tableOf({
    Keywords: () => some(PRODUCTS),
    Title: prose,
    Authors: () => some(FILMS),
    Year: (row) => 2000 + (row % 9),
  });

  test('are offered, people first', async () => {
    const { plan, notes } = await previewFile(fileOf(papers), { as: 'network' });
    expect(plan.listColumns).toEqual(['Keywords', 'Authors']);
    expect(openQuestion(notes).answers.map(({ read }) => read)).toEqual([
      { linksFrom: 'Authors' },
      { linksFrom: 'Keywords' },
    ]);
  });

  test('give links when named', async () => {
    expect(await planOf(papers, { linksFrom: 'keywords' })).toMatchObject({
      kind: 'network',
      roles: { source: 0, time: 3 },
    });
    await expect(planOf(papers, { linksFrom: 'Writers' })).rejects.toThrow(
      'Lists of names are in "Authors", "Keywords".',
    );
  });
});

describe('the row under the header', () => {
  const rows = times(40, (row) => [`u${row % 7}`, FILMS[row % 16], stars(), 1.7e9 + row]);
  const countsOf = async (header, second) =>
    (await readFile(fileOf([header.split(','), second.split(','), ...rows]))).rows;

  test.each([
    ['user,item,rating,time', ',,stars,s'],
    ['user,item,rating,time', 'id,name,(1-5),(Unix)'],
    ['user,item,rating,time', ',,-,-'],
    ['who,what,how,at', '(id),(name),(1-5),(s)'],
  ])('is no row if it has units: %s over %s', async (header, units) => {
    expect(await countsOf(header, units)).toMatchObject({ read: 40, rejected: 0 });
  });

  test('is rejected if it has a slip', async () => {
    expect(await countsOf('user,item,rating,time', 'zed,Brazil,good,')).toMatchObject({ read: 41, rejected: 1 });
  });
});

test('an id typed in full-width digits is the same id', async () => {
  const { users, items } = await readFile(new Blob(['user,item,rating\n12,Ａ7,4\n１２,第１話,5\n3,A7,1']));
  expect([users.ids, items.ids]).toEqual([
    ['12', '3'],
    ['A7', '第１話'],
  ]);
});
