import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  blended,
  drop,
  faultsOf,
  launch,
  listItems,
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

  async function openSample(options) {
    const page = await open(options);
    await button(page, /^Try film ratings/).click();
    await page.getByText('252 items described by').waitFor();
    await blended(page);
    await finished(page);
    return page;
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
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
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

  test.each(['light', 'dark'])(
    'no view overflows at 360 px or has a serious axe violation, %s',
    async (colorScheme) => {
      const options = { colorScheme, viewport: { width: 360, height: 740 } };
      const audit = async (page, view) => expect(await faultsOf(page), view).toEqual([]);
      await audit(await open(options), 'start');
      const page = await openSample(options);
      for (const summary of await page.locator('summary').all()) await summary.click();
      const ready = {
        Recommendations: '.ranked',
        'Similar items': '.map',
        'Rate a few': '.stars',
        'New item': 'input[name=description]',
        Accuracy: '#panel-4 table',
        Compare: '.ticks input',
        Communities: 'f-communities-panel button',
        Data: '#panel-7 f-chart svg',
        Export: '.roomy',
      };
      for (const [tab, selector] of Object.entries(ready)) {
        await openTab(page, tab);
        await page.locator(selector).first().waitFor();
        await audit(page, tab);
      }
    },
  );

  test('shows a live curve, cancels, and keeps the earlier results through that and a bad file', async () => {
    const page = await openSample();
    const before = await verdict(page);
    await openTab(page, 'Advanced');
    await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption('mf');
    await page.getByLabel('Epochs').fill('10000');
    await page.getByLabel('Hidden tastes').fill('256');
    await button(page, 'Train again').click();
    await page.getByRole('img', { name: /error over \d\d+ passes/ }).waitFor();
    await button(page, 'Cancel').click();
    await page.getByText('Stopped work on').waitFor();
    expect(await verdict(page)).toBe(before);

    await drop(page, scratchFile('header.csv', 'user,item,rating\n'));
    expect(await page.getByRole('alert').innerText()).toContain('header.csv: The file has a header but no rows');
    await search(page, 'Find a user', '77');
    await page.getByRole('heading', { name: 'Top ten for user 77' }).waitFor();
    expect(await verdict(page)).toBe(before);
  });

  test('accounts for rejected rows, and a guess can be changed in the preview', async () => {
    const page = await open();
    await drop(page, scratchFile('odd.csv', `${toText(ROWS)}u1,i1,oops\n`));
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
    expect(await verdict(page)).toMatch(/\d(%| times) better than listing the best sellers/);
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
