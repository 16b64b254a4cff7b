import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  counted,
  download,
  drop,
  faultsOf,
  launch,
  listItems,
  openPage,
  openTab,
  painted,
} from '../support/browser.js';
import { syntheticRows, toText } from '../support/data.js';
import { laterVersion, listen, staticHost } from '../support/hosting.js';
import { APP, BROWSER, scratchFile, scratchFolder } from '../support/paths.js';

const WAIT = { timeout: 30_000 };
const RATINGS = scratchFile('ratings.csv', toText(syntheticRows()));
const button = (page, name) => page.getByRole('button', { name });
const installed = (page) => page.getByText('This page now works offline').waitFor();

/** The single file, alone in its folder. */
function onStick() {
  const path = join(scratchFolder(), 'my copy.html');
  copyFileSync(join(APP, 'frobenius.html'), path);
  return pathToFileURL(path).href;
}

const JOBS = {
  async network(page) {
    await button(page, 'Try the karate club').click();
    await painted(page);
    expect(await listItems(page, 'Most central').first().innerText()).toMatch(/34/);
  },
  async posts(page) {
    await button(page, 'Try posts').click();
    await counted(page);
    await openTab(page, 'Export');
    expect(String(await download(page, 'digest.csv'))).toMatch(/^\ufeffgroup,rank,/);
  },
  async ratings(page) {
    await drop(page, RATINGS);
    await expect.poll(() => listItems(page, 'Recommendations').count(), WAIT).toBe(10);
  },
};

async function runEachWorkspace(page) {
  await JOBS.network(page);
  await page.reload();
  await JOBS.posts(page);
  await JOBS.ratings(page);
}

/** Enough posts that helpers tokenize them. Returns those helpers. */
async function startHelpers(page) {
  const rows = Array.from(
    { length: 9000 },
    (_, post) => `user${post % 9},what a ${['good', 'bad'][post % 2]} day ${post}`,
  );
  const [session] = page.workers();
  await drop(page, scratchFile('posts.csv', `author,text\n${rows.join('\n')}`));
  await expect.poll(() => page.workers().length, WAIT).toBeGreaterThan(1);
  return page.workers().filter((worker) => worker !== session);
}

describe.skipIf(!BROWSER)('with no network', () => {
  let browser;
  beforeAll(async () => (browser = await launch()));
  afterAll(() => browser.close());

  async function open(url, options, using = browser) {
    const { page, errors, requests } = await openPage(using, url, { serviceWorkers: 'allow', ...options });
    onTestFinished(async () => {
      await page.context().close();
      expect(errors).toEqual([]);
    });
    page.setDefaultTimeout(WAIT.timeout);
    await page.locator('.device').waitFor();
    return { page, requests };
  }

  test('the single file runs a job in each workspace, and asks for no other file', async () => {
    const url = onStick();
    const { page, requests } = await open(url, { offline: true });
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => reportError(event.blockedURI)),
    );
    expect(await page.locator('.brand img').evaluate((logo) => logo.naturalWidth)).toBeGreaterThan(0);
    await runEachWorkspace(page);
    expect(requests.filter((asked) => asked !== url && !/^(blob|data):/.test(asked))).toEqual([]);
  });

  test('the single file has the code that the app loads late: it writes a workbook and reads it back', async () => {
    const { page } = await open(onStick(), { offline: true });
    await JOBS.posts(page);
    await drop(page, scratchFile('again.xlsx', await download(page, 'posts.xlsx')));
    await page.getByRole('heading', { name: 'again.xlsx' }).waitFor();
    await counted(page);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('the single file computes on WebGPU, and opens the lesson link that it gives', async () => {
    const withGpu = await launch({ webgpu: true });
    onTestFinished(() => withGpu.close());
    const { page } = await open(`${onStick()}?backend=gpu`, { offline: true }, withGpu);
    await JOBS.network(page);
    expect(await page.locator('.device').innerText()).toMatch(/^WebGPU/);

    await page.goto(`${onStick()}#classroom/lessons/power`);
    await page.locator('.experiment[aria-busy=false] .formula').waitFor();
    for (let step = 0; step < 2; step++) await page.getByRole('button', { name: 'Step', exact: true }).click();
    await button(page, 'Copy link').click();
    await page.getByText(/Copied|to copy it/).waitFor();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    expect(link).toMatch(/^file:/);
    const { page: student } = await open(link, { offline: true });
    await expect
      .poll(() => student.locator('.caption').innerText(), WAIT)
      .toBe(await page.locator('.caption').innerText());
    expect(await student.locator('.count').innerText()).toMatch(/\b2 of/);
  });

  test('the app installs from a sub-path, then runs a job in each workspace, with threads', async () => {
    const host = await staticHost();
    const { page } = await open(host.url);
    await installed(page);
    expect(await faultsOf(page)).toEqual([]);
    const devtools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    host.stop();
    await page.context().setOffline(true);

    // The first job runs in the tab of the first visit, and the others after a reload.
    await runEachWorkspace(page);
    expect(await page.workers()[0].evaluate(() => crossOriginIsolated)).toBe(true);
    await page.goto(`${host.url}?backend=cpu`);
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Download the app').click()]);
    expect(file.suggestedFilename()).toBe('frobenius.html');
    expect(readFileSync(await file.path()).equals(readFileSync(join(APP, 'frobenius.html')))).toBe(true);
  });

  test('an update waits for open work, whose tab can still load the old code', async () => {
    const host = await staticHost();
    const { page: working } = await open(host.url);
    await installed(working);
    await JOBS.network(working);

    host.deploy(laterVersion('Later'));
    const idle = await working.context().newPage();
    await idle.goto(host.url);
    await idle.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await button(idle, 'Use the new version').click();
    await idle.getByText('open in another tab').waitFor();

    expect(await listItems(working, 'Most central').first().isVisible()).toBe(true);
    expect(await button(working, 'Use the new version').count()).toBe(0);
    await JOBS.ratings(working);
    expect([await working.title(), await idle.title()]).toEqual(['Frobenius', 'Frobenius']);

    await working.close();
    host.stop();
    await Promise.all([idle.waitForEvent('load'), button(idle, 'Use the new version').click()]);
    expect(await idle.title()).toBe('Later');
    await JOBS.network(idle);
  });

  test.each([
    { name: 'the single file', address: onStick },
    // The host sends no policy with the workers, and so each visit gives them theirs in another way.
    { name: 'the hosted app, on a first visit,', address: async () => (await staticHost()).url },
    { name: 'the installed app', address: async () => (await staticHost()).url, installs: true },
  ])('$name lets neither its page nor a worker reach another server', async ({ address, installs }) => {
    const other = await listen((_, response) =>
      response.writeHead(200, { 'Content-Type': 'text/javascript', 'Access-Control-Allow-Origin': '*' }).end(),
    );
    // As text, since the test runner would rewrite the import. It counts the ways that got through.
    const tryEachWay = `Promise.allSettled([
      fetch('${other.origin}', { method: 'POST', mode: 'no-cors' }),
      import('${other.origin}'),
    ]).then((outcomes) => outcomes.filter(({ status }) => status === 'fulfilled').length)`;

    const { page } = await open(await address(), { serviceWorkers: installs ? 'allow' : 'block' });
    if (installs) {
      await installed(page);
      await page.reload();
      await page.locator('.device').waitFor();
    }
    const [session] = page.workers();
    const [helper] = await startHelpers(page);
    for (const place of [page, session, helper]) expect(await place.evaluate(tryEachWay)).toBe(0);
    await page.evaluate(
      (src) =>
        Object.assign(new Image(), { src })
          .decode()
          .catch(() => {}),
      other.origin,
    );
    expect(other.asked).toEqual([]);
    await page.getByText('9,000 posts').first().waitFor();
    await page.getByRole('tab', { name: 'Export' }).waitFor();

    // A page without the policy does get through.
    await page.goto((await listen((_, response) => response.end())).origin);
    expect(await page.evaluate(tryEachWay)).toBe(2);
  });

  test('the single file and the app carry the licences of what their workers bundle', () => {
    for (const name of ['frobenius.html', 'licences.md'])
      expect(/^## .*papaparse/m.test(readFileSync(join(APP, name), 'utf8')), name).toBe(true);
  });

  test('code that cannot be fetched gets a plain message', async () => {
    const host = await staticHost();
    const { page } = await open(host.url, { serviceWorkers: 'block' });
    host.stop();
    await button(page, 'Try posts').click();
    expect(await page.getByRole('alert').innerText()).toMatch(/could not be loaded. Reload the page/);
  });

  test('the first screen needs under 200 KB of compressed script, its worker’s included', async () => {
    const host = await staticHost();
    await open(host.url, { serviceWorkers: 'block' });
    const scripts = host.asked.filter((url) => url.endsWith('.js')).map((url) => url.slice(url.indexOf('assets/')));
    expect(scripts).toContainEqual(expect.stringContaining('web-session'));
    const sizes = scripts.map((name) => gzipSync(readFileSync(join(APP, name))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
  });
});
