import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { download, drop, faultsOf, launch, listItems, openTab, painted, search, usePages } from '../support/browser.js';
import { BROWSER, DATA, dataFile, scratchFile } from '../support/paths.js';

const WAIT = { timeout: 60_000 };

describe.skipIf(!BROWSER)('the Posts workspace', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name });
  const rows = (page) => page.locator('.posts tbody tr');
  const total = async (page) =>
    Number(/of ([\d,]+)/.exec(await page.locator('f-post-table .row small').innerText())[1].replace(',', ''));

  async function openSample(options) {
    const page = await open(options);
    await button(page, 'Try posts').click();
    await listItems(page, 'Groups').first().waitFor();
    return page;
  }

  test.skipIf(!DATA).each([
    { name: 'on WebGPU', webgpu: true, query: '?backend=gpu', device: /^WebGPU/ },
    { name: 'with no adapter', webgpu: false, query: '', device: /^CPU/ },
  ])('the airline tweets from drop to digest and download, $name', async ({ webgpu, query, device }) => {
    const own = await launch({ webgpu });
    onTestFinished(() => own.close());
    const page = await open({}, own, query);
    await drop(page, dataFile('airline-tweets/Tweets.csv.gz'));
    await page.locator('.agents').getByText('Miner').waitFor();
    await listItems(page, 'Groups').first().waitFor();
    const cards = await listItems(page, 'Groups').allInnerTexts();
    for (const complaint of [/cancel/i, /customer/i, /delay/i, /bag/i, /hold/i]) {
      // A card is named after it, and its digest speaks of it too.
      expect(
        cards.some((card) => complaint.test(card.split('\n')[0]) && complaint.test(card.slice(card.indexOf('@')))),
        complaint.source,
      ).toBe(true);
    }
    await openTab(page, 'Export');
    expect(String(await download(page, 'digest.csv'))).toMatch(/^\ufeffgroup,rank,id,author,time,text\r\n1,1,\d{18},/);
    await page.getByLabel('Pseudonymise authors').check();
    const table = String(await download(page, 'posts.csv'));
    expect(table.match(/\r\n\d+,user_\d+,2015/g)).toHaveLength(14_485);
    expect(table).not.toMatch(/cairdin|@united|@virginamerica/i);
    expect(await page.locator('.device').innerText()).toMatch(device);
  });

  test('every chart, a group and the search filter the table', async () => {
    const page = await openSample();
    let before = 720;
    const bar = page.locator('.timeline button').nth(5);
    for (const control of [listItems(page, 'Top words').first(), page.locator('.chips button').first(), bar]) {
      await control.click();
      await expect.poll(() => total(page), WAIT).toBeLessThan(before);
      before = await total(page);
    }
    await button(page, 'Clear all').click();
    await page.getByLabel('Search the posts').fill('rats');
    await expect
      .poll(() => rows(page).allInnerTexts(), WAIT)
      .toSatisfy((texts) => texts.every((text) => text.includes('rats')));
    await button(page, 'More like this').first().click();
    await expect.poll(() => total(page), WAIT).toBe(31);
  });

  test('a corrected label is learnt from, and outlasts a visit to the mention network', async () => {
    const page = await openSample();
    const trainedOn = async () => Number(/learnt from (\d+)/.exec(await page.locator('#panel-3').textContent())[1]);
    await openTab(page, 'Sentiment');
    const before = await trainedOn();
    await openTab(page, 'Posts');
    const unlabelled = page.locator('.posts select').filter({ hasText: '?' });
    await unlabelled.first().waitFor();
    for (let done = 1; done <= 4; done++) {
      await unlabelled.first().selectOption('neutral');
      await button(page, `Train again with ${done} correction`).waitFor();
      await expect.poll(() => page.locator('f-post-table').evaluate((table) => table.rows.status), WAIT).toBe(2);
    }
    await button(page, 'Train again with').click();
    await page.getByText('You corrected 4 labels').waitFor();
    expect(await trainedOn()).toBeGreaterThan(before);

    await openTab(page, 'Export');
    await page.getByLabel('Pseudonymise authors').check();
    await button(page, 'Open the mention network').click();
    await painted(page);
    expect(await listItems(page, 'Most central').first().innerText()).toMatch(/^user_\d+/);
    await button(page, 'Back to the posts').click();
    await page.getByText('You corrected 4 labels').waitFor();
    expect(await page.getByLabel('Pseudonymise authors').isChecked()).toBe(true);
    await openTab(page, 'Authors');
    await search(page, 'Find an author', 'user_10');
    await page.getByRole('heading', { name: 'user_10' }).waitFor();
    expect(await listItems(page, 'Similar authors').first().innerText()).toContain('Both use');

    await openTab(page, 'Export');
    const saving = page.waitForEvent('download');
    await page
      .getByLabel('Choose a file to label')
      .setInputFiles(scratchFile('new.csv', 'text\nThe bus was late again\n'));
    expect(readFileSync(await (await saving).path(), 'utf8')).toContain('late again,negative,');
  });

  test('posts with no author, time or label say what is missing, and stay text', async () => {
    const page = await open();
    await drop(
      page,
      scratchFile('bare.jsonl', '{"text": "I love <img src=x onerror=alert(1)>"}\n{"text": "the bus is at ten"}\n'),
    );
    await page.getByText(/word list.*no author column.*no time column/).waitFor();
    await openTab(page, 'Posts');
    expect(await rows(page).first().innerText()).toContain('<img src=x');
    expect(await page.locator('.posts option:checked').allTextContents()).toEqual([
      expect.stringContaining('positive?'),
      expect.stringContaining('not scored'),
    ]);
  });

  test.each(['light', 'dark'])(
    'no view overflows at 360 px or has a serious axe violation, %s',
    async (colorScheme) => {
      const page = await openSample({ colorScheme, viewport: { width: 360, height: 740 } });
      const ready = {
        Groups: '.groups',
        Posts: '.posts',
        Authors: '[aria-label="Similar authors"]',
        Sentiment: '.confusion',
        Relevance: '#panel-4 .words',
        Export: '.roomy',
      };
      for (const [tab, selector] of Object.entries(ready)) {
        await openTab(page, tab);
        await page.locator(selector).waitFor();
        expect(await faultsOf(page), tab).toEqual([]);
      }
    },
  );
});
