import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/browser.js';
import { syntheticItems, syntheticRows, toText } from '../support/data.js';
import { postLines, shopFiles } from '../support/jobs.js';
import { FIREFOX, LAVAPIPE, scratchFile, scratchFolder } from '../support/paths.js';

const WAYS = [
  { name: 'with no adapter', available: FIREFOX, query: '', device: /^CPU/ },
  {
    name: 'on WebGPU',
    available: FIREFOX && LAVAPIPE,
    query: '?backend=gpu',
    device: /^WebGPU/,
    preferences: { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true },
    env: { ...process.env, VK_ICD_FILENAMES: LAVAPIPE },
  },
];

for (const { name: way, available, query, device, preferences, env } of WAYS) {
  describe.skipIf(!available)(`in Firefox, ${way}`, () => {
    const downloads = scratchFolder();
    let server, browser;
    beforeAll(async () => {
      const extraPrefsFirefox = { 'browser.download.folderList': 2, 'browser.download.dir': downloads, ...preferences };
      server = await startServer();
      browser = await puppeteer.launch({ browser: 'firefox', executablePath: FIREFOX, extraPrefsFirefox, env });
    });
    afterAll(() => Promise.all([browser?.close(), server.stop()]));

    /** Opens files, waits for a text among the results, and gives the bytes of an export. */
    async function job(files, result, name) {
      const [page, errors] = [await browser.newPage(), []];
      onTestFinished(() => page.close());
      page.setDefaultTimeout(90_000);
      page.on('pageerror', ({ message }) => errors.push(message));
      await page.goto(server.url + query);
      await (await page.waitForSelector('.drop-zone input')).uploadFile(...files);
      await page.waitForFunction(
        (text) =>
          !document.querySelector('frobenius-app').workspace.running &&
          document.querySelector('f-frame')?.innerText.includes(text),
        {},
        result,
      );
      const path = join(downloads, name);
      rmSync(path, { force: true });
      await page.locator('#tab-export').click();
      await page.locator(`#panel-export f-download[name="${name}"] button`).click();
      await expect.poll(() => existsSync(path) && readFileSync(path).length, { timeout: 60_000 }).toBeGreaterThan(0);
      expect(await page.$eval('.device', ({ innerText }) => innerText)).toMatch(device);
      expect(errors).toEqual([]);
      return readFileSync(path);
    }

    test('orders give recommendations', async () => {
      const { orders, products } = shopFiles(3000);
      const files = [scratchFile('orders.csv', orders), scratchFile('products.csv', products)];
      expect(String(await job(files, 'Best blend', 'recommendations.csv'))).toMatch(/\nC\d{5},1,00\d{3},"\w/);
    });

    test('described ratings give a blend with ranges', async () => {
      const size = { users: 60, items: 30 };
      const files = [
        scratchFile('ratings.csv', toText(syntheticRows(size))),
        scratchFile('items.csv', syntheticItems(size)),
      ];
      expect(String(await job(files, 'Best blend', 'recommendations.csv'))).toMatch(
        /predicted_rating,low,high\r\nu0,1,i\d/,
      );
    });

    test('posts give topics and a figure', async () => {
      const file = scratchFile('posts.jsonl', await postLines(400));
      expect(String(await job([file], 'is the commonest word', 'timeline.svg'))).toMatch(/>negative \(\d+\)</);
    });

    test('links give a picture', async () => {
      const links = Array.from({ length: 60 }, (_, at) => `n${at % 20},n${(at + 1 + Math.floor(at / 20)) % 20}`);
      const file = scratchFile('links.csv', ['source,target', ...links].join('\n'));
      expect((await job([file], 'Most central', 'network.png')).readUInt32BE(16)).toBe(2400);
    });
  });
}
