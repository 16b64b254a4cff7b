import { unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { download, drop, launchOptions, listItems, openTab, painted, startServer } from '../support/browser.js';
import { APP, BROWSER, ROOT, scratchFile, scratchFolder } from '../support/paths.js';

const WAIT = { timeout: 30_000 };
const SAVED = join(ROOT, 'test/saved/format-1');
const MANIFEST = 'frobenius-project.json';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const saved = (page) => page.getByText('Saved in this browser').waitFor();
const recent = (page) => listItems(page, 'Recent projects').allInnerTexts();

/** A ring of nodes that are named after the file. The notes make it longer than one chunk of the cipher. */
function linksOf(name) {
  const rows = Array.from({ length: 300 }, (_, at) => `${name}${at},${name}${(at + 1) % 300},${'note'.repeat(2000)}`);
  return ['source,target,note', ...rows].join('\n');
}

/** A text as Chromium may store it. */
const spellings = (text) => [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()];

function filesWith(profile, secrets) {
  return readdirSync(profile, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => {
      try {
        const bytes = readFileSync(path);
        return secrets.some((secret) => bytes.includes(secret));
      } catch (error) {
        // The browser is running.
        if (error.code === 'ENOENT') return false;
        throw error;
      }
    });
}

async function keysIn(page) {
  const keys = await page.evaluate(async () => {
    const entries = await (await caches.open('frobenius-keys')).matchAll();
    return Promise.all(entries.map(async (entry) => [...(await entry.bytes())]));
  });
  return keys.map((key) => Buffer.from(key));
}

/** Stores projects as version 1 of the database did: each entry in the clear, and each member under its path. */
async function storeAsReleased(page, projects) {
  const given = Object.entries(projects).map(([id, { [MANIFEST]: manifest, ...members }]) => {
    const { format, name, notes } = JSON.parse(Buffer.from(manifest));
    const entry = { id, revision: 3, summary: 'Some rows', name, notes, bytes: 9, format, updated: 1.7e12 };
    return [entry, Object.entries(members).map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')])];
  });
  await page.evaluate(async (all) => {
    const opening = indexedDB.open('frobenius', 1);
    await new Promise((resolve) => opening.addEventListener('upgradeneeded', resolve));
    const entries = opening.result.createObjectStore('projects', { keyPath: 'id' });
    const blobs = opening.result.createObjectStore('members');
    for (const [entry, members] of all) {
      entries.put(entry);
      for (const [path, text] of members) blobs.put(new Blob([Uint8Array.fromBase64(text)]), [entry.id, path]);
    }
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, given);
}

describe.skipIf(!BROWSER)("the browser's profile", () => {
  let server;
  beforeAll(async () => (server = await startServer()));
  afterAll(() => server.stop());

  async function openProfile(profile = scratchFolder()) {
    const args = ['--host-resolver-rules=MAP classroom.test 127.0.0.1', '--no-proxy-server'];
    const context = await chromium.launchPersistentContext(profile, {
      ...launchOptions({ args }),
      serviceWorkers: 'block',
    });
    onTestFinished(() => context.close());
    context.on('dialog', (dialog) => dialog.accept());
    async function visit(url = server.url) {
      const page = await context.newPage();
      await page.goto(url);
      return page;
    }
    return { profile, context, visit };
  }

  async function keep(page, name) {
    await page.getByRole('heading', { level: 1 }).waitFor();
    await drop(page, scratchFile(`${name}.csv`, linksOf(name)));
    await painted(page);
    await saved(page);
  }

  test.each([
    ['served', () => server.url],
    ['as one file', () => `file://${APP}/frobenius.html`],
  ])('keeps neither the input nor the key of a deleted project, %s', async (_, url) => {
    const { profile, context, visit } = await openProfile();
    const [first, second, list] = [await visit(url()), await visit(url()), await visit(url())];
    await keep(first, 'Quillfeather');
    const [key] = await keysIn(list);
    await keep(second, 'Marrowgate');
    const [keys, texts] = [await keysIn(list), ['Quillfeather', 'Marrowgate'].flatMap(spellings)];
    expect([filesWith(profile, texts), filesWith(profile, keys).length]).toEqual([[], 2]);

    // The tabs stay open, so the browser cannot yet erase what they have read.
    await button(list, 'Delete Quillfeather.csv').click();
    await expect.poll(() => recent(list), WAIT).toHaveLength(1);
    expect([filesWith(profile, [key, ...texts]), filesWith(profile, keys).length]).toEqual([[], 1]);
    await button(list, 'Forget everything').click();
    await expect.poll(() => recent(list), WAIT).toEqual([]);
    expect(filesWith(profile, [...keys, ...texts])).toEqual([]);

    const rescued = Object.entries(unzipSync(await download(second, 'Project,')));
    expect(String(Buffer.from(rescued.find(([path]) => path.endsWith('.csv'))[1]))).toBe(linksOf('Marrowgate'));
    await context.close();
    // The history of downloads has the project's name, but none of its rows.
    expect(filesWith(profile, [...keys, ...['Quillfeather', 'Marrowgate1'].flatMap(spellings)])).toEqual([]);
  });

  test('projects that version 1 stored are encrypted, and open whole after a restart', async () => {
    const names = ['auto', 'network', 'posts'];
    const projects = Object.fromEntries(
      names.map((name) => [name, unzipSync(readFileSync(`${SAVED}/${name}.frobenius`))]),
    );
    const manifest = JSON.parse(Buffer.from(projects.auto[MANIFEST]));
    projects.auto[MANIFEST] = Buffer.from(JSON.stringify({ ...manifest, notes: { stars: [['001', 4]] } }));
    const inputs = Object.values(projects)
      .flatMap(Object.entries)
      .flatMap(([path, bytes]) => (path.startsWith('inputs/') ? [Buffer.from(bytes)] : []));

    const { profile, context, visit } = await openProfile();
    const page = await visit(`${server.url}icon.svg`);
    await storeAsReleased(page, projects);
    expect(filesWith(profile, inputs).length).toBeGreaterThan(0);
    await page.goto(server.url);
    await expect.poll(() => keysIn(page), WAIT).toHaveLength(names.length);
    await page.evaluate(() => navigator.locks.request('frobenius-projects', () => {}));
    await page.close();
    await expect.poll(() => filesWith(profile, inputs), WAIT).toEqual([]);
    await context.close();

    const again = await (await openProfile(profile)).visit();
    for (const { [MANIFEST]: about, ...members } of Object.values(projects)) {
      const { name, notes } = JSON.parse(Buffer.from(about));
      await button(again, name).click();
      await saved(again);
      const { [MANIFEST]: now, ...kept } = unzipSync(await download(again, 'Project,'));
      expect(JSON.parse(Buffer.from(now))).toMatchObject({ name, notes });
      expect(Object.keys(kept).sort()).toEqual(Object.keys(members).sort());
      expect(Object.keys(kept).filter((path) => Buffer.compare(kept[path], members[path]))).toEqual([]);
      await button(again, 'Projects').click();
    }
  });

  test('a project of version 1 that there is no room to encrypt still opens', async () => {
    const { context, visit } = await openProfile();
    const page = await visit(`${server.url}icon.svg`);
    await storeAsReleased(page, { posts: unzipSync(readFileSync(`${SAVED}/posts.frobenius`)) });
    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(server.url).origin, quotaSize: 1 });
    await page.goto(server.url);
    await listItems(page, 'Recent projects').getByRole('button').first().click();
    await openTab(page, 'Posts');
    expect(await page.getByLabel('Label of post 1', { exact: true }).inputValue()).toMatch(/./);
  });

  test('a project whose key the browser has lost is told as unreadable, and can be deleted', async () => {
    const page = await (await openProfile()).visit();
    await keep(page, 'Quillfeather');
    await page.evaluate(() => caches.delete('frobenius-keys'));
    await button(page, 'Projects').click();
    await button(page, 'Delete Unreadable project').click();
    await expect.poll(() => recent(page), WAIT).toEqual([]);
  });

  test('plain http keeps projects too, and says that it cannot encrypt them', async () => {
    const { profile, visit } = await openProfile();
    const page = await visit(server.url.replace('127.0.0.1', 'classroom.test'));
    await keep(page, 'Quillfeather');
    await page.reload();
    await painted(page);
    await button(page, 'Projects').click();
    await page.getByText('they are not encrypted').waitFor();
    await button(page, 'Forget everything').click();
    await expect.poll(() => recent(page), WAIT).toEqual([]);
    await page.close();
    await expect.poll(() => filesWith(profile, spellings('Quillfeather1')), WAIT).toEqual([]);
  });

  test.each([true, false])(
    'is asked to persist at the first save, and the page tells its answer: %s',
    async (answer) => {
      const { context, visit } = await openProfile();
      await context.addInitScript((given) => {
        window.asked = 0;
        navigator.storage.persist = async () => (window.asked++, given);
      }, answer);
      const page = await visit();
      await button(page, /^Try the karate club/).waitFor();
      expect(await page.evaluate(() => window.asked)).toBe(0);
      await button(page, /^Try the karate club/).click();
      await saved(page);
      expect([await page.evaluate(() => window.asked), await button(page, 'which may clear it').count()]).toEqual([
        1,
        +!answer,
      ]);
      await button(page, 'Projects').click();
      await button(page, 'Forget everything').waitFor();
      expect(await page.getByText('has not promised to keep').count()).toBe(+!answer);
    },
  );
});
