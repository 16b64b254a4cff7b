import { unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST } from '../../src/projects/format.ts';
import { json } from '../support/cli.js';
import { describe, expect, test } from 'vitest';
import { blended, counted, download, drop, listItems, openTab, painted, usePages } from '../support/browser.js';
import { syntheticRows, toText } from '../support/data.js';
import { makePosts } from '../support/make-posts.js';
import { makeRatings } from '../support/make-ratings.js';
import { BROWSER, ROOT, scratchFile, scratchFolder } from '../support/paths.js';

const range = (length) => Array.from({ length }, (_, at) => at);
const table = (name, header, lines) => scratchFile(name, [header, ...lines].join('\n'));
const links = (nodes) =>
  table(
    `links-${nodes}.csv`,
    'source,target',
    range(nodes).flatMap((at) => [1, 2].map((step) => `n${at},n${(at + step) % nodes}`)),
  );
const WAIT = { timeout: 30_000 };
const SIZE = { users: 120, items: 48 };

describe.skipIf(!BROWSER)('what the user chose', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const menu = (page, name) => page.getByRole('combobox', { name, exact: true });
  const saved = (page) => page.getByText('Saved in this browser').waitFor();
  const reload = (page) => saved(page).then(() => page.reload());

  const shown = (page, part) =>
    page.evaluate((name) => document.querySelector('frobenius-app').workspace.result[name], part);

  async function repeatOn(page, file) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByText('Repeat on a newer file…').click(),
    ]);
    await chooser.setFiles(file);
  }

  async function openPosts() {
    const page = await open();
    await drop(page, table('posts.csv', 'id,time,author,label,text', makePosts(600)));
    await counted(page);
    return page;
  }

  test("a network's size, colour and filter outlast a reload, and a missing starting node does not stop a repeat", async () => {
    const page = await open();
    await drop(
      page,
      links(20),
      table(
        'nodes.csv',
        'id,label,team',
        range(12).map((at) => `n${at},Node ${at},${at % 2 ? 'red' : 'blue'}`),
      ),
    );
    await painted(page);
    await page.getByRole('combobox', { name: 'Find a node' }).fill('n19');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: /^Rank others from/ }).click();
    await expect.poll(() => menu(page, 'Size by').inputValue()).toBe('personalized');
    await menu(page, 'Size by').selectOption('degree');
    await menu(page, 'Colour by').selectOption('team');
    await page.getByRole('group', { name: 'Legend' }).getByRole('button', { name: /red/ }).click();
    await button(page, 'Style').click();
    await page.getByLabel('Labels').uncheck();
    await reload(page);
    await page.getByText('6 of 20 nodes').waitFor();
    expect([await menu(page, 'Size by').inputValue(), await menu(page, 'Colour by').inputValue()]).toEqual([
      'degree',
      'team',
    ]);
    await button(page, 'Style').click();
    expect(await page.getByLabel('Labels').isChecked()).toBe(false);

    await openTab(page, 'Advanced');
    await page.getByLabel('Damping').fill('0.7');
    await button(page, 'Compute again').click();
    await expect.poll(() => shown(page, 'network'), WAIT).toMatchObject({ from: ['n19'], settings: { damping: 0.7 } });

    await repeatOn(page, scratchFile('empty.csv', ''));
    await page.getByRole('alert').getByText('empty.csv').waitFor();
    await repeatOn(page, links(14));
    await page.getByText('6 of 14 nodes').waitFor();
    expect(await page.locator('.notice').innerText()).toMatch(/"n19".*Personalized PageRank does not start from it/s);
  });

  test('a filter on posts outlasts a reload, and a correction shows on its topic at once', async () => {
    const page = await openPosts();
    await openTab(page, 'Topics');
    const bar = () => listItems(page, 'Topics').first().getByRole('img').getAttribute('aria-label');
    const before = await bar();
    await button(page, 'Read these posts').click();
    await page.getByRole('tab', { name: 'Posts', selected: true }).waitFor();
    await reload(page);
    await button(page, /^Remove the filter: topic is/).waitFor();
    const label = page.getByRole('combobox', { name: /^Label of post/ }).first();
    await label.selectOption((await label.inputValue()) === '0' ? '1' : '0');
    await page.getByRole('button', { name: 'Train again with 1 correction' }).waitFor();
    await openTab(page, 'Topics');
    await expect.poll(bar, WAIT).not.toBe(before);
  });

  test('the mention network is a part of its posts, and a reload there keeps it, the way back and each filter', async () => {
    const page = await openPosts();
    const filters = () => page.getByRole('button', { name: /^Remove the filter/ }).allInnerTexts();
    await page
      .getByRole('complementary', { name: 'Columns' })
      .getByRole('button', { name: /^negative/ })
      .first()
      .click();
    for (let visit = 0; visit < 2; visit++) {
      await button(page, 'Open the mention network').click();
      await painted(page);
      await button(page, 'Back to the posts').click();
    }
    await button(page, 'Open the mention network').click();
    await painted(page);
    await page.getByRole('button', { name: /^Undirected/ }).click();
    await page.getByRole('button', { name: /^Undirected/, pressed: true }).waitFor();
    expect(await filters()).toEqual([]);
    await page.getByRole('group', { name: 'Legend' }).getByRole('button').first().click();
    await reload(page);
    await page.getByRole('button', { name: /^Undirected/, pressed: true }).waitFor();
    await expect.poll(filters, WAIT).toEqual([expect.stringMatching(/^community is/)]);
    await button(page, 'Back to the posts').click();
    await expect.poll(filters, WAIT).toEqual(['sentiment is negative (0)']);
    await page.getByRole('button', { name: 'Projects' }).click();
    await listItems(page, 'Recent projects').first().waitFor();
    expect(await listItems(page, 'Recent projects').allInnerTexts()).toEqual([expect.stringContaining('posts.csv')]);
  });

  test('the file of mentions, read as ratings, is another project and leaves the posts as they are', async () => {
    const page = await openPosts();
    await button(page, 'Open the mention network').click();
    await page.getByRole('heading', { name: /^Mentions in/ }).waitFor();
    await painted(page);
    await openTab(page, 'How the file was read');
    await menu(page, 'The file holds').selectOption('ratings');
    await menu(page, 'User').waitFor();
    await button(page, 'Read it this way').click();
    await blended(page);
    await saved(page);
    await page.getByRole('button', { name: 'Projects' }).click();
    await expect
      .poll(() => listItems(page, 'Recent projects').allInnerTexts(), WAIT)
      .toEqual([expect.stringContaining('Mentions in'), expect.stringContaining('600 posts')]);
  });

  test('the tick for pseudonyms in a project of format 1 is kept until the posts have them', async () => {
    const members = unzipSync(readFileSync(join(ROOT, 'test/saved/format-1/posts.frobenius')));
    const manifest = { ...JSON.parse(Buffer.from(members[MANIFEST])), notes: { pseudonymise: true } };
    const ticked = scratchFile(
      'ticked.frobenius',
      zipSync({ ...members, [MANIFEST]: Buffer.from(JSON.stringify(manifest)) }),
    );
    const again = join(scratchFolder(), 'again.frobenius');
    await json('posts', ticked, '--save', again);
    const page = await open();
    await drop(page, again);
    await page.getByText('· pseudonymised').waitFor();
    await openTab(page, 'Export');
    await page.getByLabel('Pseudonymise authors').uncheck();
    await page.getByText('· pseudonymised').waitFor({ state: 'detached' });
    await reload(page);
    await saved(page);
    expect(await page.evaluate(() => !document.querySelector('frobenius-app').workspace.running)).toBe(true);
    expect((await shown(page, 'posts')).pseudonyms).toBeUndefined();
  });

  test('a comparison from before a side file is marked, and filters on a removed side file are dropped', async () => {
    const page = await open();
    await drop(page, scratchFile('ratings.csv', toText(syntheticRows(SIZE))));
    await blended(page);
    await openTab(page, 'Compare models');
    await button(page, 'Run the comparison').click();
    await page.getByRole('region', { name: 'Leaderboard' }).waitFor();
    const stale = page.getByText('This comparison is from before');
    expect(await stale.count()).toBe(0);
    await drop(
      page,
      table(
        'stock.csv',
        'item,title,stock',
        range(SIZE.items).map((at) => `i${at},Film ${at},${at % 3}`),
      ),
    );
    await page.getByText('described by stock.csv').first().waitFor();
    await blended(page);
    await stale.waitFor();
    expect(String(await download(page, 'Report,'))).toContain('This comparison is from before');

    await openTab(page, 'Recommendations');
    await button(page, 'Filter…').click();
    for (const value of ['1', '2']) {
      await menu(page, 'Condition').selectOption('!=');
      await page.getByLabel('Value', { exact: true }).fill(value);
      await button(page, 'Add filter').click();
      await button(page, `Remove the filter stock != ${value}`).waitFor();
    }
    await openTab(page, 'How the file was read');
    await button(page, 'Remove stock.csv').click();
    await page.getByText(/"stock != 1" is removed.*"stock != 2" is removed/).waitFor();
    await openTab(page, 'Recommendations');
    await expect.poll(() => listItems(page, 'Recommendations').count(), WAIT).toBe(10);
  });

  test('changes in the import editor outlast the search for the best blend', async () => {
    const page = await open();
    await drop(page, table('ratings.csv', 'user,item,rating,time', makeRatings(60_000)));
    await openTab(page, 'How the file was read');
    await menu(page, 'Time').selectOption('');
    expect((await shown(page, 'evaluation')).label).not.toMatch(/^Best blend/);
    await blended(page);
    expect(await menu(page, 'Time').inputValue()).toBe('');
  });

  test("a paper's results are there on coming back to its page", async () => {
    const page = await open({}, undefined, '#classroom/papers/cbmf');
    await button(page, 'Run on a synthetic sample').click();
    const results = page.locator('[aria-label=Results][aria-busy=false] table');
    const before = await results.innerText();
    await page.getByRole('link', { name: 'All papers' }).click();
    await results.waitFor({ state: 'detached' });
    await page.goBack();
    expect(await results.innerText()).toBe(before);
  });
});
