import { expect, test } from 'vitest';
import { chooseModel } from '../../src/recommend/choice.ts';
import { ContentEncoder } from '../../src/recommend/content/features.ts';
import { Recommender } from '../../src/recommend/recommender.ts';
import { splitByTime, usualSplit } from '../../src/recommend/evaluation/split-by-time.ts';
import { openCompute } from '../support/compute.js';
import { read } from '../support/data.js';
import { shopFiles } from '../support/jobs.js';

const HEADER = 'order_id,customer,product,quantity,date';
const orders = (...lines) => read([HEADER, ...lines].join('\n'), { columns: { order: 1 } });
const named = ({ users, items }, { user, item, value }) =>
  Array.from(value, (count, row) => `${users.ids[user[row]]} ${items.ids[item[row]]} ${count}`).sort();

test('the last month changes nothing that is learnt, and only its new purchases are tested', async () => {
  const data = await orders(
    '1,ann,pan,1,2024-01-05',
    '1,ann,jug,2,2024-01-05',
    '2,bob,pan,1,2024-02-01',
    '2,bob,cup,1,2024-02-01',
    '3,bob,cup,-1,2024-03-01',
    '4,ann,pan,5,2024-03-02',
    '5,ann,jug,-2,2024-03-10',
    '6,bob,cup,1,2024-03-15',
    '6,bob,jug,1,2024-03-15',
    '7,ann,cup,1,2024-03-20',
    '8,ann,cup,-1,2024-03-31',
  );
  const { train, test: tested } = splitByTime(data, 'month');
  expect(named(data, train)).toEqual(['ann jug 2', 'ann pan 1', 'bob pan 1']);
  // Bob had the cup before, though he sent it back. Ann bought one, whatever she did with it later.
  expect(named(data, tested)).toEqual(['ann cup 1', 'bob jug 1']);
});

test('the usual test is the last month, unless that is nearly all or nothing', async () => {
  const { orders: year } = shopFiles(4000);
  const usual = async (text) => usualSplit(await read(text)).split;
  expect(await usual(year)).toBe('month');
  expect(await usual(`${year}9;13.01.2099;C00001;00731;1;2,50`)).toBe('date');
  expect(await usual(shopFiles(40_000, 1).orders)).toBe('date');
  expect(await usual(year.replace(/\d\d\.\d\d\.2024/g, '13.01.2024'))).toBeUndefined();
});

test('bought together counts orders, not customers', async () => {
  const baskets = ['ann pan lid', 'ann pan lid', 'ann soap', 'bob pan jug', 'bob soap', 'bob soap jug'];
  const lines = baskets.flatMap((basket, order) => {
    const [customer, ...products] = basket.split(' ');
    return products.map((product) => `${order},${customer},${product},1,2024-01-05`);
  });
  const model = await Recommender.train(
    await openCompute('cpu'),
    await orders(...lines),
    chooseModel({ model: 'popular' }),
    {},
  );
  expect(await model.together('pan')).toMatchObject([
    { id: 'lid', both: 2, share: 2 / 3, lift: 2 },
    { id: 'jug', both: 1, share: 1 / 3, lift: 1 },
  ]);
});

test('a column of positions that is called "order" makes no baskets', async () => {
  const lines = Array.from({ length: 200 }, (_, at) => `${Math.floor(at / 5)},${(at * 7) % 31},${1 + (at % 5)}`);
  expect((await read(['user,track,order', ...lines].join('\n'))).lines).toBeUndefined();
});

test("a description's words match categories by their roots, and its year counts once", () => {
  const column = (name, valueOf) => ({ name, values: Array.from({ length: 40 }, (_, at) => valueOf(at)) });
  const columns = [
    column('title', (at) => `Film (${1980 + at})`),
    column('released', (at) => `${1980 + at}-01-01`),
    column('genres', (at) => ['Animation', 'Comedy', 'Action', 'Western'][at % 4]),
  ];
  expect(new ContentEncoder(columns, 40).encode('Animated comedies of 1993, with good acting').understood).toEqual([
    { column: 'year', terms: ['about 1992'] },
    { column: 'genres', terms: ['animation', 'comedy'] },
  ]);
});
