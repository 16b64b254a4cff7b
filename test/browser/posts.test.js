import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  download,
  drop,
  faultsInBothThemes,
  launchOnLavapipe,
  listItems,
  openTab,
  painted,
  search,
  usePages,
} from '../support/browser.js';
import { BROWSER, DATA, dataFile, scratchFile } from '../support/paths.js';

const AIRLINE = 'airline-tweets/Tweets.csv.gz';
const parse = (bytes) => Papa.parse(String(bytes).trim(), { header: true }).data;
const byAirline = (rows) => Object.entries(Object.groupBy(rows, ({ airline }) => airline));

const WAIT = { timeout: 60_000 };

describe.skipIf(!BROWSER)('the Posts workspace', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name });
  const rows = (page) => page.locator('.posts tbody tr');
  const total = async (page) =>
    Number(/of ([\d,]+)/.exec(await page.locator('f-post-table .row small').innerText())[1].replace(',', ''));

  const verdict = (page) => page.locator('.summary .verdict');
  const note = (page, text) => page.locator('.notes').getByText(text).waitFor({ state: 'attached' });

  async function openSample(options) {
    const page = await open(options);
    await button(page, 'Try posts').click();
    await page.locator('.shares').waitFor();
    return page;
  }

  async function openAirline(using, query) {
    const page = await open({ viewport: { width: 1440, height: 900 } }, using, query);
    await drop(page, dataFile(AIRLINE));
    await page.locator('.agents').getByText('Miner').waitFor();
    await verdict(page).getByText('63% of 14,485 posts are negative').waitFor();
    await openTab(page, 'Topics');
    for (const complaint of [/cancel/i, /customer/i, /delay/i, /bag/i, /hold/i]) {
      // A topic is named after it, and its typical posts speak of it too.
      await listItems(page, 'Topics').filter({ hasText: complaint }).first().click();
      await page.locator('.topic blockquote').filter({ hasText: complaint }).first().waitFor();
    }
    await openTab(page, 'Export');
    expect(String(await download(page, 'digest.csv'))).toMatch(
      /^\ufeffgroup,rank,id,author,time,text,topic\r\n1,1,\d{18},/,
    );
    return page;
  }

  test.skipIf(!DATA)('the airline tweets from drop to topics and a pseudonymised download, on WebGPU', async () => {
    const own = await launchOnLavapipe();
    onTestFinished(() => own.close());
    const page = await openAirline(own, '?backend=gpu');
    await page.getByLabel('Pseudonymise authors').check();
    const table = String(await download(page, 'posts.csv'));
    expect(table.match(/\r\n\d+,user_\d+,2015/g)).toHaveLength(14_485);
    expect(table).not.toMatch(/cairdin|@united|@virginamerica/i);
    await page
      .getByRole('group', { name: 'mention', exact: true })
      .getByText(/@user_/)
      .first()
      .waitFor();
    expect(await page.locator('.side').innerText()).not.toMatch(/united|tweet_location|tweet_id/i);
    expect(await page.locator('.device').innerText()).toMatch(/^WebGPU/);
  });

  test.skipIf(!DATA)('with no adapter they are filtered, compared and exported as the raw file has them', async () => {
    const raw = parse(gunzipSync(readFileSync(dataFile(AIRLINE))));
    const distinct = [...new Map(raw.toReversed().map((row) => [row.tweet_id + row.text, row])).values()];
    const day = distinct.filter((row) => new Date(row.tweet_created).toISOString().startsWith('2015-02-22'));
    const isNegative = (row) => row.airline_sentiment === 'negative';
    const negative = day.filter(isNegative);
    expect(negative.length).toBe(1741);
    const page = await openAirline();
    expect(await page.locator('.device').innerText()).toMatch(/^CPU/);

    for (const end of ['from', 'to']) await page.getByLabel(`tweet_created ${end}`).fill('2015-02-22');
    await verdict(page)
      .getByText(`of ${day.length.toLocaleString('en')} posts`)
      .waitFor();
    await button(page, /^Compare by airline$/).click();
    await page.getByRole('region', { name: 'Comparison' }).getByText('US Airways').waitFor();
    const compared = parse(await download(page, 'posts-by-airline.csv'));
    expect(compared.map((row) => [row.value, +row.posts, +row.posts_negative]).sort()).toEqual(
      byAirline(day)
        .map(([name, own]) => [name, own.length, own.filter(isNegative).length])
        .sort(),
    );
    expect(compared.find(({ value }) => value === 'United').words).toContain('ewr');
    const words = String(await download(page, 'sentiment-by-airline.svg')).replace(/(<[^>]*>|\s)+/g, ' ');
    expect(words).toMatch(/86% for US Airways.*Wilson.*tweet_created is 22 Feb 2015/);

    await openTab(page, 'Overview');
    await page.locator('.shares').getByRole('button', { name: 'negative' }).click();
    await expect.poll(() => total(page), WAIT).toBe(1741);
    await openTab(page, 'Export');
    const exported = parse(await download(page, /^posts.csv/));
    expect(exported.map(({ id }) => id).sort()).toEqual(negative.map((row) => row.tweet_id).sort());
    expect(exported[0].filter).toMatch(/22 Feb 2015 \(UTC\), and sentiment is negative/);
    await openTab(page, 'Topics');
    const { topic } = exported.find((row) => row.topic.includes('cancel'));
    const size = exported.filter((row) => row.topic === topic).length;
    await listItems(page, 'Topics').filter({ hasText: topic }).getByText(String(size), { exact: true }).waitFor();
    const report = String(await download(page, /^Report,/));
    expect(report).toMatch(/100% of 1,741 posts are negative[^]*Compared by airline[^]*--select/);

    await button(page, 'Compute again for these').click();
    await page
      .getByRole('group', { name: 'Filter that was computed for' })
      .getByText('2,388 of 14,485 posts')
      .waitFor();
    await verdict(page).getByText('of 1,741 posts').waitFor();
  });

  test('a chart, a topic and the search filter the posts, and more like one are listed', async () => {
    const page = await openSample();
    const bar = page.locator('.exhibit', { hasText: 'commonest word' }).locator('svg rect').first();
    await bar.hover();
    await bar.click();
    await openTab(page, 'Posts');
    await expect.poll(() => total(page), WAIT).toBeLessThan(720);
    const before = await total(page);
    await button(page, /^Topic:/)
      .first()
      .click();
    await expect.poll(() => total(page), WAIT).toBeLessThan(before);
    await button(page, 'Clear filter').click();
    await page.getByLabel('Search the posts').pressSequentially('the rats');
    await expect
      .poll(() => rows(page).allInnerTexts(), WAIT)
      .toSatisfy((texts) => texts.length > 0 && texts.every((text) => text.includes('rats')));
    await button(page, 'Clear filter').click();
    await expect.poll(() => total(page), WAIT).toBe(720);
    await button(page, 'More like this').first().click();
    await expect.poll(() => total(page), WAIT).toBe(31);
    expect(parse(await download(page, 'listed-posts.csv'))).toHaveLength(31);
  });

  test('a sample is labelled by keys and outlasts a reload, and what is taught is saved', async () => {
    const page = await open();
    const texts = ['I love the great', 'thanks so much for stranding me at the'];
    await drop(
      page,
      scratchFile(
        'own.csv',
        ['text', ...Array.from({ length: 300 }, (_, at) => `${texts[at % 2]} stop${at}`)].join('\n'),
      ),
    );
    await verdict(page).getByText('The model reads 100% of 300 posts as positive').waitFor();
    async function labelNext(count, statusAfter) {
      const view = page.getByRole('tabpanel');
      for (let done = 1; done <= count; done++) {
        const text = await view.locator('f-labeller blockquote').innerText();
        await page.keyboard.press(text.includes('love') ? '3' : '1');
        await view.getByRole('status').getByText(statusAfter(done)).waitFor();
      }
    }
    await button(page, 'Check a sample').click();
    await labelNext(24, (done) => `${done} of 100 done`);
    await verdict(page)
      .getByText(/^About \d+% of 300 posts are .* \(\d+% to \d+%\)/)
      .waitFor();
    await page.getByText(/On 24 random posts of this file.*More would give/).waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.keyboard.press('b');
    await page.getByText('23 of 100 done').waitFor();
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    await page.getByText('23 of 100 done').waitFor();

    await openTab(page, 'Teach it');
    await labelNext(12, (done) => `${done} label`);
    await button(page, 'Train again with 12 corrections').click();
    const classifier = scratchFile('classifier.json.gz', await download(page, 'Save the classifier'));
    await openTab(page, 'Check a sample');
    await page.getByText('the model is right on 100%').waitFor();

    const colleague = await open();
    await drop(colleague, scratchFile('new.csv', `text\n${texts[1]} pier\n${texts[1]} gate\n${texts[0]} pier\n`));
    await openTab(colleague, 'Teach it');
    await colleague.getByLabel('Use a saved classifier').setInputFiles(classifier);
    await verdict(colleague).getByText('67% of 3 posts as negative').waitFor();
  });

  test('a corrected label is learnt from, and outlasts a visit to the mention network', async () => {
    const page = await openSample();
    const trainedOn = async () =>
      Number(/learnt from (\d+)/.exec(await page.locator('#panel-sentiment').textContent())[1]);
    await openTab(page, 'Sentiment');
    const before = await trainedOn();
    await openTab(page, 'Posts');
    const unlabelled = page.locator('.verdict-cell select').filter({ hasText: '?' });
    await unlabelled.first().waitFor();
    for (let done = 1; done <= 4; done++) {
      await unlabelled.first().selectOption('neutral');
      await button(page, `Train again with ${done} correction`).waitFor();
      await expect.poll(() => page.locator('f-post-table').evaluate((table) => table.rows.status), WAIT).toBe(2);
    }
    await button(page, 'Train again with').click();
    await note(page, 'You corrected 4 labels');
    await openTab(page, 'Sentiment');
    await expect.poll(trainedOn, WAIT).toBeGreaterThan(before);

    await openTab(page, 'Export');
    await page.getByLabel('Pseudonymise authors').check();
    await button(page, 'Open the mention network').click();
    await painted(page);
    expect(await listItems(page, 'Most central').first().innerText()).toMatch(/^user_\d+/);
    await button(page, 'Back to the posts').click();
    await note(page, 'You corrected 4 labels');
    await openTab(page, 'Export');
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
      scratchFile('bare.jsonl', '{"text": "I love <img src=x onerror=alert(1)>"}\n{"text": "автобус в десять"}\n'),
    );
    for (const text of ['built-in model', 'no author column', 'no time column']) await note(page, text);
    await openTab(page, 'Posts');
    expect(await rows(page).first().innerText()).toContain('<img src=x');
    expect(await page.locator('.verdict-cell option:checked').allTextContents()).toEqual([
      expect.stringContaining('positive?'),
      expect.stringContaining('not scored'),
    ]);
  });

  test('no view overflows at 360 px or has a serious axe violation, light or dark', async () => {
    const page = await openSample({ viewport: { width: 360, height: 740 } });
    const ready = {
      Overview: 'f-chart svg',
      Topics: '.topic blockquote',
      Trends: 'f-topic-trends f-chart svg',
      Map: '.topic-label',
      Words: '.contexts',
      Posts: '.posts',
      Authors: '[aria-label="Most influential"]',
      'Compare by': 'f-chart svg',
      'Check a sample': 'f-labeller',
      'Teach it': 'f-labeller',
      Export: '.roomy',
      Sentiment: '.confusion',
      Relevance: '.words',
      'Links and ants': '.tiles',
    };
    for (const [tab, selector] of Object.entries(ready)) {
      await openTab(page, tab);
      await page.getByRole('tabpanel').locator(selector).first().waitFor();
      expect(await faultsInBothThemes(page), tab).toEqual([]);
    }
  });
});
