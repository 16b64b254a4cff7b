import { describe, expect, test } from 'vitest';
import { download, drop, faultsOf, listItems, openTab, usePages } from '../support/browser.js';
import { BROWSER, scratchFile } from '../support/paths.js';
import { toLines, topicalPosts } from '../support/topics.js';

describe.skipIf(!BROWSER)('topics in the page', () => {
  const open = usePages();

  test('are edited and undone, followed over time, lassoed and read word by word', async () => {
    const page = await open({ viewport: { width: 1440, height: 900 } });
    const button = (name) => page.getByRole('button', { name, exact: true });
    const topics = listItems(page, 'Topics');
    await drop(page, scratchFile('topical.jsonl', toLines(topicalPosts())));
    await page.locator('.shares').waitFor();
    await openTab(page, 'Topics');
    await page.getByLabel('Number of topics').fill('4');
    await page.keyboard.press('Enter');
    await page.getByText('4 topics, by their posts').waitFor();
    await topics.filter({ hasText: 'wifi' }).click();
    await page.getByLabel('Name of the topic').fill('Online');
    await page.keyboard.press('Enter');
    await topics.filter({ hasText: 'Online' }).waitFor();
    await page.getByLabel('Merge into').selectOption({ index: 1 });
    await page.getByText('3 topics, by their posts').waitFor();
    expect(await faultsOf(page)).toEqual([]);
    await page.getByRole('button', { name: /^Undo/ }).click();
    await topics.filter({ hasText: 'Online' }).waitFor();

    await openTab(page, 'Trends');
    await page.getByText('“Online” is rising most').waitFor();

    await openTab(page, 'Map');
    const label = await page.locator('.topic-label', { hasText: 'Online' }).boundingBox();
    expect(await faultsOf(page)).toEqual([]);
    expect(String(await download(page, /SVG/))).toContain('Online');
    await button('Lasso').click();
    const [x, y] = [label.x + label.width / 2, label.y + label.height / 2];
    await page.mouse.move(x - 30, y - 20);
    await page.mouse.down();
    for (const [across, down] of [
      [30, -20],
      [30, 20],
      [-30, 20],
    ])
      await page.mouse.move(x + across, y + down);
    await page.mouse.up();
    await page.getByText(/posts? in 1 topic$/).waitFor();

    await openTab(page, 'Words');
    await page.getByLabel('Word or phrase').fill('slow wifi');
    await listItems(page, 'Contexts').filter({ hasText: 'slow wifi' }).first().waitFor();
    expect(await faultsOf(page)).toEqual([]);

    await openTab(page, 'Posts');
    await page.getByLabel('Move these to').selectOption('no clear topic');
    await expect.poll(() => page.getByRole('button', { name: 'Topic: Online' }).count(), { timeout: 30_000 }).toBe(0);
  });
});
