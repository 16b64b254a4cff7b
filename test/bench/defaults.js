// Times the default jobs as whole processes: beside another build, and beside a GPU that is slow and far away.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI, DATA, dataFile, ROOT, SWIFTSHADER } from '../support/paths.js';
import { folder, formatMs, median, printTable, timeProcess } from './harness.js';

const JOBS = {
  'Ratings, FilmTrust': ['evaluate', 'filmtrust/ratings.txt'],
  'Ratings, MovieLens 100K': ['evaluate', 'ml-100k/u.data.gz'],
  'Ratings, Jester': ['evaluate', 'jester/jester-data-1.csv.gz'],
  'Orders, online retail': ['evaluate', 'shop/online-retail.csv.gz'],
  'Posts, airlines': ['posts', 'airline-tweets/Tweets.csv.gz'],
  'Posts, Sentiment140': ['posts', 'sentiment140/training.merged.csv.gz'],
  'Network, Facebook': ['network', 'snap/facebook_combined.txt', '--out', join(folder, 'facebook')],
  'Network, BlogCatalog': ['network', 'blogcatalog/blogcatalog-edges.txt.gz', '--out', join(folder, 'blogs')],
};

/** Each way is a program and its last flags. Their runs alternate, so that both meet the same machine. */
function sideBySide(ways, cells) {
  return Object.entries(JOBS).map(([name, [command, file, ...flags]]) => {
    const runs = [1, 2, 3].map(() =>
      ways.map(([program, ...own]) =>
        timeProcess(process.execPath, [program, command, dataFile(file), '--json', ...flags, ...own]),
      ),
    );
    const times = ways.map((_, way) => median(runs.map((pair) => pair[way].wallMs)));
    return [name, ...times.map(formatMs), ...cells(times, runs[0])];
  });
}

export function benchDefaults() {
  const other = process.env.FROBENIUS_OTHER;
  if (!DATA || !other)
    return console.log(
      "\nDefault jobs: not measured. Set FROBENIUS_DATA, and FROBENIUS_OTHER to another build's cli.js.",
    );
  const rows = sideBySide([[CLI], [other]], ([ours, theirs]) => [`${(theirs / ours).toFixed(1)}×`]);
  printTable(['Default job', 'This build', 'The other', 'Ratio'], rows);
}

/** The software adapter passes for hardware, and each wait for it takes 100 ms more. */
export function benchSlowGpu() {
  if (!DATA || !SWIFTSHADER) return console.log('\nA slow GPU: not measured. It needs FROBENIUS_DATA and Chromium.');
  const added = {
    VK_DRIVER_FILES: SWIFTSHADER,
    FAKE_WAIT_MS: '100',
    NODE_OPTIONS: `--import ${pathToFileURL(join(ROOT, 'test/support/fake-hardware.js'))}`,
  };
  Object.assign(process.env, added);
  const rows = sideBySide([[CLI], [CLI, '--backend', 'cpu']], ([auto, cpu], [{ device }]) => [
    (auto / cpu).toFixed(2),
    device.reason ?? 'The GPU was used.',
  ]);
  for (const name of Object.keys(added)) delete process.env[name];
  printTable(['Default job', 'With that GPU', 'On the CPU', 'Times as long', 'Why the CPU'], rows);
}
