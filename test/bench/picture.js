// Frames a second in a browser with no GPU: for Marvel's 19,091 nodes, and for a map of 100,000 synthetic posts.
import { drop, launch, openPage, openTab, painted, search, startServer } from '../support/browser.js';
import { makePosts } from '../support/make-posts.js';
import { BROWSER, DATA, dataFile } from '../support/paths.js';
import { printTable, save, SEED } from './harness.js';

const STEPS = 120;

/** Moves the mouse once in each frame, as a hand does, and times the frames. */
async function measure(page, step) {
  await page.evaluate(() => {
    const times = (window.frameTimes = []);
    const record = (time) => window.frameTimes === times && (times.push(time), requestAnimationFrame(record));
    requestAnimationFrame(record);
  });
  for (let at = 0; at < STEPS; at++) await step(at);
  const times = await page.evaluate(() => window.frameTimes.splice(0));
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  return [((1000 * gaps.length) / (times.at(-1) - times[0])).toFixed(0), `${Math.max(...gaps).toFixed(0)} ms`];
}

export async function benchPicture() {
  if (!DATA || !BROWSER) return console.log('\nPicture: not measured. It needs FROBENIUS_DATA and Chromium.');
  const [server, browser] = [await startServer(), await launch()];
  try {
    const { page } = await openPage(browser, server.url, { viewport: { width: 1440, height: 900 } });
    const { mouse } = page;
    await drop(page, ...['edges', 'nodes'].map((part) => dataFile(`networks-other/marvel-bimodal-${part}.csv.gz`)));
    await painted(page);
    await page.getByText('making the estimates exact').waitFor({ state: 'detached' });
    async function drag(x, y) {
      await mouse.move(x, y);
      await mouse.down();
      const found = await measure(page, (at) => mouse.move(x + 90 * Math.sin(at / 15), y + at));
      await mouse.up();
      await painted(page);
      return found;
    }
    await page.locator('.network').focus();
    await mouse.move(700, 500);
    const zooming = await measure(page, (at) => mouse.wheel(0, at < (2 * STEPS) / 3 ? -12 : 12));
    await painted(page);
    const panning = await drag(260, 220);
    await page.getByRole('button', { name: 'Show all' }).click();
    await search(page, 'Find a node', 'spider-man');
    const handle = await page.getByRole('button', { name: 'Move the selected node' }).boundingBox();
    await painted(page);
    const dragging = await drag(handle.x + handle.width / 2, handle.y + handle.height / 2);
    const rows = Object.entries({ zooming, panning, 'dragging Spider-Man': dragging });
    printTable(
      ['Marvel', 'Frames a second', 'Longest frame'],
      rows.map((row) => row.flat()),
    );
  } finally {
    await browser.close();
    server.stop();
  }
}

export async function benchMap() {
  if (!BROWSER) return console.log('\nThe map is not measured: there is no Chromium.');
  const [server, browser] = [await startServer(), await launch()];
  try {
    const { page } = await openPage(browser, server.url, { viewport: { width: 1440, height: 900 } });
    await drop(page, save('id,time,author,label,text', makePosts(100_000, SEED)));
    await openTab(page, 'Map');
    await page.locator('.post-map[aria-busy=false] canvas').click();
    const zooming = await measure(page, (at) => page.mouse.wheel(0, at < (2 * STEPS) / 3 ? -12 : 12));
    printTable(['100,000 posts', 'Frames a second', 'Longest frame'], [['zooming', ...zooming]]);
  } finally {
    await browser.close();
    server.stop();
  }
}
