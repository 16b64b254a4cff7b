import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { blended, counted, download, drop, listItems, openTab, painted, usePages } from '../support/browser.js';
import { json } from '../support/cli.js';
import { syntheticItems, syntheticRows, toText } from '../support/data.js';
import { makeGraph } from '../support/make-graph.js';
import { makePosts } from '../support/make-posts.js';
import { BROWSER, ROOT, scratchFile, scratchFolder } from '../support/paths.js';

const table = (name, header, lines) => scratchFile(name, [header, ...lines].join('\n'));
const tablesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.csv'))
      .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );
/** What depends on the machine or the front, and is no result. */
const findingsOf = ({ ms: _, written: __, device: ___, ...rest }) => JSON.parse(JSON.stringify(rest));

describe.skipIf(!BROWSER)('the page, the command line and the library agree', () => {
  const open = usePages();
  const shown = (page, part) =>
    page.evaluate((name) => document.querySelector('frobenius-app').workspace.result[name], part);

  /** Does a job through the command line and the library, and then downloads each of its tables from the page. */
  async function agreed(page, command, file, options = {}) {
    const library = await import(pathToFileURL(join(ROOT, 'dist/node/index.js')).href);
    const [one, other] = [scratchFolder(), scratchFolder()];
    const flags = Object.entries(options).flatMap(([key, value]) => [`--${key}`, value]);
    const printed = await json(command, file, ...flags, '--backend', 'cpu', '--out', one);
    const returned = await library[command](file, { ...options, backend: 'cpu', out: other });
    expect(findingsOf(returned)).toEqual(findingsOf(printed));
    const tables = tablesIn(one);
    expect(tablesIn(other)).toEqual(tables);
    for (const [name, text] of Object.entries(tables)) {
      await openTab(page, name === 'rejected-rows.csv' ? 'How the file was read' : 'Export');
      expect(String(await download(page, new RegExp(`^\\s*${name}\\s*$`))), name).toBe(text);
    }
    return { printed, names: Object.keys(tables) };
  }

  test('on ratings: the verdict, the blend, the lists and the tables', async () => {
    const size = { users: 150, items: 60 };
    const file = scratchFile('ratings.csv', toText(syntheticRows(size)));
    const items = scratchFile('items.csv', syntheticItems(size));
    const page = await open();
    await drop(page, file, items);
    await blended(page);
    const evaluation = await shown(page, 'evaluation');
    const tested = await agreed(page, 'evaluate', file, { items });
    expect(tested.printed).toMatchObject(findingsOf(evaluation));
    expect(tested.names).toEqual(['predictions.csv']);
    const listed = await agreed(page, 'recommend', file, { items, user: 'u3' });
    expect(listed.printed.trials).toEqual(tested.printed.trials);
    expect(listed.names).toContain('recommendations.csv');

    const save = join(scratchFolder(), 'saved.frobenius');
    const saved = await json('recommend', file, '--items', items, '--user', 'u3', '--backend', 'cpu', '--save', save);
    expect([saved.trials, saved.items]).toEqual([listed.printed.trials, listed.printed.items]);
    await drop(page, save);
    await page.getByRole('button', { name: /saved\.frobenius/ }).waitFor();
    expect(findingsOf(await shown(page, 'evaluation'))).toEqual(findingsOf(evaluation));
  });

  test('on orders with dates: the blend is chosen on the same earlier rows', async () => {
    const day = (at) => new Date(Date.UTC(2020, 0, 1 + ((at * 7) % 200))).toISOString().slice(0, 10);
    const bought = syntheticRows({ users: 200, items: 60 }).filter(([, , stars]) => stars > 3);
    const file = table(
      'orders.csv',
      'customer,product,date',
      bought.map(([user, item], at) => `${user},${item},${day(at)}`),
    );
    const page = await open();
    await drop(page, file);
    await blended(page);
    const { trials, split, verdict } = await shown(page, 'evaluation');
    expect((await json('evaluate', file, '--split', split.kind, '--backend', 'cpu')).verdict).toEqual(verdict);
    expect(split.kind).toBe('month');
    expect((await agreed(page, 'recommend', file)).printed.trials).toEqual(JSON.parse(JSON.stringify(trials)));
  });

  test('on a network: the scores, the communities and the tables', async () => {
    const file = table('links.csv', 'source,target', makeGraph(4000));
    const page = await open();
    await drop(page, file);
    await painted(page);
    const { rankings, modularity } = await shown(page, 'network');
    const { printed, names } = await agreed(page, 'network', file, { repeats: 'add' });
    expect(printed.modularity).toBe(modularity);
    expect(printed.pagerank).toEqual(rankings.find(({ id }) => id === 'pagerank').top);
    expect(names).toEqual(expect.arrayContaining(['nodes.csv', 'communities.csv']));
  });

  test('on posts: the accuracy, the topics and the tables', async () => {
    const file = table('posts.csv', 'id,time,author,label,text', makePosts(800));
    const page = await open();
    await drop(page, file);
    await counted(page);
    const { sentiment, topics } = await shown(page, 'posts');
    const { printed, names } = await agreed(page, 'posts', file);
    expect([printed.sentiment.accuracy, printed.groups.length]).toEqual([sentiment.accuracy, topics]);
    await openTab(page, 'Topics');
    await listItems(page, 'Topics').first().waitFor();
    const listed = await listItems(page, 'Topics').allInnerTexts();
    expect(listed).toEqual(printed.groups.slice(0, listed.length).map(({ name, posts }) => `${name}\n${posts}`));
    expect(names).toEqual(expect.arrayContaining(['posts.csv', 'groups.csv', 'authors.csv']));
  });
});
