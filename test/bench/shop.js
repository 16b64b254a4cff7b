// Online Retail: how well its last 30 days are foreseen, and the time from the drop to the first list.
import { compare } from '../../dist/node/index.js';
import { drop, launch, listItems, openPage, startServer } from '../support/browser.js';
import { BROWSER, CLI, DATA, dataFile } from '../support/paths.js';
import { formatMs, median, printTable, thrice, timeProcess } from './harness.js';

const MODELS = ['auto', 'repeat', 'recent', 'ease', 'popular'];
const LISTS = ['new', 'again', 'any'];

async function dropToList(file) {
  const [server, browser] = [await startServer(), await launch()];
  const times = [];
  for (let run = 0; run < 3; run++) {
    const { page } = await openPage(browser, server.url);
    const started = performance.now();
    await drop(page, file);
    await listItems(page, 'Recommendations').first().waitFor();
    times.push(performance.now() - started);
    await page.context().close();
  }
  await Promise.all([browser.close(), server.stop()]);
  return median(times);
}

export async function benchShop() {
  if (!DATA) return console.log('\nA shop: not measured. Set FROBENIUS_DATA.');
  const file = dataFile('shop/online-retail.csv.gz');
  const runs = thrice(() => timeProcess(process.execPath, [CLI, 'recommend', file, '--user', '17850.0', '--json']));
  const times = [['`recommend --user`', formatMs(median(runs.map(({ wallMs }) => wallMs)))]];
  if (BROWSER) times.push(['The page, from the drop to a tested list', formatMs(await dropToList(file))]);
  printTable(['Online Retail', 'Time'], times);

  const rows = MODELS.map((model) => [`\`${model}\``]);
  for (const lists of LISTS) {
    const { entries } = await compare(file, { models: MODELS, lists });
    for (const { model, metrics } of entries) rows[MODELS.indexOf(model)].push(metrics.ndcg10.toFixed(3));
  }
  printTable(['nDCG@10', ...LISTS], rows);
}
