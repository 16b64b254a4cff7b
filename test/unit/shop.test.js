import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Random } from '../../src/core/random.ts';
import { scorer as storedScorer } from '../../src/projects/schemas/scorers.ts';
import { chooseModel } from '../../src/recommend/choice.ts';
import { evaluate } from '../../src/recommend/evaluation/evaluate.ts';
import { Experiment } from '../../src/recommend/evaluation/experiment.ts';
import { fitLogistic, sigmoid } from '../../src/recommend/next/logistic.ts';
import { Recommender } from '../../src/recommend/recommender.ts';
import { namesAFee } from '../../src/recommend/shop/left-out.ts';
import { countPairs, pairFigures } from '../../src/recommend/shop/pairs.ts';
import { hasAdapter, openCompute } from '../support/compute.js';
import { read } from '../support/data.js';
import { ROOT } from '../support/paths.js';
import { newSession, runIn } from '../support/session.js';
import { distinct, LINES, ORDERS, revenueOf, sales, toOrders } from '../support/shop.js';

const cpu = await openCompute('cpu');
const session = newSession();
const file = new File([ORDERS], 'orders.csv');
const { evaluation } = await runIn(session, { file });
const shop = session.results.ratings;
const { recommender } = shop;
const ids = (list) => list.map(({ id }) => id);
const exported = async (name, choices) =>
  Papa.parse((await (await session.table(name, 'csv', choices)).text()).trim(), { header: true }).data;
const CUT = '2025-12-02';

describe('lists', () => {
  test.each(['new', 'again', 'any'])('of the kind "%s" beat the strongest simple rule', async (lists) => {
    const { metrics, baselines, verdict } = lists === 'new' ? evaluation : await shop.retest({ lists: { lists } });
    const strongest = Math.max(...baselines.map((rule) => rule.metrics.ndcg10));
    expect(metrics.ndcg10).toBeGreaterThan(strongest);
    expect(verdict.gain.value).toBeCloseTo(metrics.ndcg10 / strongest - 1, 6);
  });

  test('hold what their kind says, best first, and no fee or return', async () => {
    const returners = LINES.filter(({ quantity, customer }) => quantity < 0 && customer).slice(-12);
    for (const { customer, product } of returners) {
      const own = LINES.filter((line) => line.customer === customer);
      const had = distinct(sales(own), 'product');
      const list = (options) => recommender.recommend(customer, { top: 1000, ...options });
      const [fresh, again, any] = [await list(), await list({ lists: 'again' }), await list({ lists: 'any' })];
      expect(ids(fresh).filter((id) => had.has(id))).toEqual([]);
      expect(ids(again).filter((id) => !had.has(id))).toEqual([]);
      expect(ids(any).sort()).toEqual([...ids(fresh), ...ids(again)].sort());
      expect(any.map(({ score }) => score)).toEqual(any.map(({ score }) => score).sort((a, b) => b - a));
      expect(ids(any)).not.toContain('SHIP');
      expect(ids(any).includes(product)).toBe(own.findLast((line) => line.product === product).quantity > 0);
      const all = await list({ lists: 'any', include: ['returned', 'fees', 'stopped'] });
      expect(all).toHaveLength(distinct(LINES, 'product').size);
    }
  });

  test('leave out a product that has stopped selling, and keep one that always sold seldom', async () => {
    const isGone = ({ product, date }) => product === 'P1001' && date > '2025-10';
    const rare = ['2025-01-10', '2025-06-01', '2025-11-01'].map((date) => ({ ...LINES[0], date, product: 'RARE' }));
    const data = await read(toOrders([...LINES.filter((line) => !isGone(line)), ...rare]));
    const model = await Recommender.train(cpu, data, chooseModel({ model: 'recent' }), {});
    const listed = ids(await model.recommendFor([], { top: 1000 }));
    expect([listed.includes('P1001'), listed.includes('RARE')]).toEqual([false, true]);
  });

  test('are scored as they are filtered', async () => {
    const { metrics } = await shop.retest({ lists: { where: ['category=Garden'] } });
    expect(metrics.ndcg10).toBeLessThan(evaluation.metrics.ndcg10 / 2);
  });

  test('owe nothing to the hidden month, and a test file of that month gives the same score', async () => {
    const [early, late] = [true, false].map((wanted) => LINES.filter(({ date }) => date < CUT === wanted));
    const experiment = new Experiment(await read(toOrders(early)), 1, { test: await read(toOrders(late)) });
    const apart = (await evaluate(cpu, experiment, chooseModel({}), {})).evaluation;
    expect(apart.split.testUsers).toBe(evaluation.split.testUsers);
    expect(apart.metrics.ndcg10).toBeCloseTo(evaluation.metrics.ndcg10, 4);
  });

  test('give chances that add up to about what is bought', async () => {
    const [early, late] = [true, false].map((wanted) => LINES.filter(({ date }) => date < '2025-09-01' === wanted));
    const next = sales(late).filter(({ date }) => date < '2025-10-01');
    const model = await Recommender.train(cpu, await read(toOrders(early)), chooseModel({}), {});
    const totals = { expected: 0, bought: 0 };
    for (const customer of distinct(next, 'customer').intersection(distinct(early, 'customer'))) {
      for (const { id, score } of await model.recommend(customer, { lists: 'any' })) {
        totals.expected += score;
        totals.bought += next.some((line) => line.customer === customer && line.product === id);
      }
    }
    expect(Math.abs(totals.expected / totals.bought - 1)).toBeLessThan(0.2);
  });

  test('agree with "who should get this?"', async () => {
    for (const lists of ['new', 'again']) {
      const [{ id, score }] = await recommender.prospects('P1002', { lists });
      const own = await recommender.recommend(id, { lists, top: 1000 });
      expect(own.find((item) => item.id === 'P1002').score).toBeCloseTo(score, 5);
    }
  });

  test('come from a model that can be stored, and that needs dates', async () => {
    const { ranker } = recommender.fitted;
    expect(storedScorer.parse(structuredClone(z.encode(storedScorer, ranker)))).toEqual(ranker);
    const random = new Experiment(recommender.data, 1, { split: 'random' });
    await expect(evaluate(cpu, random, chooseModel({ model: 'next' }), {})).rejects.toThrow('follows time');
  });

  test.skipIf(!hasAdapter)('are the same on WebGPU', async () => {
    const gpu = await openCompute('gpu');
    const experiment = new Experiment(await read(ORDERS), 1, { split: 'month' });
    const { metrics, backend } = (await evaluate(gpu, experiment, chooseModel({}), {})).evaluation;
    await gpu.close();
    expect([backend, metrics.ndcg10]).toEqual(['gpu', expect.closeTo(evaluation.metrics.ndcg10, 2)]);
  });

  test('can be made from any few lines', async () => {
    const random = new Random(3, 'few lines');
    for (const count of [12, 30, 90, 400]) {
      const first = random.below(LINES.length - count);
      const own = newSession();
      const columns = { order: 1, time: 2, user: 3, item: 5, rating: 8, price: 9 };
      const some = new File([toOrders(LINES.slice(first, first + count))], 'few.csv');
      await runIn(own, { file: some, read: { as: 'ratings', columns } });
      const { recommendations } = await own.results.ratings.forUser(undefined, 0, { lists: { lists: 'any' } });
      expect(recommendations.length).toBeGreaterThan(0);
      expect(recommendations.every(({ score }) => Number.isFinite(score))).toBe(true);
    }
  });
});

test.each([
  ['POSTAGE', true],
  ['Next Day Carriage', true],
  ['Bank Charges', true],
  ['Shipping & handling', true],
  ['Versandkosten', true],
  ['Frais de port', true],
  ['French carriage lantern', false],
  ['Toffee', false],
  ['Gift wrap', false],
  ['Shipping box', false],
  ['Manual coffee grinder', false],
])('"%s" is a fee: %s', (name, isFee) => expect(namesAFee(name)).toBe(isFee));

describe('sales', () => {
  test('count guests and returns in revenue, and no credit note as an order', async () => {
    expect(await shop.totals(1)).toMatchObject({
      count: LINES.length,
      revenue: revenueOf(LINES),
      orders: distinct(sales(LINES), 'order').size,
      users: distinct(LINES, 'customer').size,
    });
    const months = await exported('revenue', { selection: { unit: 'month' } });
    const byMonth = Map.groupBy(LINES, ({ date }) => date.slice(0, 7));
    expect(months.map(({ month, revenue }) => [month, +revenue])).toEqual(
      [...byMonth].map(([month, lines]) => [month, revenueOf(lines)]),
    );
  });

  test('compare by a column under a selection', async () => {
    const { groups } = await shop.totalsBy({ by: 'country', conditions: ['category=Tea', 'date>=2025-07'] });
    const wanted = LINES.filter(({ category, date }) => category === 'Tea' && date >= '2025-07');
    const expected = [...Map.groupBy(wanted, ({ country }) => country)].map(([value, lines]) => [
      value,
      lines.length,
      revenueOf(lines),
    ]);
    expect(groups.map(({ value, count, revenue }) => [value, count, revenue]).sort()).toEqual(expected.sort());
  });

  test('put every customer in one segment, with their own orders and spend', async () => {
    const rows = await exported('segments');
    const byCustomer = Map.groupBy(LINES, ({ customer }) => customer);
    expect(rows.map(({ user, orders, spend }) => [user, +orders, +spend])).toEqual(
      [...distinct(LINES, 'customer')].map((id) => {
        const own = byCustomer.get(id);
        return [id, distinct(sales(own), 'order').size, revenueOf(own)];
      }),
    );
    const usual = Object.fromEntries((await shop.segments()).map((own) => [own.name, own]));
    expect(usual['Best customers'].spend).toBeGreaterThan(3 * usual.Lapsed.spend);
    expect(usual['Slipping away'].daysSince).toBeGreaterThan(3 * usual['Best customers'].daysSince);
    expect(usual.New.orders).toBe(1);
  });
});

test('a selection picks the customers of a campaign, and a condition on products its lists', async () => {
  const choices = { lists: { lists: 'any', top: 2 }, selection: { conditions: ['country=France', 'category=Tea'] } };
  const rows = await exported('campaign', choices);
  const french = LINES.filter(({ country }) => country === 'France');
  expect(rows.map(({ user }) => user).sort()).toEqual([...distinct(french, 'customer')].sort());
  for (const { product_2: product, title_2: name, price_2: price, reason_2: reason } of rows) {
    expect(LINES.find((line) => line.product === product)).toMatchObject({ name, category: 'Tea', price });
    expect(reason).toMatch(/^(Bought|Goes with|Selling)/);
  }
});

test('computing again gives what a file of those lines gives', async () => {
  const narrowed = await runIn(newSession(), { file, filter: { conditions: ['country=Germany'] } });
  const part = new File([toOrders(LINES.filter(({ country }) => country === 'Germany'))], 'part.csv');
  const alone = await runIn(newSession(), { file: part });
  expect(narrowed.inspection.revenue).toBe(alone.inspection.revenue);
  expect(narrowed.evaluation.metrics).toEqual(alone.evaluation.metrics);
});

test('pairs are those of a plain count, each once, for any baskets', async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = new Random(seed, 'baskets');
    const items = 2 + random.below(12);
    const all = Array.from({ length: items }, (_, item) => item);
    const baskets = Array.from({ length: 60 }, () => all.filter((item) => random.uniform() < 1 / (2 + item / 3)));
    const user = Uint32Array.from(baskets.flatMap((basket, at) => basket.map(() => at)));
    const pairs = await countPairs({ users: 60, items, user, item: Uint32Array.from(baskets.flat()) }, undefined, {});
    const having = (...wanted) => baskets.filter((basket) => wanted.every((item) => basket.includes(item))).length;
    const common = all.flatMap((a) => all.filter((b) => b > a && having(a, b) >= 5));
    expect(pairs.both).toHaveLength(common.length);
    pairs.first.forEach((a, pair) => {
      const b = pairs.second[pair];
      expect(pairFigures(pairs, pair)).toMatchObject({
        both: having(a, b),
        confidence: having(a, b) / having(a),
        lift: expect.closeTo((having(a, b) * baskets.filter(({ length }) => length).length) / having(a) / having(b), 9),
      });
    });
  }
});

test("the manual's lines recommend for a basket, from a file that names no customer", async () => {
  const text = await (await session.file('basket-model.json')).text();
  expect([...distinct(LINES, 'customer')].filter((id) => text.includes(id))).toEqual([]);
  const [, code] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/shops.md'), 'utf8'));
  const { recommend } = await import(`data:text/javascript,${encodeURIComponent(`export ${code}`)}`);
  const grinder = LINES.find(({ name }) => name === 'Hand grinder').product;
  const list = recommend(JSON.parse(text), [grinder, 'unknown']);
  expect([list.length, list[0].title]).toEqual([5, 'Grinder brush']);
  expect(ids(list)).not.toContain('SHIP');
});

test('logistic regression finds the weights behind its examples, and keeps its prior without any', () => {
  const random = new Random(1, 'logistic');
  const rows = Array.from({ length: 20_000 }, () => [1, random.normal()]);
  const outcomes = Float32Array.from(rows, ([, x]) => +(random.uniform() < sigmoid(2 * x - 1)));
  const examples = { features: Float32Array.from(rows.flat()), outcomes, weights: outcomes.map(() => 1) };
  expect(fitLogistic(examples, [4, -3], [1, 1])).toEqual([expect.closeTo(-1, 1), expect.closeTo(2, 1)]);
  const none = new Float32Array();
  expect(fitLogistic({ features: none, outcomes: none, weights: none }, [4, -3], [1, 1])).toEqual([4, -3]);
});
