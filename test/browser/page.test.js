import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  blended,
  drop,
  faultsInBothThemes,
  launch,
  listItems,
  openNotes,
  openPage,
  openTab,
  search,
  startServer,
} from '../support/browser.js';
import { syntheticRows, toText } from '../support/data.js';
import { BROWSER, scratchFile } from '../support/paths.js';

const ROWS = syntheticRows();
const ratings = scratchFile('ratings.csv', toText(ROWS));
const WAIT = { timeout: 30_000 };

describe.skipIf(!BROWSER)('the page', () => {
  let server, browser;
  beforeAll(async () => {
    server = await startServer();
    browser = await launch({ args: ['--host-resolver-rules=MAP classroom.test 127.0.0.1', '--no-proxy-server'] });
  });
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  async function open(options, url = server.url, using = browser) {
    const { page, errors } = await openPage(using, url, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(errors).toEqual([]);
    });
    return page;
  }

  const finished = (page) => listItems(page, 'Recommendations').first().waitFor();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const verdict = (page) => page.locator('.verdict:visible').innerText();

  /** Several tests share one run of the sample. */
  let sample;
  async function openSample(viewport = { width: 1280, height: 900 }) {
    if (!sample) {
      sample = await openPage(browser, server.url);
      await button(sample.page, /^Try film ratings/).click();
      await sample.page.getByText('252 items described by').waitFor();
      await blended(sample.page);
      await finished(sample.page);
    }
    onTestFinished(() => expect(sample.errors).toEqual([]));
    await sample.page.setViewportSize(viewport);
    return sample.page;
  }

  test('works by keyboard alone, and a rating changes the personal list', async () => {
    const page = await open();
    async function tabTo(locator) {
      await locator.waitFor({ state: 'attached' });
      for (
        let presses = 0;
        presses < 30 && !(await locator.evaluate((element) => element.matches(':focus')));
        presses++
      )
        await page.keyboard.press('Tab');
    }
    await tabTo(button(page, /^Try film ratings/));
    await page.keyboard.press('Enter');
    await finished(page);
    await tabTo(page.getByRole('tab', { name: 'Recommendations' }));
    for (let view = 0; view < 4; view++) await page.keyboard.press('ArrowDown');
    await tabTo(page.getByRole('combobox', { name: 'Find an item to rate' }));
    await page.keyboard.type('haunted doll');
    await page.keyboard.press('Enter');
    const list = () => listItems(page, 'Your recommendations').allInnerTexts();
    const before = await list();
    await tabTo(page.getByRole('radiogroup', { name: 'The Haunted Doll' }).getByRole('radio').first());
    for (let star = 1; star < 5; star++) await page.keyboard.press('ArrowRight');
    await expect.poll(async () => (await list()).join(), WAIT).toContain('Because you liked The Haunted Doll');
    expect(await list()).not.toEqual(before);
  });

  test('finds similar items, and the map zooms and selects', async () => {
    const page = await openSample();
    await openTab(page, 'Similar items');
    await search(page, 'Find an item', 'kisses paris');
    await page.getByRole('heading', { name: 'Similar to Kisses in Paris' }).waitFor();
    expect(await listItems(page, 'Similar items').first().innerText()).toMatch(
      /Paris|Lisbon|Venice|Kyoto|Vienna|Havana/,
    );
    await button(page, 'Zoom in').click();
    expect(await page.locator('.map g').getAttribute('transform')).toContain('scale(1.8)');
    await page.locator('.map path', { hasText: 'Star Patrol' }).dispatchEvent('click');
    await page.getByRole('heading', { name: 'Similar to Star Patrol' }).waitFor();
  });

  test('no view overflows at 360 px or has a serious axe violation, in either theme', async () => {
    const viewport = { width: 360, height: 740 };
    const audit = async (page, view) => expect(await faultsInBothThemes(page), view).toEqual([]);
    await audit(await open({ viewport }), 'start');
    const page = await openSample(viewport);
    const ready = {
      Recommendations: '.ranked',
      'Similar items': '.map',
      'Compare by': 'f-chart svg',
      Data: 'f-chart svg',
      'Rate a few yourself': '.stars',
      'New item': 'input[name=description]',
      Export: '.roomy',
      Accuracy: 'table',
      'Compare models': '.ticks input',
      Communities: 'button',
      'How the file was read': '.preview',
      Advanced: 'select',
    };
    expect(await page.getByRole('tab').allInnerTexts()).toEqual(Object.keys(ready));
    for (const [tab, selector] of Object.entries(ready)) {
      await openTab(page, tab);
      await page.getByRole('tabpanel').locator(selector).first().waitFor();
      if (tab === 'Export') await openNotes(page);
      await audit(page, tab);
    }
  });

  test('the sample of orders shows a list at 1440 × 900 without scrolling', async () => {
    const page = await open({ viewport: { width: 1440, height: 900 } });
    await button(page, 'Try a shop’s orders').click();
    const { y, height } = await listItems(page, 'Recommendations').nth(7).boundingBox();
    expect(y + height).toBeLessThan(900);
    expect(await page.locator('.notes').innerText()).toMatch(/^[\d,]+ order lines/);
  });

  test('shows a live curve, cancels, and keeps the earlier results through that and a bad file', async () => {
    const page = await openSample();
    const before = await verdict(page);
    await openTab(page, 'Advanced');
    await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('mf');
    await page.getByLabel('Epochs').fill('10000');
    await page.getByRole('spinbutton', { name: 'Hidden tastes' }).fill('256');
    await button(page, 'Train again').click();
    await page.getByRole('img', { name: /error over \d\d+ passes/ }).waitFor();
    await button(page, 'Cancel').click();
    await page.getByText('Stopped work on').waitFor();
    expect(await verdict(page)).toBe(before);

    await drop(page, scratchFile('header.csv', 'user,item,rating\n'));
    expect(await page.getByRole('alert').innerText()).toContain('header.csv: The file has a header but no rows');
    await openTab(page, 'Recommendations');
    await search(page, 'Find a user', '77');
    await page.getByRole('heading', { name: 'Top ten for user 77' }).waitFor();
    expect(await verdict(page)).toBe(before);
  });

  test('accounts for rejected rows, and a guess can be changed in the preview', async () => {
    const page = await open();
    await drop(page, scratchFile('odd.csv', `${toText(ROWS)}u1,i1,oops\n`));
    await openNotes(page);
    await button(page, 'Review').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'rejected-rows.csv').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(`${ROWS.length + 2},the rating is not a number,oops`);

    await page.getByText('300 users · 80 items').waitFor();
    await page.getByRole('combobox', { name: 'User', exact: true }).selectOption('item');
    await button(page, 'Read it this way').click();
    await page.getByRole('heading', { name: /Top ten for user i\d+/ }).waitFor();
    expect(await page.locator('.file:visible').innerText()).toContain('80 users · 300 items');
  });

  test('titles can come first or later, and stay text', async () => {
    const titles = (prefix) =>
      scratchFile(
        'titles.csv',
        `id,title\n${Array.from({ length: 80 }, (_, at) => `i${at},${prefix} ${at}`).join('\n')}`,
      );
    const page = await open();
    const best = () => listItems(page, 'Recommendations').first().innerText();
    await drop(page, titles('Film'));
    await page.getByText('Now add the ratings').waitFor();
    await drop(page, ratings);
    await expect.poll(best, WAIT).toMatch(/^Film \d+/);
    await drop(page, titles('<img src=x onerror=fail()>'));
    await expect.poll(best, WAIT).toMatch(/^<img src=x onerror=fail\(\)> \d+/);
  });

  test('rows with no rating are ranked', async () => {
    const picks = syntheticRows({ share: 1 }).filter(([, , value]) => value > 3.8);
    const page = await open();
    await drop(
      page,
      scratchFile('orders.csv', `customer;product\n${picks.map(([user, item]) => `${user};${item}`).join('\n')}`),
    );
    await finished(page);
    expect(await verdict(page)).toMatch(/\d(% better than| times as good as) listing the best sellers/);
  });

  test('on plain http it works on one thread, and says why it is on the CPU', async () => {
    const page = await open({}, server.url.replace('127.0.0.1', 'classroom.test'));
    await drop(page, ratings);
    await finished(page);
    await page.getByRole('button', { name: 'CPU · 1 thread' }).click();
    expect(await page.locator('#about-device').innerText()).toContain('plain http://');
  });

  test('carries on with the CPU when the device is lost', async () => {
    const withGpu = await launch({ webgpu: true });
    onTestFinished(() => withGpu.close());
    const page = await open({}, `${server.url}?backend=gpu`, withGpu);
    await page.getByRole('button', { name: /^WebGPU/ }).waitFor();
    await page.workers()[0].evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      let calls = 0;
      GPUDevice.prototype.createCommandEncoder = function () {
        if (++calls === 30) this.destroy();
        return createCommandEncoder.call(this);
      };
    });
    await drop(page, ratings);
    await blended(page);
    expect(await verdict(page)).toMatch(/better than guessing/);
    expect(await page.locator('.device').innerText()).toMatch(/^CPU/);
    await page.getByText('The GPU failed: it was lost.').last().waitFor();
  });
});
