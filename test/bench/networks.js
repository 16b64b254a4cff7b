// Times centrality and communities beside graphology and igraph on the CPU.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { makeGraph } from '../support/make-graph.js';
import { CLI, DATA, dataFile } from '../support/paths.js';
import { cpuPython, formatMs, median, printTable, save, SEED, thrice, timeProcess } from './harness.js';

const realLines = (name) =>
  String((name.endsWith('.gz') ? gunzipSync : String)(readFileSync(dataFile(name))))
    .trim()
    .replaceAll(' ', ',')
    .split(/\r?\n/);

const GRAPHS = {
  ...(DATA && {
    Facebook: () => realLines('snap/facebook_combined.txt'),
    BlogCatalog: () => realLines('blogcatalog/blogcatalog-edges.txt.gz'),
  }),
  '100,000 synthetic': () => makeGraph(100_000, SEED),
  '1,000,000 synthetic': () => makeGraph(1_000_000, SEED),
};

const runCommand = (file, ...flags) =>
  timeProcess(process.execPath, [CLI, 'network', file, '--undirected', '--json', ...flags]);
const runPeer = (program, script, ...args) => timeProcess(program, [join(import.meta.dirname, script), ...args]);

/** In the form that the peers print: each task's time, and for communities the modularity. */
function runOurs(file, seed) {
  const flags = ['--backend', 'cpu', '--seed', String(seed)];
  const whole = runCommand(file, ...flags, '--only', 'eigenvector,pagerank,communities');
  const divide = (...more) => {
    const { ms, modularity } = runCommand(file, ...flags, '--only', 'communities', ...more);
    return { ms: ms.communities, modularity };
  };
  return {
    read: { ms: whole.ms.read + whole.ms.prepare },
    eigenvector: { ms: whole.ms.eigenvector },
    pagerank: { ms: whole.ms.pagerank },
    louvain: divide('--method', 'louvain'),
    leiden: { ms: whole.ms.communities, modularity: whole.modularity },
    leidenOnce: divide('--tries', '1'),
    whole: { ms: whole.wallMs },
  };
}

/** `extraMs` is the time of a peer's second method for communities, which a user would not also run. */
const withWhole = (run) => ({ ...run, leidenOnce: run.leiden, whole: { ms: run.wallMs - run.extraMs } });

const TASKS = {
  read: 'read and build',
  eigenvector: 'eigenvector',
  pagerank: 'PageRank',
  louvain: 'Louvain',
  leidenOnce: 'Leiden, one try',
  leiden: 'Leiden, default',
  whole: 'file to answer',
};

/** Each is timed in a process of its own, so that none gains from another's searches or warm threads. */
const PATH_TASKS = {
  statistics: ['mean path length, with all statistics', ({ statistics }) => statistics.meanPathLength],
  closeness: ['closeness', ({ closeness }) => closeness[0].score],
  betweenness: ['betweenness', ({ betweenness }) => betweenness[0].score],
};

/** Exact searches from every node of Facebook. */
export function benchPaths() {
  const python = DATA && cpuPython('igraph');
  if (!python) return console.log('\nPaths: not measured. They need FROBENIUS_DATA, and a Python with igraph.');
  const file = save('source,target', GRAPHS.Facebook());
  const peer = thrice((seed) => runPeer(python, 'graph_peers.py', 'paths', file, String(seed)));
  const rows = Object.entries(PATH_TASKS).map(([step, [label, valueOf]]) => {
    const runs = thrice(() => runCommand(file, '--only', step, '--rewirings', '0'));
    const ours = median(runs.map(({ ms }) => ms[step]));
    const theirs = median(peer.map((run) => run[step].ms));
    const values = [valueOf(runs[0]), peer[0][step].value].map((value) => value.toPrecision(6));
    return [
      `Facebook: ${label}`,
      formatMs(ours),
      formatMs(theirs),
      `${(theirs / ours).toFixed(1)}×`,
      values.join(' and '),
    ];
  });
  printTable(['Work', 'Frobenius', 'igraph', 'Ratio', 'Both values'], rows);
}

export function benchNetworks() {
  const python = cpuPython('igraph');
  if (!python)
    return console.log(
      '\nNetworks: not measured. Install micromamba, or set FROBENIUS_PYTHON to a Python with igraph.',
    );
  console.log(`\nNetworks: ${cpus()[0].model}, ${availableParallelism()} cores. Medians of three runs.\n`);
  console.log('| Work | Frobenius | igraph | Ratio | graphology | Ratio |\n| --- | --- | --- | --- | --- | --- |');
  for (const [name, lines] of Object.entries(GRAPHS)) {
    const file = save('source,target', lines());
    const ours = thrice((seed) => runOurs(file, seed));
    const peers = [
      thrice((seed) => withWhole(runPeer(python, 'graph_peers.py', 'igraph', file, String(seed)))),
      thrice(() => withWhole(runPeer(process.execPath, 'graphology.js', file))),
    ];
    for (const [task, label] of Object.entries(TASKS)) {
      const middle = (runs, field) => median(runs.map((run) => run[task][field]));
      const cell = (runs) =>
        formatMs(middle(runs, 'ms')) + (runs[0][task].modularity ? ` (${middle(runs, 'modularity').toFixed(4)})` : '');
      const theirs = peers.flatMap((runs) =>
        runs[0][task] ? [cell(runs), `${(middle(runs, 'ms') / middle(ours, 'ms')).toFixed(1)}×`] : ['', ''],
      );
      console.log(`| ${[`${name}: ${label}`, cell(ours), ...theirs].join(' | ')} |`);
    }
  }
}
