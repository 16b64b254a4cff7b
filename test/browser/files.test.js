import { describe, expect, test } from 'vitest';
import { download, drop, faultsOf, listItems, openNotes, openTab, usePages } from '../support/browser.js';
import { columnsOf, csvOf, LINKS, parquetOf, RATINGS, TITLES, workbookOf, zipOf } from '../support/containers.js';
import { read } from '../support/data.js';
import { BROWSER, scratchFile } from '../support/paths.js';

describe.skipIf(!BROWSER)('archives, workbooks and Parquet in the page', () => {
  const open = usePages();

  test('a file that leaves something open gets one question before the run', async () => {
    const page = await open();
    const rows = RATINGS.slice(1).map((row, at) => [...row, 1 + ((at * at) % 5)]);
    await drop(page, scratchFile('stays.csv', csvOf([['user', 'item', 'food_rating', 'room_rating'], ...rows])));
    await page.getByText(/Which column is the rating: "food_rating" \(.+\) or "room_rating" \(.+\)\?/).waitFor();
    expect(await faultsOf(page)).toEqual([]);
    await page.getByRole('button', { name: 'room_rating' }).click();
    await listItems(page, 'Recommendations').first().waitFor();
    await openNotes(page);
    expect(await page.locator('.notes').innerText()).toContain('rating: room_rating');
  });

  test('a zip gives titled lists and a workbook, and another of its files can be chosen', async () => {
    const page = await open();
    const files = {
      'ratings.parquet': parquetOf(columnsOf(RATINGS)),
      'films.xlsx': workbookOf({ Films: TITLES }),
      'friends.csv': csvOf(LINKS),
    };
    await drop(page, scratchFile('set.zip', zipOf(files)));
    expect(await listItems(page, 'Recommendations').first().innerText()).toContain('The film');
    await openNotes(page);
    await page
      .getByText('The file ratings.parquet is read. films.xlsx describes the items. Not used: friends.csv.')
      .waitFor();

    await openTab(page, 'Export');
    const lists = await read(await download(page, 'recommendations.xlsx'), { missing: 'none' });
    expect(lists.items.ids.toSorted()).toEqual(TITLES.slice(1).map(([id]) => id));

    await openNotes(page);
    await page.getByRole('button', { name: 'Review' }).first().click();
    expect(await page.getByRole('checkbox', { name: 'films.xlsx' }).isChecked()).toBe(true);
    expect(await faultsOf(page)).toEqual([]);
    await page.getByLabel('File in the archive').selectOption('friends.csv');
    await page.getByRole('button', { name: 'Read it this way' }).click();
    await page.getByText('30 nodes').first().waitFor();
  });
});
