// The built app in Chromium. Functions that name `workspace` run in the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describeModels } from '../../dist/node/index.js';
import { drop, painted, startServer } from '../support/browser.js';
import { makeGraph } from '../support/make-graph.js';
import { makePosts } from '../support/make-posts.js';
import { makeRatings } from '../support/make-ratings.js';
import { APP, BROWSER, CLI } from '../support/paths.js';
import { formatMs, printTable, save, SEED, timeProcess } from './harness.js';
import { Tab } from './tab.js';

const NETWORK_STEPS = 'eigenvector,pagerank,katz,hits,betweenness,closeness,clustering,degree,core,communities,layout';

/** `answered` holds once the page has what `command` prints. */
const JOBS = {
  ratings: {
    file: (rows) => save('user,item,rating,time', makeRatings(rows, SEED)),
    sizes: { usual: 250_000, large: 25e6 },
    command: ['evaluate'],
    answered: () => (workspace.running?.evaluation ?? workspace.result?.evaluation)?.trials,
  },
  edges: {
    file: (rows) => save('source,target', makeGraph(rows, SEED)),
    sizes: { usual: 1e6, large: 1e7 },
    command: ['network', '--only', NETWORK_STEPS],
    answered: () => workspace.result,
  },
  posts: {
    file: (rows) => save('id,time,author,label,text', makePosts(rows, SEED)),
    sizes: { usual: 50_000, large: 1.6e6 },
    command: ['posts'],
    answered: () => workspace.result,
  },
};
const SAMPLES = [
  'Try a shop’s orders',
  'Try film ratings',
  'Try posts about a town',
  'Try the karate club',
  'Try Les Misérables',
];
const LARGE_HEADER = [
  'In one tab',
  'Run',
  'CPU',
  'Save',
  'Reopen',
  'Peak memory',
  'While saving',
  'Longest task',
  'Cancel',
];
const RUNS = 20;

const named = (rows, kind) => `${rows.toLocaleString('en')} ${kind}`;
const megabytes = (bytes) => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
/** The browser reports only tasks of 50 ms or more. */
const formatTask = (ms) => (ms ? `${Math.round(ms)} ms` : 'under 50 ms');

function worstWait(waits) {
  const [stage, ms] = Object.entries(waits).sort((a, b) => b[1] - a[1])[0] ?? ['any', 0];
  return `${Math.round(ms)} ms (${stage})`;
}

async function serving(bench) {
  if (!BROWSER) return console.log('\nThe page is not measured: there is no Chromium.');
  const { url, stop } = await startServer();
  await bench(url).finally(stop);
}

function firstScreen({ requests }) {
  const scripts = [...new Set(requests)].filter((url) => url.endsWith('.js'));
  const sizes = scripts.map((url) => gzipSync(readFileSync(join(APP, new URL(url).pathname))).length);
  return `${Math.round(sizes.reduce((a, b) => a + b) / 1000)} KB`;
}

/** From the click until the result is drawn, by the page's own clock. */
async function sampleMs(tab, name) {
  const { page } = tab;
  await page.evaluate(() => addEventListener('click', () => (window.clicked = performance.now()), true));
  await page.getByRole('button', { name }).click();
  await tab.until(() => document.querySelector('.view :is(.ranked, f-chart svg, .network[aria-busy=false])'));
  return page.evaluate(() => performance.now() - window.clicked);
}

/** Drops a file with default settings, and waits until everything is computed, drawn and saved. */
export async function runFile(tab, path, kind) {
  let answerMs;
  const run = await tab.measure(async () => {
    const started = performance.now();
    await drop(tab.page, path);
    await tab.until(JOBS[kind].answered);
    answerMs = performance.now() - started;
    await tab.finished();
  });
  const saving = await tab.measure(() => Promise.all([tab.saved(), kind === 'edges' && painted(tab.page)]));
  return { answerMs, run, saving, ...(await tab.delays()) };
}

async function jobRows(url, kind) {
  const { file, sizes, command } = JOBS[kind];
  const [path, name] = [file(sizes.usual), named(sizes.usual, kind)];
  const { answerMs, longestTask, waits } = await Tab.with(url, (tab) => runFile(tab, path, kind));
  const { wallMs } = timeProcess(process.execPath, [CLI, command[0], path, ...command.slice(1), '--json']);
  const ratio = `${(answerMs / wallMs).toFixed(2)}× (${formatMs(answerMs)}; ${formatMs(wallMs)})`;
  return [
    [`${name}: longest task on the page's thread`, '100 ms', formatTask(longestTask)],
    [`${name}: cancel at the worst moment`, '200 ms', worstWait(waits)],
    [`${name}: page over command line`, '1.3×', ratio],
  ];
}

async function openFirstModel(tab, rows) {
  await drop(tab.page, JOBS.ratings.file(rows));
  await tab.until(() => workspace.result);
}

async function modelRows(tab) {
  await openFirstModel(tab, 100_000);
  const { page } = tab;
  const [waits, tasks] = [{}, []];
  for (const { id } of describeModels().filter((model) => model.id !== 'auto')) {
    await page.evaluate(() => workspace.cancel());
    await tab.delays();
    await tab.train(id);
    const delays = await tab.delays();
    for (const [stage, ms] of Object.entries(delays.waits)) waits[`${id}, ${stage}`] = ms;
    tasks.push(delays.longestTask);
  }
  return [
    ["Every model on 100,000 ratings: longest task on the page's thread", '100 ms', formatTask(Math.max(...tasks))],
    ['Every model on 100,000 ratings: cancel at the worst moment', '200 ms', worstWait(waits)],
  ];
}

async function leakRows(tab) {
  await openFirstModel(tab, 5000);
  async function heldAfterSeries() {
    for (let run = 0; run < RUNS; run++) await tab.train('mf');
    await tab.saved();
    return tab.held();
  }
  // Compiled code still grows through the first series.
  const [before, after] = [await heldAfterSeries(), await heldAfterSeries()];
  if ((await tab.page.evaluate(() => workspace.device.backend)) !== 'gpu') throw new Error('The GPU was given up.');
  const [from, to] = [before, after].map(({ bytes }) => (bytes / 1e6).toFixed(1));
  return [
    [`${RUNS} runs of \`mf\` on WebGPU: memory before and after`, 'No leak', `${from} MB; ${to} MB`],
    [`${RUNS} runs of \`mf\` on WebGPU: more buffers alive`, '0', after.buffers - before.buffers],
  ];
}

export const benchPage = () =>
  serving(async (url) => {
    const rows = [['First screen: script, gzipped, with the worker', '200 KB', await Tab.with(url, firstScreen)]];
    for (const name of SAMPLES)
      rows.push([`${name}: first result`, '1 s', formatMs(await Tab.with(url, (tab) => sampleMs(tab, name)))]);
    for (const kind of Object.keys(JOBS)) rows.push(...(await jobRows(url, kind)));
    rows.push(...(await Tab.with(url, modelRows)));
    rows.push(...(await Tab.with(`${url}?backend=gpu`, leakRows, { webgpu: true })));
    printTable(['In the page', 'At most', 'Measured'], rows);
  });

export async function runAndReopen(tab, path, kind) {
  const result = await runFile(tab, path, kind);
  const reopening = await tab.measure(async () => {
    await tab.page.reload();
    await tab.watch();
    await tab.finished();
  });
  return { ...result, reopening };
}

export const benchLargePages = () =>
  serving(async (url) => {
    for (const [kind, { file, sizes }] of Object.entries(JOBS)) {
      const [rows, results] = [[], []];
      for (const size of [sizes.large / 10, sizes.large]) {
        const path = file(size);
        const { run, saving, reopening, longestTask, waits } = await Tab.with(url, (tab) =>
          runAndReopen(tab, path, kind),
        );
        const times = [run.ms, run.cpuMs, saving.ms, reopening.ms].map(formatMs);
        const peaks = [run, saving].map(({ peakBytes }) => megabytes(peakBytes));
        rows.push([named(size, kind), ...times, ...peaks, formatTask(longestTask), worstWait(waits)]);
        results.push(run);
      }
      const growth = (figure) => `${(results[1][figure] / results[0][figure]).toFixed(1)}×`;
      rows.push(['Growth', growth('ms'), growth('cpuMs'), '', '', growth('peakBytes'), '', '', '']);
      printTable(LARGE_HEADER, rows);
    }
  });
