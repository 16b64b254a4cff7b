import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  download,
  drop,
  faultsInBothThemes,
  launch,
  listItems,
  openTab,
  painted,
  search,
  usePages,
} from '../support/browser.js';
import { describeCondition } from '../../src/filter/describe.ts';
import { read, syntheticRows, toText } from '../support/data.js';
import { makeGraph } from '../support/make-graph.js';
import { BROWSER, DATA, dataFile, scratchFile } from '../support/paths.js';

const WAIT = { timeout: 60_000 };

describe.skipIf(!BROWSER)('the Network workspace', () => {
  const open = usePages();
  const button = (page, name) => page.getByRole('button', { name });
  const leader = (page) => listItems(page, 'Most central').first().innerText();
  const nodeTable = (page) => page.getByRole('region', { name: 'Nodes', exact: true });
  const firstRow = (page) => nodeTable(page).getByRole('rowheader').first().innerText();
  const counts = (page, text) =>
    page
      .getByRole('group', { name: /^Filter/ })
      .getByText(text)
      .waitFor();
  const text = async (page, name) => String(await download(page, name));
  const heading = (page, name) => page.getByRole('heading', { name }).first().waitFor();

  async function openSample(name, options) {
    const page = await open(options);
    await button(page, name).click();
    await painted(page);
    return page;
  }

  /** Selects a node, and gives the middle of the handle that then lies on it. */
  async function placeOf(page, name) {
    await search(page, 'Find a node', name);
    await heading(page, name);
    await painted(page);
    const { x, y, width } = await button(page, 'Move the selected node').boundingBox();
    await button(page, 'Clear the selection').click();
    await button(page, 'Move the selected node').waitFor({ state: 'detached' });
    return [x + width / 2, y + width / 2];
  }

  /** For each of the first two community colours, how much of the picture has it and where its middle is. */
  const patches = (page) =>
    page.locator('.network canvas').evaluate((canvas) => {
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      pen.drawImage(canvas, 0, 0);
      const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
      return [
        [0x44, 0x72, 0xe0],
        [0xf0, 0x85, 0x19],
      ]
        .map((color) => {
          const xs = [];
          for (let at = 0; at < data.length; at += 4)
            if (color.every((value, channel) => Math.abs(data[at + channel] - value) < 8))
              xs.push((at / 4) % canvas.width);
          return xs.sort((a, b) => a - b);
        })
        .map((xs) => ({
          pixels: xs.length,
          left: xs[Math.floor(0.02 * xs.length)],
          right: xs[Math.floor(0.98 * xs.length)],
        }));
    });

  test.skipIf(!DATA).each([
    { name: 'on WebGPU', webgpu: true, query: '?backend=gpu', device: /^WebGPU/ },
    { name: 'with no adapter and no WebGL', webgpu: false, query: '', device: /^CPU/ },
  ])('political blogs from drop to download, $name', async ({ webgpu, query, device }) => {
    const own = await launch({ webgpu, args: webgpu ? [] : ['--disable-3d-apis'] });
    onTestFinished(() => own.close());
    const page = await open({}, own, query);
    await drop(page, dataFile('graph-formats/polblogs.gml'));
    await painted(page);
    expect(await leader(page)).toMatch(/dailykos\.com\s+0\.0179/);
    const camps = (await patches(page)).sort((a, b) => a.left - b.left);
    expect(Math.min(...camps.map(({ pixels }) => pixels))).toBeGreaterThan(1000);
    expect(camps[0].right).toBeLessThan(camps[1].left);

    await openTab(page, 'Export');
    expect(
      String(await download(page, 'nodes.csv'))
        .trim()
        .split('\r\n'),
    ).toHaveLength(1 + 1490);
    expect((await read(await download(page, 'network.gexf'))).rows.kept).toBe(19_022);
    expect((await download(page, 'network.png')).toString('latin1', 1, 4)).toBe('PNG');
    expect(String(await download(page, 'network.svg'))).toContain('>dailykos.com<');
    expect(await page.locator('.device').innerText()).toMatch(device);
  });

  test.skipIf(!DATA)('a filter holds in every view, export and report, with the counts of the raw file', async () => {
    const raw = readFileSync(dataFile('graph-formats/polblogs.gml'), 'utf8');
    const sideOf = new Map(
      Array.from(raw.matchAll(/\sid (\d+)\s+label .*\s+value (\d)/g), ([, id, side]) => [id, side]),
    );
    const listed = Array.from(raw.matchAll(/source (\d+)\s+target (\d+)/g), ([, a, b]) => (a === b ? [] : `${a} ${b}`));
    const pairs = [...new Set(listed.flat())].map((pair) => pair.split(' '));
    const degrees = Map.groupBy(pairs.flat(), String);
    const nodes = [...degrees.keys()].filter((id) => degrees.get(id).length >= 20);
    const links = pairs.filter((ends) => ends.every((id) => nodes.includes(id)));
    const [nodeCount, linkCount] = [nodes, links].map(({ length }) => length.toLocaleString('en'));
    const named = describeCondition('degree=20..');

    const page = await open({ colorScheme: 'dark' });
    await drop(page, dataFile('graph-formats/polblogs.gml'));
    await painted(page);
    await page.getByRole('button', { name: 'Filter', exact: true }).click();
    await page.getByLabel('degree from', { exact: true }).fill('20');
    await page.keyboard.press('Enter');
    await counts(page, `${nodeCount} of 1,490 nodes · ${linkCount} of 19,022 links`);
    const svg = await text(page, 'network.svg');
    for (const part of [`${nodeCount} of 1,490 nodes and ${linkCount} directed links`, named, 'fill="#ffffff"/>'])
      expect(svg).toContain(part);
    expect(svg).not.toContain('#191c25');

    await openTab(page, 'Compare by');
    await page.getByLabel('Column to compare by').selectOption('value');
    const left = nodes.filter((id) => sideOf.get(id) === '0');
    expect(await text(page, 'scores-by-value.csv')).toMatch(new RegExp(`^0,${left.length},.*${named}`, 'm'));
    const across = links.filter(([a, b]) => sideOf.get(a) === '0' && sideOf.get(b) === '1');
    expect(await text(page, 'mixing-by-value.svg')).toContain(`>${across.length}<`);
    await openTab(page, 'Statistics');
    expect(await text(page, 'statistics.csv')).toMatch(`Links,${links.length},`);
    await openTab(page, 'Export');
    expect((await text(page, 'nodes.csv')).split('\n').filter((row) => row.includes(named))).toHaveLength(nodes.length);
    expect((await read(await download(page, 'network.gexf'))).rows.kept).toBe(links.length);
    const report = (await text(page, 'Report')).replace(/\s+/g, ' ');
    for (const part of [`${nodeCount} nodes and ${linkCount} directed`, named, 'Assortativity'])
      expect(report).toContain(part);

    await button(page, 'Compute again for these').click();
    await page.getByText('The results were computed again from these alone').waitFor();
    expect(await text(page, 'network.svg')).toMatch(new RegExp(`${nodeCount} of 1,490 nodes[^]*Computed only from`));
  });

  test('a node is selected in the table or the picture, and stays where it is dragged', async () => {
    const page = await openSample('Try Les Misérables');
    await openTab(page, 'Nodes');
    await nodeTable(page).getByRole('button', { name: 'Javert' }).click();
    await heading(page, '17 neighbours');
    await painted(page);
    expect(await text(page, 'network.svg')).toMatch(/font-weight="700">Javert</);

    const [x, y] = await placeOf(page, 'Myriel');
    await page.mouse.move(x, y);
    await expect.poll(() => page.locator('.node-tip').innerText(), WAIT).toContain('Myriel');
    await page.mouse.click(x, y);
    await heading(page, '10 neighbours');
    await openTab(page, 'Nodes');
    await expect.poll(() => nodeTable(page).locator('tr.own').innerText(), WAIT).toContain('Myriel');
    expect(await firstRow(page)).not.toBe('Valjean');

    await openTab(page, 'Picture');
    const [fromX, fromY] = await placeOf(page, 'Valjean');
    await page.mouse.move(fromX, fromY);
    await page.locator('.node-tip').getByText('Valjean', { exact: true }).waitFor();
    await page.mouse.down();
    await page.mouse.move(fromX + 50, fromY - 40, { steps: 3 });
    await page.mouse.up();
    await page.locator('.dragged').waitFor({ state: 'detached' });
    expect(await placeOf(page, 'Valjean')).toEqual([expect.closeTo(fromX + 50, 0), expect.closeTo(fromY - 40, 0)]);
  });

  test('a renamed community, a neighbourhood, personalized ranks, a path and sorting', async () => {
    const page = await openSample('Try Les Misérables');
    await openTab(page, 'Communities');
    await page.getByLabel('Name of Myriel').fill('Digne');
    await page.keyboard.press('Enter');
    await button(page, 'Show only these: Digne').click();
    await counts(page, '10 of 77 nodes');
    await search(page, 'Find a node', 'napo');
    await button(page, 'Only neighbours').click();
    await counts(page, '2 of 77 nodes');
    await button(page, 'Remove the filter: community is Digne').click();
    await button(page, 'Within 2 links').click();
    await counts(page, '11 of 77 nodes');
    await button(page, 'Clear filter').click();

    await button(page, 'Rank others from here').click();
    await page.getByText('It starts from Napoleon').waitFor();
    expect(await leader(page)).toContain('Myriel');
    expect(await listItems(page, 'Most central').getByText('Napoleon').count()).toBe(0);
    await search(page, 'Find a node', 'napo');
    await button(page, 'Path to…').click();
    await search(page, 'Find a node', 'gavroche');
    await expect
      .poll(() => listItems(page, 'Path').getByRole('button').allInnerTexts(), WAIT)
      .toEqual(['Napoleon', 'Myriel', 'Valjean', 'Gavroche']);

    await openTab(page, 'Nodes');
    await nodeTable(page).getByRole('button', { name: 'Node', exact: true }).click();
    await expect.poll(() => firstRow(page), WAIT).toBe('Anzelma');
  });

  test('the direction switch, a node table and the resolution each change the results', async () => {
    const page = await open();
    await drop(page, scratchFile('links.csv', 'source,target\nhub,a\nhub,b\nhub,c\nc,d\n'));
    await expect.poll(() => leader(page), WAIT).toContain('hub');
    await button(page, /^Directed/).click();
    await page.getByText('it is acyclic').waitFor({ state: 'attached' });
    await expect.poll(() => leader(page), WAIT).toMatch(/^d\s/);

    await drop(
      page,
      scratchFile('people.csv', 'id,name,team\nd,<img src=x onerror=alert(1)>,red\na,Ann,red\nb,Bo,blue\n'),
    );
    await expect.poll(() => leader(page), WAIT).toContain('<img src=x');
    await page.getByLabel('Colour by').selectOption('team');
    await button(page, 'red 2').click();
    await counts(page, '2 of 5 nodes');
    await button(page, 'Clear filter').click();

    await openTab(page, 'Communities');
    await page.getByRole('tabpanel').getByLabel('Resolution').selectOption('0.25');
    await heading(page, '1 community');
  });

  test('a two-mode list plays through time, and is projected', async () => {
    const page = await open();
    const rows = ['ann,chess,2021-03-01', 'bo,chess,2021-04-01', 'bo,choir,2022-05-01', 'cy,choir,2023-06-01'];
    await drop(page, scratchFile('clubs.csv', ['source,target,date', ...rows].join('\n')));
    await page.getByLabel('Step').selectOption('year');
    await button(page, 'Play').click();
    await page.getByText('Computed for 2023: 2 nodes, 1 link').waitFor();
    await page.getByRole('slider', { name: 'Period' }).fill('0');
    await page.getByText('Computed for 2021: 3 nodes, 2 links').waitFor();
    expect(await leader(page)).toContain('chess');
    await page.getByRole('combobox', { name: 'Nodes' }).selectOption('source');
    await heading(page, 'Most central');
    await expect
      .poll(() => listItems(page, 'Most central').getByRole('button').allInnerTexts(), WAIT)
      .toEqual(['bo', 'ann', 'cy']);
  });

  test('a bad file loses nothing, and ratings and networks take turns', async () => {
    const page = await openSample('Try the karate club');
    await drop(page, scratchFile('cut.gml', 'graph [ node [ id 1 ] node ['));
    await page.getByRole('alert').getByText('cut off').waitFor();
    await search(page, 'Find a node', '34');
    await heading(page, '17 neighbours');
    await drop(page, scratchFile('ratings.csv', toText(syntheticRows())));
    await listItems(page, 'Recommendations').first().waitFor();
    await drop(page, scratchFile('one.gml', 'graph [ node [ id 1 ] ]'));
    await page.getByText('1 is the only node').waitFor();
    await painted(page);
    expect(await leader(page)).toMatch(/^1\s+1$/);
  });

  test('the theme button recolours the page and the picture alike, also after a reload', async () => {
    const page = await open({ colorScheme: 'light' });
    await button(page, 'Switch between light and dark').click();
    await page.reload();
    await button(page, 'Try the karate club').click();
    await painted(page);
    const ground = await page.locator('.network canvas').evaluate((canvas) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(canvas, 0, 0);
      const behind = getComputedStyle(canvas.closest('[role=tabpanel]')).backgroundColor;
      return [behind, `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')})`];
    });
    expect(ground).toEqual(Array(2).fill('rgb(25, 28, 37)'));
  });

  test('a million edges go through, and the picture says what it leaves out', async () => {
    const page = await open();
    await drop(page, scratchFile('large.csv', `source,target\n${[...makeGraph(1_000_000)].join('\n')}`));
    await page.getByText('Too large to draw whole').waitFor();
    await painted(page);
    await openTab(page, 'Communities');
    expect(await page.getByRole('heading', { name: '200 communities' }).count()).toBe(1);
  });

  test('no view overflows at 360 px or has a serious axe violation, light or dark', async () => {
    const page = await openSample('Try the karate club', { viewport: { width: 360, height: 740 } });
    await page.locator('.notes summary').click();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await search(page, 'Find a node', '1');
    await button(page, 'Style').click();
    const ready = {
      Picture: '.handle',
      Nodes: 'tr.own',
      Communities: '.communities',
      Statistics: 'f-chart svg',
      'Compare by': 'f-chart svg',
      Export: '.roomy',
      Measures: 'f-chart svg',
    };
    for (const [tab, selector] of Object.entries(ready)) {
      if (tab !== 'Picture') await openTab(page, tab);
      await page.getByRole('tabpanel').locator(selector).first().waitFor();
      expect(await faultsInBothThemes(page), tab).toEqual([]);
      await page.keyboard.press('Escape');
    }
  });
});
