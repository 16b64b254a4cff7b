import { describe, expect, test } from 'vitest';
import { blended, download, drop, faultsOf, listItems, openTab, usePages } from '../support/browser.js';
import { syntheticItems, syntheticRows, toText } from '../support/data.js';
import { BROWSER, scratchFile } from '../support/paths.js';

const [ratings, traits] = [
  scratchFile('ratings.csv', toText(syntheticRows())),
  scratchFile('traits.csv', syntheticItems()),
];
const WAIT = { timeout: 30_000 };

describe.skipIf(!BROWSER)('the model family', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const choose = (page, name, option) => page.getByRole('combobox', { name, exact: true }).selectOption(option);
  const listed = async (page) =>
    (await listItems(page, 'Recommendations').allInnerTexts()).map((text) => /i\d+/.exec(text)[0]);

  async function openBlend() {
    const page = await open();
    await drop(page, ratings, traits);
    await blended(page);
    return page;
  }

  test('a filter holds for the list and its export, and a new item is placed', async () => {
    const page = await openBlend();
    await choose(page, 'List', 'ratings');
    await button(page, 'Filter…').click();
    await choose(page, 'Only items whose', 'pace');
    await page.getByLabel('Value', { exact: true }).fill('low');
    await button(page, 'Add filter').click();
    const isSlow = (id) => new RegExp(`^${id},\\w+,low,`, 'm').test(syntheticItems());
    await expect.poll(async () => (await listed(page)).filter(isSlow).length, WAIT).toBe(10);
    const filtered = await listed(page);
    expect(await faultsOf(page)).toEqual([]);
    await openTab(page, 'Export');
    expect(String(await download(page, 'recommendations.csv')).match(/(?<=^u0,\d+,)i\d+/gm)).toEqual(filtered);

    await openTab(page, 'New item');
    await page.getByLabel('Describe an item').fill('high quality');
    await button(page, 'Place it').click();
    await expect.poll(() => listItems(page, 'Users who would like it').count(), WAIT).toBe(10);
    expect(await listItems(page, 'Items that it resembles').count()).toBe(10);
  });

  test('compares models, sweeps a setting and shows communities', async () => {
    const page = await openBlend();
    await openTab(page, 'Compare models');
    await page.getByRole('checkbox', { name: 'Bayesian factorization' }).uncheck();
    await button(page, 'Run the comparison').click();
    await page.getByText(/has the lowest error.*Friedman test/).waitFor();
    expect(await faultsOf(page)).toEqual([]);

    await page.getByRole('combobox', { name: 'Compare', exact: true }).selectOption('sweep');
    await page.getByLabel('Values to try').fill('1, 4');
    await button(page, 'Run the comparison').click();
    await page.getByText('factors = 4 has the lowest error').waitFor();
    expect(String(await download(page, 'comparison.csv'))).toMatch(/\nmf,factors=1 .*\r\nmf,factors=4 /);

    await openTab(page, 'Communities');
    await button(page, 'Switch to that model').click();
    await page.getByRole('img', { name: /^The rating matrix/ }).waitFor();
    expect(await listItems(page, 'Communities').count()).toBeGreaterThan(1);
    expect(await faultsOf(page)).toEqual([]);
  });
});
