import { expect, test } from 'vitest';
import { chooseModel } from '../../src/recommend/choice.ts';
import { mapItems } from '../../src/recommend/lists/item-map.ts';
import { overview } from '../../src/recommend/overview.ts';
import { Recommender } from '../../src/recommend/recommender.ts';
import { sampleFiles } from '../../src/recommend/sample.ts';
import { MODEL_TABLES } from '../../src/recommend/tables.ts';
import { openCompute } from '../support/compute.js';
import { read, syntheticRows, toText, triples } from '../support/data.js';
import { readDescribed } from '../support/models.js';

const [data, cpu] = [await readDescribed(...sampleFiles()), await openCompute('cpu')];
const train = (options, input = data) => Recommender.train(cpu, input, chooseModel(options), {});
const [recommender, blend] = [await train({ model: 'mf' }), await train({ settings: { effort: 0.3 } })];
const { catalogue } = recommender;

/** The sample has 36 films of each genre, in order. */
const genre = ({ id }) => Math.floor((id - 1) / 36);
const popularOf = (wanted) => catalogue.searchItems('', 1000).filter((item) => genre(item) === wanted);
const table = async (name, from = recommender) => [...(await MODEL_TABLES[name].build(from, {}, {}, {})).rows];
const both = [
  ['mf', recommender],
  ['auto', blend],
];

test.each(both)('%s: similar items are of the same genre, and never the item itself', async (_, model) => {
  const [item] = popularOf(2);
  const similar = await model.similar(item.id, { top: 5 });
  expect(similar.map(genre)).toEqual([2, 2, 2, 2, 2]);
  expect(similar.map(({ id }) => id)).not.toContain(item.id);
});

test.each(both)("%s: a visitor's list follows their ratings, with what they liked as the reason", async (_, model) => {
  const [liked, disliked] = [popularOf(3).slice(0, 3), popularOf(1).slice(0, 3)];
  const list = await model.recommendFor([...liked.map(({ id }) => [id, 5]), ...disliked.map(({ id }) => [id, 1])]);
  const count = (items, wanted) => items.filter((item) => genre(item) === wanted).length;
  expect(count(list, 3)).toBeGreaterThanOrEqual(count(await model.recommendFor([]), 3) + 3);
  expect(count(list, 1)).toBe(0);
  expect(liked.map(({ id }) => id)).toContain(list.find((item) => genre(item) === 3).because.id);
  expect(list.filter(({ id }) => liked.some((item) => item.id === id))).toEqual([]);
});

test("a visitor with a user's ratings gets nearly that user's scores", async () => {
  const ratings = triples(data).flatMap(([user, item, value]) => (user === '5' ? [[item, value]] : []));
  for (const { id, score } of await recommender.recommendFor(ratings)) {
    expect(Math.abs(score - (await recommender.predict('5', id)).rating)).toBeLessThan(0.2);
  }
});

test('unknown ids and ratings off the scale are refused', async () => {
  await expect(recommender.recommend('05')).rejects.toThrow('There is no user "05"');
  await expect(recommender.recommendFor([['1', 11]])).rejects.toThrow('from 1 to 5');
});

test('search ignores case and word order, and puts an exact id first', () => {
  expect(catalogue.searchItems('PARIS kisses').map(({ title }) => title)).toEqual(['Kisses in Paris']);
  expect(catalogue.searchUsers('90')[0].id).toBe('90');
});

test.each(both)('%s: the exported lists are those shown', async (_, model) => {
  const rows = await table('recommendations', model);
  const shown = (await model.recommend('7')).map(({ id, title, score, rating, interval = [] }, place) => [
    '7',
    place + 1,
    id,
    title,
    ...[score, rating, ...interval].map((figure) => expect.closeTo(figure, 4)),
  ]);
  expect(rows).toHaveLength(10 * data.users.size);
  expect(rows.filter(([user]) => user === '7')).toEqual(shown);
});

test('auto lists by likely picks, or by predicted rating', async () => {
  const [picks, best] = [await blend.recommend('7'), await blend.recommend('7', { order: 'ratings' })];
  expect(best.map(({ score }) => score)).toEqual(best.map(({ rating }) => rating));
  expect(picks).not.toEqual(best);
  expect(picks.filter(({ rating, interval: [low, high] }) => low < rating && rating <= high)).toHaveLength(10);
});

test('a described item resembles its genre, and appeals to those who like that genre', async () => {
  const { understood, resembles, users } = await blend.newItem('A western about outlaws');
  expect(understood.flatMap(({ terms }) => terms).join()).toMatch(/western/i);
  expect(resembles.slice(0, 5).map(genre)).toEqual([3, 3, 3, 3, 3]);
  const given = triples(data).filter(([user, id]) => genre({ id }) === 3 && users.some((fan) => fan.id === user));
  expect(given.reduce((total, row) => total + row[2], 0) / given.length).toBeGreaterThan(4.4);
  await expect(blend.newItem('zzz')).rejects.toThrow('Nothing in the description');
});

test("lists keep to a condition on the items' columns, and leave out named items", async () => {
  const westerns = await blend.recommend('7', { where: ['genres=western', 'genres!=Crime'], top: 100 });
  const genresOf = ({ id }) => data.described.items[0].columns[0].values[id - 1];
  expect(westerns.length).toBeGreaterThan(20);
  expect(westerns.filter((item) => !/Western/.test(genresOf(item)) || /Crime/.test(genresOf(item)))).toEqual([]);
  const ids = (await blend.recommend('7')).map(({ id }) => id);
  expect((await blend.recommend('7', { exclude: ids.slice(0, 3), top: 7 })).map(({ id }) => id)).toEqual(ids.slice(3));
  await expect(blend.recommend('7', { where: ['colour=red'] })).rejects.toThrow('no column "colour"');
  await expect(blend.recommend('7', { where: ['genres=Opera'] })).rejects.toThrow('has no value "Opera"');
});

test('a condition compares numbers, with decimal commas too, and keeps codes as text', async () => {
  const orders = 'customer,product\n' + ['a,w', 'b,x', 'b,y', 'c,z', 'c,x'].join('\n');
  const shop = await train(
    { model: 'popular' },
    await readDescribed(orders, 'product;price;shelf\nx;9,50;07\ny;10;7\nz;;8'),
  );
  const passing = async (condition) => (await shop.recommend('a', { where: [condition] })).map(({ id }) => id).join();
  expect(await Promise.all(['price<10', 'price>=9,5', 'price!=10', 'shelf=7'].map(passing))).toEqual([
    'x',
    'x,y',
    'x,z',
    'y',
  ]);
});

test('items that go together are counted', async () => {
  const baskets = { a: 'tea milk', b: 'tea milk jam', c: 'tea', d: 'jam', e: 'jam nails' };
  const lines = Object.entries(baskets).flatMap(([user, items]) => items.split(' ').map((item) => `${user},${item}`));
  const shop = await train({ model: 'popular' }, await read(`customer,product\n${lines.join('\n')}`));
  expect(await shop.together('tea')).toMatchObject([
    { id: 'milk', both: 2, share: 2 / 3, lift: expect.closeTo(5 / 3) },
    { id: 'jam', both: 1, share: 1 / 3, lift: expect.closeTo(5 / 9) },
  ]);
});

test('cbmf finds groups that rate apart', async () => {
  const rows = [1, 2, 3].flatMap((seed) =>
    syntheticRows({ users: 60, items: 20, seed }).map(([user, item, value]) => [
      `${seed}${user}`,
      `${seed}${item}`,
      value,
    ]),
  );
  const members = await table('communities', await train({ model: 'cbmf' }, await read(toText(rows))));
  expect(new Set(members.map(([, id, community]) => `${id[0]} ${community}`)).size).toBe(3);
  expect(new Set(members.map(([, , community]) => community)).size).toBe(3);
});

test.each(['nmf', 'fanmf'])('no factor of %s is negative', async (model) => {
  const { users, items } = (await train({ model })).fitted.scorer.factors;
  expect([users, items].map(({ vectors }) => vectors.some((value) => value < 0))).toEqual([false, false]);
  expect(items.vectors.some(Boolean)).toBe(true);
});

test('the exported factors give the predictions', async () => {
  const [[user, userBias, ...p]] = await table('user-factors');
  const [[item, , itemBias, ...q]] = await table('item-factors');
  expect(p.reduce((total, value, at) => total + value * q[at], userBias + itemBias)).toBeCloseTo(
    (await recommender.predict(user, item)).rating,
    4,
  );
});

test('on the map, the nearest item is mostly of the same genre', async () => {
  const points = await mapItems(recommender, {});
  const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const nearest = (point) => points.filter((other) => other !== point).sort((a, b) => gap(a, point) - gap(b, point))[0];
  expect(points.filter((point) => genre(nearest(point)) === genre(point)).length).toBeGreaterThan(
    0.85 * data.items.size,
  );
});

test('the overview counts a small file', async () => {
  const { ratings } = await read('user,item,rating\na,x,5\nb,x,5\nc,x,1\na,y,2\n');
  expect(overview(ratings, false)).toMatchObject({
    density: 4 / 6,
    distribution: [
      { from: 1, count: 1 },
      { from: 2, count: 1 },
      { from: 5, count: 2 },
    ],
    tail: [
      { rank: 1, count: 3 },
      { rank: 2, count: 1 },
    ],
    topTenthShare: 0.75,
  });
});
