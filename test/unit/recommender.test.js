import { expect, test } from 'vitest';
import { joinTitles } from '../../src/io/titles.ts';
import { chooseModel } from '../../src/recommend/choice.ts';
import { mapItems } from '../../src/recommend/item-map.ts';
import { overview } from '../../src/recommend/overview.ts';
import { Recommender } from '../../src/recommend/recommender.ts';
import { sampleFiles } from '../../src/recommend/sample.ts';
import { MODEL_TABLES } from '../../src/recommend/tables.ts';
import { openCompute } from '../support/compute.js';
import { read, triples } from '../support/data.js';

const [ratingsFile, titlesFile] = sampleFiles();
const data = await read(ratingsFile);
joinTitles(data, (await read(titlesFile)).titles);
const recommender = await Recommender.train(await openCompute('cpu'), data, chooseModel({}), {});
const { catalogue } = recommender;

/** The sample has 36 films of each genre, in order. */
const genre = ({ id }) => Math.floor((id - 1) / 36);
const popularOf = (wanted) => catalogue.searchItems('', 1000).filter((item) => genre(item) === wanted);
const table = async (name) => [...(await MODEL_TABLES[name](recommender, 10, {})).rows];

test('similar items are of the same genre, and never the item itself', async () => {
  const [item] = popularOf(2);
  const similar = await recommender.similar(item.id);
  expect(similar.map(genre)).toEqual(Array.from({ length: 10 }, () => 2));
  expect(similar.map(({ id }) => id)).not.toContain(item.id);
});

test("a visitor's list follows their ratings, and gives what they liked as the reason", async () => {
  const [liked, disliked] = [popularOf(3).slice(0, 3), popularOf(1).slice(0, 3)];
  const list = await recommender.recommendFor([
    ...liked.map(({ id }) => [id, 5]),
    ...disliked.map(({ id }) => [id, 1]),
  ]);
  const count = (items, wanted) => items.filter((item) => genre(item) === wanted).length;
  expect(count(list, 3)).toBeGreaterThanOrEqual(count(await recommender.recommendFor([]), 3) + 3);
  expect(count(list, 1)).toBe(0);
  expect(liked.map(({ id }) => id)).toContain(list.find((item) => genre(item) === 3).because.id);
  expect(list.filter(({ id }) => liked.some((item) => item.id === id))).toEqual([]);
});

test("a visitor with a user's ratings gets nearly that user's scores", async () => {
  const ratings = triples(data).flatMap(([user, item, value]) => (user === '5' ? [[item, value]] : []));
  for (const { id, score } of await recommender.recommendFor(ratings)) {
    expect(Math.abs(score - (await recommender.predict('5', id)))).toBeLessThan(0.1);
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

test('the exported lists are those shown', async () => {
  const rows = await table('recommendations');
  const shown = (await recommender.recommend('7')).map(({ id, title, score }, place) => [
    '7',
    place + 1,
    id,
    title,
    score,
  ]);
  expect(rows).toHaveLength(10 * data.users.size);
  expect(rows.filter(([user]) => user === '7')).toEqual(shown);
});

test('the exported factors give the predictions', async () => {
  const [[user, userBias, ...p]] = await table('user-factors');
  const [[item, , itemBias, ...q]] = await table('item-factors');
  expect(p.reduce((total, value, at) => total + value * q[at], userBias + itemBias)).toBeCloseTo(
    await recommender.predict(user, item),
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
