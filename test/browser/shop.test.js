import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { download, drop, faultsInBothThemes, faultsOf, listItems, openTab, usePages } from '../support/browser.js';
import { BROWSER, scratchFile } from '../support/paths.js';
import { distinct, LINES, ORDERS, revenueOf, sales } from '../support/shop.js';

const WAIT = { timeout: 30_000 };
const counted = (count) => count.toLocaleString('en-US');

describe.skipIf(!BROWSER)('a shop', () => {
  const open = usePages();

  test('is filtered, compared and exported with the counts of its file', async () => {
    const page = await open({ viewport: { width: 1440, height: 900 } });
    await drop(page, scratchFile('orders.csv', ORDERS));
    const shows = (selector, text) => expect.poll(() => page.locator(selector).innerText(), WAIT).toMatch(text);
    const view = '.view:not([hidden])';
    const saved = async (name) => Papa.parse(String(await download(page, name)).trim(), { header: true }).data;

    const { y, height } = await listItems(page, 'Recommendations').nth(4).boundingBox();
    expect(y + height).toBeLessThan(900);
    await shows('.verdict', /^The top ten holds a new purchase .* best sellers\.$/);
    await page.getByRole('button', { name: 'Buy again' }).click();
    await shows('.verdict', "each customer's own recent purchases");
    await shows(view, /to buy again[^]*Bought (once|\d+ times)/);

    const french = LINES.filter(({ country }) => country === 'France');
    await page.getByRole('group', { name: 'country', exact: true }).getByRole('button', { name: 'France' }).click();
    await shows('f-filter-bar', `${counted(french.length)} of ${counted(LINES.length)} order lines`);
    expect(await faultsInBothThemes(page)).toEqual([]);

    await openTab(page, 'Sales');
    const orders = distinct(sales(french), 'order').size;
    await shows(view, new RegExp(`${counted(Math.round(revenueOf(french)))}[^]*Orders\\s+${counted(orders)}`));
    expect(String(await download(page, 'SVG, revenue-over-time.svg'))).toContain('country is France');

    await openTab(page, 'Compare by');
    await page.getByLabel('Column to compare by').selectOption('category');
    const groups = await saved('CSV, by-category.csv');
    const expected = [...Map.groupBy(french, ({ category }) => category)].map(([category, lines]) => [
      category,
      lines.length,
      revenueOf(lines),
    ]);
    expect(groups.map((row) => [row.category, +row['Order lines'], +row.Revenue]).sort()).toEqual(expected.sort());
    expect(groups[0].filter).toContain('country is France');

    await openTab(page, 'Pairs');
    const [pair] = await saved('CSV, pairs.csv');
    const having = (wanted) =>
      distinct(
        sales(french).filter(({ name }) => name === wanted),
        'order',
      );
    expect(+pair.Orders).toBe(having(pair.With).intersection(having(pair['People buy'])).size);

    await openTab(page, 'Customers');
    const segments = await saved('CSV, segment-totals.csv');
    expect(segments.reduce((total, row) => total + +row.Customers, 0)).toBe(distinct(french, 'customer').size);
    await page.getByRole('region', { name: 'Segments' }).getByRole('button', { name: 'Regulars' }).click();
    await shows('f-filter-bar', 'segment is Regulars');
    await page.setViewportSize({ width: 360, height: 800 });
    await expect.poll(() => faultsOf(page), WAIT).toEqual([]);

    await openTab(page, 'Export');
    const campaign = await saved(/^campaign.csv/);
    expect(campaign).toHaveLength(+segments.find(({ Segment }) => Segment === 'Regulars').Customers);
    expect(campaign.filter(({ segment, country }) => segment !== 'Regulars' || country !== 'France')).toEqual([]);

    const report = String(await download(page, /^Report/));
    expect(report).toContain('Compared by category');
    expect(report).toContain('country is France, and segment is Regulars');
  });
});
