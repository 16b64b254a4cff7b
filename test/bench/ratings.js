// Times the models beside Surprise and LIBMF on the CPU.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { makeRatings } from '../support/make-ratings.js';
import { CLI, DATA, dataFile } from '../support/paths.js';
import { splitEveryFifth } from '../support/split-files.js';
import {
  cpuPython,
  folder,
  formatMs,
  formatPeak,
  libmfScript,
  median,
  printTable,
  SEED,
  thrice,
  timeProcess,
} from './harness.js';

export const synthetic = (rows) => splitEveryFifth(makeRatings(rows, SEED), folder, 'user,item,rating,time');

export const runPeer = (python, peer, { train, test }, factors) =>
  timeProcess(python, [join(import.meta.dirname, 'rating_peers.py'), peer, train, test, String(factors)]);

export const runCommand = ({ train, test }, ...flags) =>
  timeProcess(process.execPath, [CLI, 'evaluate', train, '--test', test, '--model', 'mf', '--json', ...flags]);

const HEADER = ['Work', 'Frobenius (RMSE)', 'Peer', 'Its time (RMSE)', 'Ratio'];

/** Each side is some runs, with their time as `ms` and their `rmse`. */
function row(work, ours, peer, theirs) {
  const time = (runs) => median(runs.map(({ ms }) => ms));
  const cell = (runs) => `${formatMs(time(runs))} (${runs[0].rmse.toFixed(4)})${formatPeak(runs[0])}`;
  return [work, cell(ours), peer, cell(theirs), `${(time(theirs) / time(ours)).toFixed(1)}×`];
}

const fitOf = (run) => ({ ms: run.fitMs ?? run.ms.fit, rmse: run.rmse ?? run.metrics.rmse });
const wholeOf = (run) => ({ ...fitOf(run), ms: run.wallMs, megabytes: run.megabytes });
const onCpu = (files, ...flags) => runCommand(files, '--backend', 'cpu', ...flags);

/** The flags of the shortest training that comes within 0.005 of an RMSE. The penalty is the one that Surprise is given. */
function flagsToReach(files, rmse) {
  const ladder = [2, 3, 4, 5, 6, 8, 10, 13, 16, 20].map((epochs) =>
    ['factors=32', `epochs=${epochs}`, 'penalty=0.04'].flatMap((setting) => ['--set', setting]),
  );
  return ladder.find((flags) => onCpu(files, ...flags).metrics.rmse <= rmse + 0.005) ?? ladder.at(-1);
}

function againstPeers(name, files, python, rscript) {
  const fits = { 'Surprise SVD': thrice(() => runPeer(python, 'surprise', files, 32)) };
  if (rscript) {
    const script = join(import.meta.dirname, 'libmf.R');
    fits.LIBMF = [timeProcess(rscript, [script, files.train, files.test, '32', String(availableParallelism())])];
  }
  const rows = Object.entries(fits).flatMap(([peer, theirs]) => {
    const flags = flagsToReach(files, theirs[0].rmse);
    const ours = thrice(() => onCpu(files, ...flags));
    const fit = row(`${name}: fit to the peer's RMSE`, ours.map(fitOf), peer, theirs.map(fitOf));
    return peer === 'LIBMF'
      ? [fit]
      : [fit, row(`${name}: file to that score`, ours.map(wholeOf), peer, theirs.map(wholeOf))];
  });
  const defaults = [thrice(() => onCpu(files)), thrice(() => runPeer(python, 'surprise', files, 0))].map((runs) =>
    runs.map(wholeOf),
  );
  return [...rows, row(`${name}: file to score, default settings`, defaults[0], 'Surprise SVD', defaults[1])];
}

function movieLens() {
  const lines = String(gunzipSync(readFileSync(dataFile('ml-100k/u.data.gz'))))
    .trim()
    .replaceAll('\t', ',');
  return splitEveryFifth(lines.split('\n'), folder, 'user,item,rating,time');
}

export function benchCpu() {
  const [python, rscript] = [cpuPython('surprise'), libmfScript()];
  if (!python)
    return console.log('CPU: not measured. Install micromamba, or set FROBENIUS_PYTHON to a Python with Surprise.');
  console.log(`\nRatings: ${cpus()[0].model}, ${availableParallelism()} cores. Medians of three runs.`);
  if (!rscript) console.log('LIBMF: not measured. It needs an Rscript that has the package recosystem.');
  const rows = [];
  if (DATA) {
    const files = movieLens();
    const [ours, theirs] = [thrice(() => onCpu(files, '--model', 'svdpp')), [runPeer(python, 'svdpp', files, 0)]];
    rows.push(row('MovieLens 100K: `svdpp` fit', ours.map(fitOf), 'Surprise SVD++', theirs.map(fitOf)));
    rows.push(...againstPeers('MovieLens 100K', files, python, rscript));
  }
  for (const count of [250_000, 2_500_000])
    rows.push(...againstPeers(count.toLocaleString('en-US'), synthetic(count), python, rscript));
  printTable(HEADER, rows);
}
