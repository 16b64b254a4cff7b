// The jobs of the three guides in docs, step by step and at a small size.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  blended,
  download,
  drop,
  faultsOf,
  launch,
  listItems,
  openNotes,
  openPage,
  openTab,
  painted,
  usePages,
} from '../support/browser.js';
import { filmArchive, postLines, shopFiles } from '../support/jobs.js';
import { APP, BROWSER, scratchFile } from '../support/paths.js';

const NARROW = { viewport: { width: 360, height: 740 } };
const press = (page, name) => page.getByRole('button', { name }).click();
const textOf = (page) => page.locator('main').innerText();
const table = async (page, name) =>
  Papa.parse(String(await download(page, name)), { header: true, skipEmptyLines: true }).data;

describe.skipIf(!BROWSER)('a first job', () => {
  const open = usePages();

  function shop(month) {
    const { orders, products, soldOut } = shopFiles(6000, month);
    return { files: [scratchFile(`orders-${month}.csv`, orders), scratchFile('products.csv', products)], soldOut };
  }

  async function expectFiveInStock(page, soldOut) {
    await openTab(page, 'Export');
    const rows = await table(page, /^recommendations.csv/);
    expect(rows.length).toBe(5 * new Set(rows.map(({ user }) => user)).size);
    expect(rows.filter(({ item }) => soldOut.includes(item) || !/^\d{5}$/.test(item))).toEqual([]);
  }

  test("a shop's analyst gets five products in stock for each customer, this month and next", async () => {
    const [page, december, january] = [await open(NARROW), shop(12), shop(13)];
    await drop(page, ...december.files);
    await blended(page);
    await openTab(page, 'Accuracy');
    expect(await textOf(page)).toMatch(
      /(better than|times as good as) listing the (recent )?best sellers\..+The last 30 days \(2 Dec 2024 to 31 Dec 2024\)/s,
    );
    await openTab(page, 'Recommendations');
    await page.getByLabel('Length').selectOption('5');
    await press(page, 'Filter…');
    await page.getByLabel('Only products whose').selectOption('Stock');
    await page.getByLabel('Condition').selectOption('is above');
    await page.getByLabel('Value', { exact: true }).fill('0');
    await press(page, 'Add filter');
    await page.getByRole('button', { name: 'Remove the filter Stock > 0' }).waitFor();
    await page.getByRole('heading', { name: /^Top five for customer/ }).waitFor();
    expect(await faultsOf(page)).toEqual([]);

    await expectFiveInStock(page, december.soldOut);
    const together = await table(page, /^together.csv/);
    expect(together.find(({ item }) => item === '00731')).toMatchObject({
      other_item: '00732',
      orders_with_both: expect.stringMatching(/^\d+$/),
    });
    const workbook = Object.values(unzipSync(await download(page, 'Excel, together.xlsx'))).map((part) =>
      strFromU8(part),
    );
    expect(workbook.join()).toContain('>00731</t>');

    await page.getByLabel('Repeat on a newer file…').setInputFiles(january.files[0]);
    await page.getByText('Kept from the earlier run: products.csv').waitFor();
    await blended(page);
    await openTab(page, 'Accuracy');
    await page.getByText('to 31 Jan 2025').filter({ visible: true }).waitFor();
    await drop(page, january.files[1]);
    await page.getByText('Kept from the earlier run').waitFor({ state: 'detached' });
    await blended(page);
    await expectFiveInStock(page, january.soldOut);
    expect(String(await download(page, /^Report/))).toContain('--split month');
  });

  test('a researcher gets topics, a figure, the leaders of each camp, and a table with no names', async () => {
    const lines = await postLines(1500);
    const posts = lines.trim().split('\n').map(JSON.parse);
    const count = (holds) => posts.filter(holds).length;
    const page = await open({ ...NARROW, colorScheme: 'dark' });
    await drop(page, scratchFile('posts.jsonl', lines));
    await openTab(page, 'Topics');
    expect(await listItems(page, 'Topics').first().innerText()).toMatch(/bus|bike|bin/);
    await openNotes(page);
    expect(await textOf(page)).toContain(`${count(({ text }) => text.startsWith('RT @'))} reposts`);
    expect(await textOf(page)).toContain(`or Arabic: ${count(({ lang }) => lang === 'ja')} of 1,500 posts`);

    await openTab(page, 'Export');
    await page.getByRole('checkbox', { name: /^Pseudonymise/ }).check();
    expect(await faultsOf(page)).toEqual([]);
    const rows = await table(page, /^posts.csv/);
    expect(JSON.stringify(rows)).not.toMatch(/_(otter|finch|maple|heron)|@Elmford/i);
    expect(new Set(rows.filter(({ language }) => language === 'ja').map(({ sentiment }) => sentiment))).toEqual(
      new Set(['not scored']),
    );
    const positive = rows.filter(({ sentiment }) => sentiment === 'positive').length;
    expect((await table(page, /^timeline.csv/)).reduce((total, day) => total + Number(day.posts_positive), 0)).toBe(
      positive,
    );
    expect(String(await download(page, 'timeline.svg'))).toContain(`>positive (${positive})<`);
    expect((await download(page, 'timeline.png')).readUInt32BE(16)).toBe(2400);
    const report = String(await download(page, /^Report/));
    expect(report).toMatch(/were reposts.*VADER.*Louvain/s);
    expect(report).not.toMatch(/_otter/);

    await press(page, 'Open the mention network');
    await painted(page);
    await openTab(page, 'Communities');
    expect(await listItems(page, 'Communities').allInnerTexts()).toEqual(
      Array(6).fill(expect.stringMatching(/Led by user_\d+/)),
    );
    expect(await faultsOf(page)).toEqual([]);
    await openTab(page, 'Export');
    expect(String(await download(page, 'network.svg'))).toMatch(/>user_\d+</);
  });

  test('a student rates ten films, compares three models and hands in a report, from the single file', async () => {
    const browser = await launch();
    onTestFinished(() => browser.close());
    const { page, errors } = await openPage(browser, pathToFileURL(join(APP, 'frobenius.html')).href, NARROW);
    await drop(page, scratchFile('films.zip', await filmArchive()));
    await openTab(page, 'Rate a few yourself');
    // The first model is enough. The search for a better one may have ended already.
    await page.getByRole('button', { name: 'Cancel' }).evaluateAll(([button]) => button?.click());
    for (let film = 0; film < 10; film++)
      await listItems(page, 'Items to rate')
        .nth(film)
        .locator('label')
        .nth(film % 5)
        .click();
    await page.getByRole('heading', { name: 'Your top ten' }).waitFor();

    await openTab(page, 'Compare models');
    await page.locator('.ticks input').first().waitFor();
    for (const box of await page.locator('.ticks input').all())
      await box.setChecked(['baseline', 'mf', 'nmf'].includes(await box.getAttribute('value')));
    await press(page, 'Run the comparison');
    expect(await table(page, /^CSV, comparison.csv/)).toHaveLength(3);
    expect(await faultsOf(page)).toEqual([]);

    const report = String(await download(page, /^Report/));
    expect(report).toMatch(/Your own list.*Your top ten.*Models compared/s);
    expect(report.match(/[1-5] of 5\b/g)).toHaveLength(10);
    await press(page, 'Projects');
    await page.getByRole('button', { name: 'Forget everything' }).waitFor();
    expect([...(await faultsOf(page)), ...errors]).toEqual([]);
  });
});
