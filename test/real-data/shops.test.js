import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { train } from '../../dist/node/index.js';
import { DATA, dataFile } from '../support/paths.js';
import { newSession, runIn } from '../support/session.js';

async function open(name) {
  const session = newSession();
  const findings = await runIn(session, { file: new File([readFileSync(dataFile(name))], name) });
  return { ...findings, shop: session.results.ratings };
}

describe.skipIf(!DATA)('real files', { timeout: 300_000 }, () => {
  test("Online Retail: the next month's purchases are foreseen, and the totals are the file's", async () => {
    const { shop, evaluation } = await open('shop/online-retail.csv.gz');
    const any = await shop.retest({ lists: { lists: 'any' } });
    expect(evaluation.split.period[0]).toBe(Date.UTC(2011, 10, 10) / 1000);
    expect(evaluation.metrics.ndcg10).toBeGreaterThanOrEqual(0.128);
    expect(any.metrics.ndcg10).toBeGreaterThanOrEqual(0.38);
    // Far more would be a leak.
    expect([evaluation.metrics.ndcg10 < 0.2, any.metrics.ndcg10 < 0.45]).toEqual([true, true]);
    // What NumPy gives for the best sellers of all time, and for the recent ones.
    expect(evaluation.baselines.map(({ metrics }) => metrics.ndcg10.toFixed(3))).toEqual(['0.034', '0.074']);
    expect(await shop.totals(1)).toMatchObject({ count: 541_909, revenue: 9_747_747.93, orders: 20_728 });
    const { groups } = await shop.totalsBy({ by: 'Country' });
    expect(groups.find(({ value }) => value === 'Netherlands').revenue).toBe(284_661.54);
  });

  test('Groceries: the commonest pair', async () => {
    const { rows, baskets } = await (await open('shop/groceries.csv')).shop.pairs('both', 1);
    const pair = { item: { id: 'other vegetables' }, other: { id: 'whole milk' }, both: 736 };
    expect([baskets, rows[0]]).toMatchObject([9835, { ...pair, lift: expect.closeTo(1.5136, 4) }]);
  });

  test("MovieLens: a visitor's list follows their taste, and a description is understood", async () => {
    const items = dataFile('ml-latest-small/movies.csv');
    const settings = { effort: 0.3 };
    const model = await train(dataFile('ml-latest-small/ratings.csv.gz'), { items, settings, backend: 'cpu' });
    const rows = readFileSync(items, 'utf8').trim().split(/\r?\n/).slice(1);
    const genresOf = new Map(rows.map((row) => [row.split(',')[0], row.split(',').at(-1).split('|')]));
    const known = (await model.recommendFor([], { top: 3000 })).toSorted((a, b) => b.ratings - a.ratings);
    const genres = [...new Set([...genresOf.values()].flat())].filter((genre) => !genre.startsWith('('));
    let sharing = 0;
    for (const genre of genres) {
      const has = ({ id }) => genresOf.get(id).includes(genre);
      const five = known.filter(has).slice(0, 5);
      sharing += (await model.recommendFor(five.map(({ id }) => [id, 5]))).filter(has).length;
    }
    expect(sharing / genres.length).toBeGreaterThanOrEqual(6);

    const cartoon = await model.newItem('A funny cartoon for kids');
    expect(cartoon.understood).toEqual([{ column: 'genres', terms: ['comedy', 'children', 'animation'] }]);
    const romance = await model.newItem('A romantic film');
    expect(romance.understood).toEqual([{ column: 'genres', terms: ['romance'] }]);
    expect(cartoon.users.filter(({ id }) => romance.users.some((user) => user.id === id)).length).toBeLessThan(5);
    const sequel = await model.newItem('Toy Story 5', { top: 2, exclude: ['1'] });
    expect(sequel.resembles.map(({ title }) => title)).toEqual(['Toy Story 2 (1999)', 'Toy Story 3 (2010)']);
    await model.close();
  });
});
