import { expect, onTestFinished, test } from 'vitest';
import {
  blended,
  download,
  drop,
  launch,
  launchOnLavapipe,
  listItems,
  openPage,
  openTab,
  search,
  startServer,
} from '../support/browser.js';
import { BROWSER, DATA, dataFile } from '../support/paths.js';

test.skipIf(!BROWSER || !DATA).each([
  { name: 'on WebGPU', start: launchOnLavapipe, query: '?backend=gpu', device: /^WebGPU/ },
  { name: 'with no adapter', start: launch, query: '', device: /^CPU/ },
])('MovieLens 100K from drop to download, $name', { timeout: 600_000 }, async ({ start, query, device }) => {
  const [server, browser] = [await startServer(), await start()];
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const { page, requests, errors } = await openPage(browser, server.url + query);
  const [ratings, titles] = [dataFile('ml-100k/u.data.gz'), dataFile('ml-100k/u.item')];

  await drop(page, titles, ratings);
  await page.getByText('1,682 items described by u.item').waitFor();
  page.setDefaultTimeout(500_000); // A software adapter takes minutes over the blend.
  await blended(page);
  expect(await page.locator('.verdict').innerText()).toMatch(
    /^Off by 0\.[67]\d stars on average, [3-9]% better than guessing from averages\.$/,
  );

  await search(page, 'Find a user', '42');
  await page.getByRole('heading', { name: 'Top ten for user 42' }).waitFor();
  const shown = await listItems(page, 'Recommendations').allInnerTexts();
  expect(shown).toHaveLength(10);
  const [best] = shown[0].split('\n');
  expect(best).toMatch(/\(19\d\d\)/);
  expect(shown.join()).toContain('Because you liked');

  await openTab(page, 'Export');
  const lines = String(await download(page, 'recommendations.csv'))
    .trim()
    .split('\r\n');
  expect(lines).toHaveLength(1 + 943 * 10);
  expect(lines.find((line) => line.startsWith('42,1,'))).toContain(best);

  expect(await page.locator('.device').innerText()).toMatch(device);
  expect(requests).toContainEqual(expect.stringContaining('jschardet')); // So the workers' requests are seen too.
  expect(requests.filter((url) => new URL(url).origin !== new URL(server.url).origin)).toEqual([]);
  expect(errors).toEqual([]);
});
