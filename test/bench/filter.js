// How long the page takes to answer a filter on a million synthetic rows.
import { drop, startServer } from '../support/browser.js';
import { makeGraph } from '../support/make-graph.js';
import { makePosts } from '../support/make-posts.js';
import { makePurchases } from '../support/make-purchases.js';
import { seededUniform } from '../support/uniform.js';
import { formatMs, median, printTable, save, SEED } from './harness.js';
import { Tab } from './tab.js';

const ROWS = 1e6;
const FILES = {
  'order lines': ['customer,product,quantity,date', makePurchases],
  links: ['source,target,quantity,date', makeGraph],
  posts: ['id,time,author,label,text', makePosts],
};
/** From few rows to most. None repeats, so no mask is remembered. */
const FILTERS = [
  ['region=R7'],
  ['region=R0'],
  ['region=R0|R1|R2|R3'],
  ['region=R0|R1|R2|R3', 'time=2023-12-01..2024-01-20'],
  ['region=R0|R1|R2|R3', 'time=2023-12-01..2024-01-20', 'score>=20'],
  ['region!=R1', 'time=2023-12-01..2024-01-20', 'score>=20'],
  ['region!=R1', 'time=2023-12-24', 'score>=20'],
];

function* withColumns(lines, isDated) {
  const uniform = seededUniform(SEED);
  let row = 0;
  for (const line of lines) {
    const date = new Date(1.7e12 + (row++ * 8e9) / ROWS).toISOString();
    const own = isDated ? '' : `,${1 + Math.floor(4 * uniform() ** 3)},${date}`;
    yield `${line}${own},R${Math.floor(12 * uniform() ** 2)},${Math.floor(100 * uniform())}`;
  }
}

/** Runs in the page. Gives the time until the counts are drawn, and until the worker's last answer is. */
async function timeFilter(conditions) {
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const counts = () => document.querySelector('f-filter-bar').innerText.match(/[\d,]+ of .*/)?.[0];
  const before = counts();
  const started = performance.now();
  const times = {};
  workspace.choose({ selection: { conditions } });
  do {
    await frame();
    if (counts() !== before) times.counts ??= performance.now() - started;
  } while (window.unanswered > 0 || !times.counts);
  return { ...times, all: performance.now() - started };
}

/** Counts the page's questions to its worker that have no answer yet, apart from those that save the project. */
function watchQuestions() {
  const { postMessage } = Worker.prototype;
  window.unanswered = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    const onAnswer = ({ data }) => {
      if (data.id !== message.id) return;
      window.unanswered--;
      this.removeEventListener('message', onAnswer);
    };
    if (message.type === 'APPLY' && message.path[0] !== 'projects') {
      window.unanswered++;
      this.addEventListener('message', onAnswer);
    }
    postMessage.call(this, message, ...rest);
  };
}

async function filterRow(tab, kind) {
  const { page } = tab;
  const [header, make] = FILES[kind];
  await page.setViewportSize({ width: 1440, height: 900 });
  await drop(page, save(`${header},region,score`, withColumns(make(ROWS, SEED), kind === 'posts')));
  await tab.saved();
  if (!(await page.locator('f-columns').isVisible())) await page.locator('[aria-controls=columns]').click();
  await page.locator('.facet').first().waitFor();
  await page.evaluate(watchQuestions);
  await page.evaluate(timeFilter, ['region=R9']);
  const times = [];
  for (const conditions of FILTERS) times.push(await page.evaluate(timeFilter, conditions));
  const spread = (key) => [median, (all) => Math.max(...all)].map((of) => formatMs(of(times.map((own) => own[key]))));
  return [kind, ...spread('counts'), ...spread('all')];
}

export async function benchFilter(kinds = Object.keys(FILES)) {
  const { url, stop } = await startServer();
  const rows = [];
  try {
    for (const kind of kinds) rows.push(await Tab.with(url, (tab) => filterRow(tab, kind)));
  } finally {
    stop();
  }
  printTable(['A million', 'Counts, median', 'Slowest', 'Everything in view, median', 'Slowest'], rows);
}
