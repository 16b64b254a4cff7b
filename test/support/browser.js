import axe from 'axe-core';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { BROWSER, CLI } from './paths.js';

/** Serves the built app as `frobenius` does. */
export async function startServer() {
  const server = spawn(process.execPath, [CLI, '--port', '0', '--no-open'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await once(server.stdout, 'data');
  return { url: /http\S+/.exec(line)[0], stop: () => server.kill() };
}

/** With `webgpu`, Chromium offers its software adapter. Without, `navigator.gpu` exists and has no adapter. */
export const launchOptions = ({ webgpu = false, args = [] } = {}) => ({
  executablePath: BROWSER,
  args: ['--disable-quic', ...(webgpu ? ['--enable-unsafe-webgpu'] : ['--disable-gpu']), ...args],
});

export const launch = (options) => chromium.launch(launchOptions(options));

/**
 * For a long job on WebGPU. Chromium takes a Vulkan driver that is not SwiftShader only through OpenGL ES, in WebGPU's
 * compatibility mode, and lavapipe is several times faster even so.
 */
export function launchOnLavapipe(driver = process.env.FROBENIUS_LAVAPIPE) {
  if (!driver) return launch({ webgpu: true });
  const throughAngle = ['--enable-gpu', '--ignore-gpu-blocklist', '--use-angle=vulkan', '--disable-vulkan-surface'];
  const args = [...throughAngle, '--use-webgpu-adapter=opengles', '--force-webgpu-compat'];
  return chromium.launch({
    ...launchOptions({ webgpu: true, args }),
    env: { ...process.env, VK_DRIVER_FILES: driver },
  });
}

/** Opens the page, and records every request (its workers' too) and every uncaught error. */
export async function openPage(browser, url, options = {}) {
  // Unless a test is about it, no page waits for the whole app to be cached.
  const usual = { viewport: { width: 1280, height: 900 }, serviceWorkers: 'block' };
  const context = await browser.newContext({ ...usual, ...options });
  const [requests, errors] = [[], []];
  context.on('request', (request) => requests.push(request.url()));
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  await page.getByRole('heading', { level: 1 }).waitFor();
  return { page, requests, errors };
}

/** Drags files from the disk onto the page, through the browser's own drag and drop. */
export async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 180, y: 300, data });
  }
  await devtools.detach();
}

export const listItems = (page, name) => page.getByRole('list', { name, exact: true }).getByRole('listitem');

/** Opens the view of that name, or else the one whose name contains it. */
export async function openTab(page, name) {
  const tabs = page.getByRole('tab', { name });
  await tabs.first().waitFor();
  const exact = page.getByRole('tab', { name, exact: true });
  await ((await exact.count()) > 0 ? exact : tabs).click();
}

export async function search(page, box, query) {
  await page.getByRole('combobox', { name: box }).fill(query);
  await page.keyboard.press('Enter');
}

/** Serious accessibility violations, and any overflow of the window's width. */
export async function faultsOf(page, options = {}) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async (given) => (await window.axe.run({ resultTypes: ['violations'], ...given })).violations,
    options,
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return [
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(overflow > 0 ? [`${overflow} px too wide`] : []),
  ];
}

/** The faults in the light theme, and then those in the dark one, where only the colours differ. */
export async function faultsInBothThemes(page) {
  await page.emulateMedia({ colorScheme: 'light' });
  const inLight = await faultsOf(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  return [
    ...inLight,
    ...(await faultsOf(page, { runOnly: ['color-contrast', 'link-in-text-block'] })).map((fault) => `dark: ${fault}`),
  ];
}

export async function download(page, name, within = page) {
  const [file] = await Promise.all([page.waitForEvent('download'), within.getByRole('button', { name }).click()]);
  return readFileSync(await file.path());
}

/** Waits until `auto` has gone past its first model, whichever view is open. */
export const blended = (page) =>
  page.waitForFunction(() => {
    const { running, result } = document.querySelector('frobenius-app')?.workspace ?? {};
    return !running && result?.evaluation?.label.startsWith('Best blend');
  });

/** Waits until the posts have been counted for their views. */
export const counted = (page) => page.locator('.verdict:visible', { hasText: /of [\d,]+ posts/ }).waitFor();

/** Unfolds the line of notes. */
export const openNotes = (page) => page.locator('.notes:not([open]) summary').click();

/** Waits until the network's picture shows the current view. */
export const painted = (page) => page.locator('.network[aria-busy=false]:visible').waitFor();

/** Gives the enclosing suite a function that opens the page. No test may raise an error or ask another origin. */
export function usePages() {
  let server, browser;
  beforeAll(async () => ([server, browser] = [await startServer(), await launch()]));
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  return async function open(options, using = browser, query = '') {
    const { page, errors, requests } = await openPage(using, server.url + query, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(errors).toEqual([]);
      expect(requests.filter((url) => new URL(url).origin !== new URL(server.url).origin)).toEqual([]);
    });
    return page;
  };
}
