import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { frobenius, json } from '../support/cli.js';
import { scratchFile, scratchFolder } from '../support/paths.js';
import { distinct, LINES, ORDERS, revenueOf, sales } from '../support/shop.js';

const orders = scratchFile('orders.csv', ORDERS);
const linesOf = (folder, name) => readFileSync(join(folder, name), 'utf8').trim().split('\r\n');

test("writes a shop's files for a selection, and its project answers the same", async () => {
  const [out, project] = [scratchFolder(), join(scratchFolder(), 'shop.frobenius')];
  const french = LINES.filter(({ country }) => country === 'France');
  const [user] = distinct(french, 'customer');
  const flags = ['--lists', 'again', '--select', 'country=France', '--by', 'category', '--backend', 'cpu'];
  const result = await json('recommend', orders, '--user', user, '--out', out, '--save', project, ...flags);
  expect(result.sales).toMatchObject({ revenue: revenueOf(french), orders: distinct(sales(french), 'order').size });
  const tea = french.filter(({ category }) => category === 'Tea');
  expect(result.by.find(({ value }) => value === 'Tea')).toMatchObject({ count: tea.length, revenue: revenueOf(tea) });
  expect(result.items[0].bought.times).toBeGreaterThan(0);
  expect(result.written.map((path) => basename(path))).toEqual(
    expect.arrayContaining(['pairs.csv', 'revenue.csv', 'by.csv', 'basket-model.json']),
  );
  for (const name of ['campaign.csv', 'segments.csv'])
    expect(linesOf(out, name)).toHaveLength(1 + distinct(french, 'customer').size);
  expect((await json('recommend', project, '--user', user)).items).toEqual(result.items);
});

test('tests a shop on its last month, against the strongest rule', async () => {
  const { stdout } = await frobenius(['evaluate', orders, '--lists', 'any', '--by', 'country', '--backend', 'cpu']);
  expect(stdout).toMatch(/^The top ten holds a next purchase .* better than listing each customer's own recent/);
  expect(stdout).toMatch(/\n1 +Germany /);
  const refused = await frobenius(['evaluate', orders, '--lists', 'again', '--split', 'random']);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('split by time')]);
});

test('baskets with no customers give pairs and a list for a basket', async () => {
  const baskets = [...Map.groupBy(sales(LINES), ({ order }) => order).values()];
  const file = scratchFile('baskets.csv', baskets.map((lines) => lines.map(({ name }) => name)).join('\n'));
  const out = scratchFolder();
  const { items } = await json('recommend', file, '--layout', 'lists', '--rate', 'Moka pot=1', '--out', out);
  expect(items[0].id).toBe('Espresso cups');
  const both = baskets.filter((lines) =>
    ['Moka pot', 'Espresso cups'].every((name) => distinct(lines, 'name').has(name)),
  );
  const pair = linesOf(out, 'pairs.csv').filter((line) => line.includes('Moka pot') && line.includes('Espresso cups'));
  expect(pair.map((line) => +line.split(',')[2])).toEqual([both.length]);
  expect(readdirSync(out)).not.toContain('campaign.csv');
});
