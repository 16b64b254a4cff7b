import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  blended,
  counted,
  download,
  drop,
  faultsOf,
  listItems,
  openNotes,
  openTab,
  painted,
  usePages,
} from '../support/browser.js';
import { json } from '../support/cli.js';
import { syntheticItems, syntheticRows, toText } from '../support/data.js';
import { makeRatings } from '../support/make-ratings.js';
import { BROWSER, ROOT, scratchFile } from '../support/paths.js';

const WAIT = { timeout: 30_000 };
const TEXT = toText(syntheticRows({ users: 120, items: 48 }));
const kept = (name) => join(ROOT, `test/saved/format-1/${name}.frobenius`);

describe.skipIf(!BROWSER)('saved work', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const saved = (page) => page.getByText('Saved in this browser').waitFor();
  const recent = (page) => listItems(page, 'Recent projects').allInnerTexts();
  const rate = (page, place) => openTab(page, 'Rate a few').then(() => page.locator('.stars label').nth(place).click());

  async function verdict(page) {
    await openTab(page, 'Accuracy');
    return page.getByRole('region', { name: /^Scores by/ }).innerText();
  }

  async function openRatings(...files) {
    const page = await open();
    await drop(page, ...(files.length > 0 ? files : [scratchFile('ratings.csv', TEXT)]));
    await blended(page);
    await saved(page);
    return page;
  }

  async function newTab(page) {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    return tab;
  }

  async function reopen(page, name) {
    const tab = await newTab(page);
    await button(tab, name).click();
    await saved(tab);
    return tab;
  }

  async function retrain(page, epochs) {
    await openTab(page, 'Advanced');
    await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('mf');
    await page.getByLabel('Epochs').fill(epochs);
    await button(page, 'Train again').click();
  }

  test("results and the user's ratings survive a reload and the loss of the file, and open in the command line", async () => {
    const file = scratchFile('ratings.csv', TEXT);
    const page = await openRatings(file);
    await listItems(page, 'Recommendations').first().waitFor();
    const [list, before] = [await listItems(page, 'Recommendations').allInnerTexts(), await verdict(page)];
    await rate(page, 4);
    await saved(page);
    writeFileSync(file, 'gone');
    await page.reload();
    await openTab(page, 'Recommendations');
    await expect.poll(() => listItems(page, 'Recommendations').allInnerTexts(), WAIT).toEqual(list);
    expect(await verdict(page)).toBe(before);
    await openTab(page, 'Rate a few');
    await page.getByRole('heading', { name: 'Your top ten' }).waitFor();

    const { items } = await json(
      'recommend',
      scratchFile('a.frobenius', await download(page, 'Project,')),
      '--user',
      'u0',
    );
    expect(items.map(({ id }) => id)).toEqual(list.map((text) => /i\d+/.exec(text)[0]));
    await retrain(page, '3');
    await expect.poll(() => verdict(page), WAIT).toContain('Matrix factorization');
  });

  test('a page closed during training, or during a save, finds the earlier work whole', async () => {
    let page = await openRatings();
    const before = await verdict(page);
    await retrain(page, '10000');
    await page.getByRole('button', { name: 'Cancel' }).waitFor();
    const other = await newTab(page);
    await page.close();
    page = await reopen(other, 'ratings.csv');
    expect(await verdict(page)).toBe(before);

    // The save has written its members, and is then held open until the page dies.
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...given) {
        const spin = () => this.count().addEventListener('success', () => ((window.isHeld = true), spin()));
        if (this.name === 'projects') spin();
        return put.apply(this, given);
      };
    });
    await retrain(page, '3');
    await page.waitForFunction(() => window.isHeld);
    expect(await verdict(page)).not.toBe(before);
    await page.close();
    page = await reopen(other, 'ratings.csv');
    expect(await verdict(page)).toBe(before);
    await openTab(page, 'Recommendations');
    await listItems(page, 'Recommendations').first().waitFor();
  });

  test('a first run that is cut short can be started again, and a bad file leaves nothing', async () => {
    const page = await open();
    const other = await newTab(page);
    await drop(page, scratchFile('empty.csv', 'user,item,rating\n'));
    await page.getByRole('alert').waitFor();
    // The engine never gets to the end of the run, so it is sure to be under way when the page closes.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.path?.[0] !== 'run') postMessage.call(this, message, ...rest);
      };
    });
    await drop(page, scratchFile('large.csv', [...makeRatings(20_000)].join('\n')));
    await expect.poll(() => recent(other), WAIT).toEqual([expect.stringMatching(/^large.csv\s+Not finished/)]);
    await page.close();
    await button(other, 'large.csv').click();
    await listItems(other, 'Recommendations').first().waitFor();
  });

  test('two tabs keep both versions, and projects are renamed, deleted and forgotten', async () => {
    const first = await openRatings();
    const second = await reopen(first, 'ratings.csv');
    await rate(first, 4);
    await saved(first);
    await rate(second, 0);
    await second.getByRole('alert').getByText('Both are kept').waitFor();

    const list = await newTab(first);
    list.on('dialog', (dialog) => dialog.accept());
    await button(list, 'Rename ratings.csv (copy)').click();
    await list.getByLabel('New name').fill('<b>Mine</b>');
    await list.keyboard.press('Enter');
    await button(list, '<b>Mine</b>').waitFor();
    expect(await faultsOf(list)).toEqual([]);
    await button(list, 'Delete ratings.csv').click();
    await expect.poll(() => recent(list), WAIT).toHaveLength(1);
    await button(list, 'Forget everything').click();
    await expect.poll(() => recent(list), WAIT).toEqual([]);

    for (const tab of [first, second]) {
      await tab.getByRole('alert').getByText('deleted in another tab').waitFor();
      expect(await tab.locator('.saving').innerText()).toBe('Not saved');
    }
    await rate(first, 2);
    await first.getByText('Not saved', { exact: true }).waitFor();
    expect((await download(first, 'Project,')).length).toBeGreaterThan(10_000);
    await list.reload();
    expect(
      await list.evaluate(
        () =>
          new Promise(
            (done) =>
              (indexedDB.open('frobenius').onsuccess = ({ target }) =>
                (target.result.transaction('members').objectStore('members').count().onsuccess = (event) =>
                  done(event.target.result))),
          ),
      ),
    ).toBe(0);
  });

  test('a full disk and a damaged file are told, and lose nothing', async () => {
    const page = await open();
    const devtools = await page.context().newCDPSession(page);
    const { origin } = new URL(page.url());
    const { usage } = await devtools.send('Storage.getUsageAndQuota', { origin });
    await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 500_000 });
    await button(page, /^Try the karate club/).click();
    await saved(page);
    await drop(page, kept('posts'));
    await page.getByRole('alert').getByText('Not saved. The disk is full').waitFor();
    const rescued = await download(page, 'Project,');
    expect((await json('inspect', scratchFile('a.frobenius', rescued))).posts).toBe(80);

    await drop(page, scratchFile('cut.frobenius', rescued.subarray(0, 5000)));
    await page.getByText('cut.frobenius: The project is cut off or damaged').waitFor();
    await counted(page);
    await painted(await reopen(page, /^karate/));
  });

  test('nothing takes the place of unsaved work without asking', async () => {
    const page = await openRatings();
    const list = await newTab(page);
    list.on('dialog', (dialog) => dialog.accept());
    await button(list, 'Forget everything').click();
    await page.getByText('Not saved', { exact: true }).waitFor();
    const links = scratchFile('links.csv', 'source,target\na,b\nb,c\nc,a\n');
    const choose = (label, file) => page.getByLabel(label).setInputFiles(file);
    async function answer(action, reply) {
      const asked = page.waitForEvent('dialog').then(async (dialog) => (await dialog[reply](), dialog.message()));
      return (await Promise.all([asked, action()]))[0];
    }
    for (const action of [
      () => choose('Open…', links),
      () => choose('Repeat on a newer file…', scratchFile('newer.csv', TEXT)),
      () => drop(page, links),
      () => drop(page, kept('network')),
      () => button(page, 'Projects').click(),
    ]) {
      expect(await answer(action, 'dismiss')).toContain('“ratings.csv” is not saved');
      await page.getByRole('heading', { name: 'ratings.csv' }).waitFor();
    }
    await rate(page, 4);
    await page.getByRole('heading', { name: 'Your top ten' }).waitFor();
    await answer(() => choose('Open…', links), 'accept');
    await painted(page);
  });

  test('"Read it this way" keeps the stars of the items that remain, and names the others', async () => {
    const page = await openRatings(scratchFile('ratings.csv', `${TEXT.trimEnd()}\nu0,rare,1\nu1,rare,1\n`));
    await openTab(page, 'Rate a few');
    for (const [id, count] of [
      ['i7', 2],
      ['rare', 5],
    ]) {
      await page.getByRole('combobox', { name: 'Find an item to rate' }).fill(id);
      await page.getByRole('option', { name: id }).first().click();
      await page
        .getByRole('radiogroup', { name: id, exact: true })
        .locator('label')
        .nth(count - 1)
        .click();
    }
    await openTab(page, 'How the file was read');
    await page.getByLabel('"Not rated" mark').fill('1');
    await page.keyboard.press('Tab');
    await button(page, 'Read it this way').click();
    await page.getByText('now read: rare. Your own list goes on without').waitFor();
    await openTab(page, 'Rate a few');
    await page.getByRole('heading', { name: 'Your top ten' }).waitFor();
    const stars = (id) => page.getByRole('radiogroup', { name: id, exact: true });
    expect([await stars('i7').locator('.lit').count(), await stars('rare').count()]).toEqual([2, 0]);
  });

  test('"Read it this way" keeps the note that labels were corrected', async () => {
    const page = await open();
    await drop(page, kept('posts'));
    await openTab(page, 'Posts');
    await page.getByLabel('Label of post 1', { exact: true }).selectOption('positive');
    await button(page, 'Train again with 1 correction').waitFor();
    await openTab(page, 'How the file was read');
    await button(page, 'Read it this way').click();
    await openTab(page, 'Posts');
    await page.getByLabel('Label of post 1', { exact: true }).waitFor();
    await button(page, 'Train again with 1 correction').waitFor({ state: 'detached' });
    await saved(page);
    expect(String(await download(page, 'Report,'))).toContain('Labels that were corrected in the page');
  });

  test("corrected labels are kept, and a network's settings", async () => {
    const page = await open();
    await drop(page, kept('posts'));
    await openTab(page, 'Posts');
    await page.getByLabel('Label of post 1', { exact: true }).selectOption('positive');
    await button(page, 'Train again with 1 correction').waitFor();
    await saved(page);
    await page.reload();
    await openTab(page, 'Posts');
    await button(page, 'Train again with 1 correction').click();
    await openNotes(page);
    await page.getByText('You corrected 1 label').first().waitFor();

    await drop(page, kept('network'));
    await painted(page);
    expect(String(await download(page, 'Report,'))).toContain('--nodes nodes.csv --from n3 --damping 0.7');
  });

  test('the report stands alone, keeps text as text, and its command repeats the run', async () => {
    const titles = syntheticItems({ users: 120, items: 48 })
      .replaceAll(/^(i\d+),\w+/gm, '$1,<img src=x onerror=fail()>')
      .replace('quality', 'title');
    const [file, side] = [scratchFile("Ann's <b>.csv", TEXT), scratchFile('films.csv', titles)];
    const page = await openRatings(file, side);
    const rmse = /\d\.\d{3}/.exec(await verdict(page))[0];
    const report = scratchFile('report.html', await download(page, 'Report,'));
    const tab = await (await page.context().browser().newContext()).newPage();
    const requests = [];
    tab.on('request', (request) => requests.push(request.url()));
    await tab.goto(`file://${report}`);
    const text = await tab.locator('main').innerText();
    expect([await tab.title(), await tab.locator('script, img, b:empty').count(), requests.length]).toEqual([
      "Ann's <b>.csv",
      0,
      1,
    ]);
    expect(await tab.locator('f-chart svg').count()).toBe(3);
    for (const part of [
      rmse,
      '<img src=x onerror=fail()>',
      createHash('sha256').update(TEXT).digest('hex'),
      'bootstrap draws',
    ])
      expect(text).toContain(part);

    expect(await tab.locator('.command').innerText()).toBe(
      `frobenius evaluate 'Ann'\\''s <b>.csv' --items films.csv --model auto --seed 1`,
    );
    expect(
      (await json('evaluate', file, '--items', side, '--model', 'auto', '--seed', '1')).metrics.rmse.toFixed(3),
    ).toBe(rmse);
    await tab.context().close();
  });

  test('a pseudonymised report names and quotes no one', async () => {
    const page = await open();
    await drop(page, kept('posts'));
    await openTab(page, 'Export');
    expect(String(await download(page, 'Report,'))).toMatch(/@a\d/);
    await page.getByLabel('Pseudonymise authors').check();
    expect(String(await download(page, 'Report,')).split('<body>')[1]).not.toMatch(/\ba\d\b|number\d+ /);
  });
});
