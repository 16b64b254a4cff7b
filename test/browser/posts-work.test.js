import { strToU8, unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { download, drop, faultsOf, openTab, painted, usePages } from '../support/browser.js';
import { everyByte, leaks, NAMED_POSTS, NAMES } from '../support/leaks.js';
import { BROWSER, ROOT, scratchFile } from '../support/paths.js';

const WAIT = { timeout: 60_000 };

describe.skipIf(!BROWSER)('the Posts workspace', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name });
  const box = (page) => page.getByLabel('Pseudonymise authors');
  const saved = (page) => page.getByText('Saved in this browser').waitFor();

  async function openFile(name, contents, tab) {
    const page = await open();
    await drop(page, scratchFile(name, contents));
    await openTab(page, tab);
    return page;
  }

  /** The name and every byte of what a step downloads. */
  async function received(page, step) {
    // Chromium drops the eleventh download of one second.
    await page.waitForTimeout(110);
    const [file] = await Promise.all([page.waitForEvent('download'), step()]);
    return [file.suggestedFilename(), `${file.suggestedFilename()} ${everyByte(readFileSync(await file.path()))}`];
  }

  test('no byte of any pseudonymised download has a name', async () => {
    const page = await openFile('kowalski.csv', NAMED_POSTS, 'Export');
    await box(page).check();
    // This does not wait for the new results, as a quick user would not.
    const files = [await received(page, () => button(page, /^posts.csv/).click())];
    for (const tab of ['Overview', 'Topics', 'Authors', 'Compare by', 'Teach it', 'How the file was read', 'Export']) {
      await openTab(page, tab);
      const within = tab === 'Export' ? page : page.getByRole('tabpanel');
      const buttons = within.locator(
        'f-download:not([name*="with names"], [name^=labelled], [name$=png]) button:visible',
      );
      await buttons.first().waitFor();
      for (const own of await buttons.all()) files.push(await received(page, () => own.click()));
    }
    const other = scratchFile('other.csv', 'text,friend\nkowalski has a great bus,Zebulon\n');
    files.push(await received(page, () => page.getByLabel('Choose a file to label').setInputFiles(other)));
    expect(files.map(([name]) => name).join(' ')).toMatch(
      /topics.csv.*rejected.*frobenius.*report.html.*mentions.xlsx.*labelled/,
    );
    expect(leaks(Object.fromEntries(files), NAMES)).toEqual([]);
    expect(await faultsOf(page)).toEqual([]);
    expect(everyByte(await download(page, 'With names'))).toContain('zebulon');

    const project = scratchFile('shared.frobenius', await download(page, /^Project,/));
    await button(page, 'Open the mention network').click();
    await painted(page);
    const network = [];
    for (const name of [/^Project,/, /^Report,/]) network.push(await received(page, () => button(page, name).click()));
    expect(leaks(Object.fromEntries(network), NAMES)).toEqual([]);

    const colleague = await open();
    await drop(colleague, project);
    await openTab(colleague, 'Posts');
    await colleague
      .getByText(/user_\d+ is a fraud/)
      .first()
      .waitFor({ state: 'attached' });
  });

  test('a name that is also a word can be released, and the choice outlasts a reload', async () => {
    const page = await openFile('posts.csv', NAMED_POSTS, 'Export');
    await box(page).check();
    expect(String(await download(page, /^posts.csv/))).toContain('I <name> the awful');
    await page.getByRole('checkbox', { name: 'hope 20' }).check();
    await button(page, 'Release these words').click();
    await page.getByRole('checkbox', { name: 'hope released' }).waitFor();
    await saved(page);
    await page.reload();
    await openTab(page, 'Export');
    expect(await box(page).isChecked()).toBe(true);
    const table = String(await download(page, /^posts.csv/));
    expect([table.includes('I hope the awful'), table.includes('Hope')]).toEqual([true, false]);
  });

  test('a project of format 1 that asked for pseudonyms gets them', async () => {
    const members = unzipSync(readFileSync(join(ROOT, 'test/saved/format-1/posts.frobenius')));
    const manifest = JSON.parse(Buffer.from(members['frobenius-project.json']));
    members['frobenius-project.json'] = strToU8(JSON.stringify({ ...manifest, notes: { pseudonymise: true } }));
    const page = await openFile('old.frobenius', zipSync(members), 'Export');
    expect(await box(page).isChecked()).toBe(true);
    expect(String(await download(page, /^posts.csv/))).not.toMatch(/\ba\d\b/);
  });

  test('corrected labels outlast another reading, which names those that it has no place for', async () => {
    const rows = ['I love the bus,', 'I hate the long wait for the bus,Wait', 'I love the park by the river,Park'];
    const page = await openFile('reviews.csv', ['text,title', ...rows].join('\n'), 'Posts');
    const labels = () => page.locator('.verdict-cell option:checked').allTextContents();
    const shown = (...texts) => texts.map((text) => expect.stringMatching(new RegExp(`^\\s*${text}\\s*$`)));
    async function readWith(column) {
      await openTab(page, 'How the file was read');
      await page.getByRole('combobox', { name: /^Text/ }).selectOption({ label: column });
      await page.locator('.preview th', { hasText: `text${column}` }).waitFor();
      await button(page, 'Read it this way').click();
      await openTab(page, 'Posts');
    }
    for (const post of [0, 2]) await page.locator('.verdict-cell select').nth(post).selectOption('neutral');
    await button(page, 'Train again with 2 corrections').waitFor();
    await saved(page);
    await page.reload();

    await readWith('title');
    await page.getByText('1 corrected label: "I love the bus" (neutral)').waitFor({ state: 'attached' });
    await expect.poll(labels, WAIT).toEqual(shown('.*\\?.*', 'neutral'));
    await readWith('text');
    await expect.poll(labels, WAIT).toEqual(shown('neutral', '.*negative\\?.*', 'neutral'));

    await openTab(page, 'How the file was read');
    await page.getByLabel('The file holds').selectOption('network');
    await button(page, 'Read it this way').click();
    await page.getByText('Your corrected labels stay in “reviews.csv”').waitFor();
    await painted(page);
  });
});
