import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/node/cli.js');
export const APP = join(ROOT, 'dist/app');

/** The folder of public data sets. Tests that need it are skipped without it. */
export const DATA = process.env.FROBENIUS_DATA && resolve(process.env.FROBENIUS_DATA);
export const dataFile = (name) => join(DATA, name);

/** Other tools' results, which are kept beside the data. */
export function reference(name) {
  const path = DATA && join(DATA, '../reference', name);
  return path && existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const onPath = (names) =>
  process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

export const FIREFOX = [process.env.FROBENIUS_FIREFOX, ...onPath(['firefox-esr', 'firefox'])].find(
  (path) => path && existsSync(path),
);

export const BROWSER = [
  process.env.FROBENIUS_BROWSER,
  ...onPath(BROWSER_NAMES),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
].find((path) => path && existsSync(path));

/** The software Vulkan driver that comes with Chromium. It gives Node a WebGPU adapter on a machine with no GPU. */
export const SWIFTSHADER =
  BROWSER &&
  [dirname(realpathSync(BROWSER)), '/usr/lib/chromium']
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find((path) => existsSync(path));

/** Mesa's software Vulkan driver, which gives Firefox a WebGPU adapter. */
const DRIVERS = '/usr/share/vulkan/icd.d';
export const LAVAPIPE = (existsSync(DRIVERS) ? readdirSync(DRIVERS) : [])
  .filter((name) => name.startsWith('lvp_icd'))
  .map((name) => join(DRIVERS, name))[0];

export const scratchFolder = () => mkdtempSync(join(process.env.FROBENIUS_SCRATCH ?? tmpdir(), 'frobenius-'));

export function scratchFile(name, contents) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}
