import { strFromU8, unzipSync } from 'fflate';
import { pathToFileURL } from 'node:url';
import Papa from 'papaparse';
import { describe, expect, onTestFinished, test } from 'vitest';
import { escapeXml } from '../../src/core/text.ts';
import { download, drop, faultsInBothThemes, openTab, painted, usePages } from '../support/browser.js';
import { json } from '../support/cli.js';
import { BROWSER, scratchFile } from '../support/paths.js';

const WAIT = { timeout: 30_000 };
const range = (length) => Array.from({ length }, (_, at) => at);
const table = (name, header, lines) => scratchFile(name, [header, ...lines].join('\n'));
const LINKS = table('links.csv', 'source,target', [
  ...range(30).flatMap((at) => [1, 3, 7].slice(at % 3).map((step) => `n${at},n${(at + step) % 30}`)),
  'n1,',
]);
const NODES = table(
  'nodes.csv',
  'id,label,team',
  range(30).map((at) => `n${at},Node ${at},${at % 3 ? 'red' : 'R&D <b>'}`),
);
const CHOSEN = 'team=R&D <b>';
const SENTENCE = 'Filtered to where team is R&D <b>, without computing again.';

describe.skipIf(!BROWSER)('the frame', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const openView = (page) => page.getByRole('tab', { selected: true }).innerText();
  const state = (page) =>
    page.evaluate(() => {
      const { network, project } = document.querySelector('frobenius-app').workspace.result;
      return { nodes: network.nodes, selected: project.choices.selection?.conditions ?? [] };
    });

  async function openLinks(options) {
    const page = await open(options);
    await drop(page, LINKS, NODES);
    await painted(page);
    return page;
  }

  async function selectTeam(page) {
    await button(page, 'Filter').click();
    await page.getByRole('complementary', { name: 'Columns' }).getByRole('button', { name: /^R&D/ }).click();
  }

  test('the result fills the window, notes fold, and Back and a reload keep the view', async () => {
    const page = await openLinks({ viewport: { width: 1440, height: 900 } });
    const { width, height } = await page.getByRole('tabpanel').boundingBox();
    expect((width * height) / (1440 * 900)).toBeGreaterThan(0.7);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(900);

    const note = page.getByRole('listitem').filter({ hasText: '1 of 61 rows could not be used' });
    expect(await note.count()).toBe(0);
    await page.getByText(/things? to check/).click();
    await note.getByRole('button', { name: 'Review' }).click();
    expect([await openView(page), await note.count()]).toEqual(['How the file was read', 0]);

    await page.keyboard.press('ArrowDown');
    await page.getByLabel('Damping').fill('2');
    await button(page, 'Compute again').click();
    expect(await page.getByLabel('Damping').evaluate((input) => input.validationMessage)).toMatch(
      /^Damping must be (below|at most) [\d.]+\.$/,
    );
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    expect(await openView(page)).toBe('Advanced');
    await page.goBack();
    await expect.poll(() => openView(page)).toBe('How the file was read');
    await page.goBack();
    await painted(page);
  });

  test('a selection, and computing again for it, are undone and redone', async () => {
    const page = await openLinks();
    const steps = [
      { nodes: 30, selected: [] },
      { nodes: 30, selected: [CHOSEN] },
      { nodes: 10, selected: [] },
    ];
    const reaches = (step) => expect.poll(() => state(page), WAIT).toEqual(steps[step]);
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    await selectTeam(page);
    await reaches(1);
    await button(page, 'Compute again for these').click();
    await reaches(2);
    await button(page, 'Undo').click();
    await reaches(1);
    await page.keyboard.press('Control+z');
    await reaches(0);
    await page.keyboard.press('Control+Shift+z');
    await reaches(1);
    await button(page, 'Redo').click();
    await reaches(2);
    expect(await button(page, 'Redo').isDisabled()).toBe(true);
  });

  test('on a dark phone, a figure, a table and the report leave on white, and state the filter', async () => {
    const page = await openLinks({ viewport: { width: 360, height: 740 } });
    await selectTeam(page);
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await openTab(page, 'Statistics');
    const [figure, grid] = ['f-chart', 'table'].map((part) => page.locator(`figure:has(${part}):visible`).first());
    const save = (exhibit, label) => download(page, new RegExp(`^${label},`), exhibit);

    const svg = String(await save(figure, 'SVG'));
    const texts = await page.evaluate((markup) => {
      const drawn = new DOMParser().parseFromString(markup, 'image/svg+xml').querySelectorAll('text');
      return Array.from(drawn, ({ textContent }) => textContent).join('');
    }, svg);
    for (const part of [await figure.getByRole('heading').innerText(), 'Degree', SENTENCE])
      expect(texts).toContain(part);
    expect(svg).not.toMatch(/var\(|currentColor|light-dark/i);
    const pixels = await page.evaluate(
      async (png) => {
        const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        const reds = context.getImageData(0, 0, image.width, 200).data.filter((_, at) => at % 4 === 0);
        return { width: image.width, ground: reds[0], ink: reds.reduce((a, b) => Math.min(a, b)) };
      },
      (await save(figure, 'PNG')).toString('base64'),
    );
    expect(pixels).toEqual({ width: 2400, ground: 255, ink: 0x1a });

    const [header, ...rows] = Papa.parse(String(await save(grid, 'CSV')), { skipEmptyLines: true }).data;
    expect(header).toEqual([...(await grid.getByRole('columnheader').allInnerTexts()), 'filter']);
    const named = await grid.getByRole('rowheader').allInnerTexts();
    expect(rows.map(([name]) => name)).toEqual(named.map((text) => text.split('\n')[0]));
    expect([rows[0][1], rows[0].at(-1)]).toEqual(['10', SENTENCE]);
    const workbook = Object.values(unzipSync(await save(grid, 'Excel'))).map((part) => strFromU8(part));
    expect(workbook.join()).toContain(escapeXml(SENTENCE));

    const report = scratchFile('report.html', await download(page, 'Report,'));
    const paper = await page
      .context()
      .browser()
      .newPage({ viewport: { width: 703, height: 1000 } });
    onTestFinished(() => paper.close());
    await paper.emulateMedia({ media: 'print' });
    await paper.goto(pathToFileURL(report).href);
    expect(await paper.locator('main > header').innerText()).toContain(SENTENCE);
    expect(await paper.locator('main').innerText()).not.toMatch(/\b(tab|click)\b/i);
    expect(await paper.evaluate(() => document.documentElement.scrollWidth)).toBe(703);
    expect(await paper.locator('.command').innerText()).toBe(
      `frobenius network links.csv --nodes nodes.csv --select '${CHOSEN}'`,
    );
    expect((await json('network', LINKS, '--nodes', NODES, '--select', CHOSEN)).nodes).toBe(10);
  });
});
