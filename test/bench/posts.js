// Times sentiment beside scikit-learn and the whole job at several sizes, and scores each method on real tweets.
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { posts } from '../../dist/node/index.js';
import { makePosts } from '../support/make-posts.js';
import { CLI, DATA, dataFile, ROOT } from '../support/paths.js';
import { scoreLanguages, scoreWithLabels, testRows } from '../support/sentiment.js';
import { splitEveryFifth } from '../support/split-files.js';
import * as tweets from '../support/tweets.js';
import {
  cpuPython,
  folder,
  formatMs,
  formatPeak,
  median,
  printTable,
  save,
  SEED,
  thrice,
  timeProcess,
} from './harness.js';

const { AIRLINE, HEADER, MANUAL, SENTIMENT140 } = tweets;
const realLines = (name) => tweets.rowsOf(name).map(tweets.toLine);
const middle = (runs, field) => median(runs.map((run) => run[field]));

function benchSentiment(python) {
  const sets = {
    ...(DATA && { Airline: [HEADER, () => realLines(AIRLINE)], Sentiment140: [HEADER, () => realLines(SENTIMENT140)] }),
    '100,000 synthetic': ['id,time,author,label,text', () => makePosts(100_000, SEED)],
  };
  const rows = Object.entries(sets).map(([name, [header, lines]]) => {
    const { train, test } = splitEveryFifth(lines(), folder, header);
    const ours = thrice(() =>
      timeProcess(process.execPath, [CLI, 'posts', train, '--test', test, '--only', 'sentiment', '--json']),
    );
    const cell = (runs, accuracy) =>
      `${formatMs(middle(runs, 'wallMs'))} (${accuracy.toFixed(4)})${formatPeak(runs[0])}`;
    const theirs = ['words', 'letters'].flatMap((kind) => {
      const runs = thrice(() => timeProcess(python, [join(import.meta.dirname, 'post_peers.py'), kind, train, test]));
      return [cell(runs, runs[0].accuracy), `${(middle(runs, 'wallMs') / middle(ours, 'wallMs')).toFixed(1)}×`];
    });
    return [name, cell(ours, ours[0].sentiment.accuracy), ...theirs];
  });
  printTable(['File to accuracy', 'Frobenius', 'scikit-learn, words', 'Ratio', 'With letter runs', 'Ratio'], rows);
}

/** In a process of its own, so that the peak of memory is this job's. */
function runWhole(file, only) {
  const program = `const { posts } = await import(${JSON.stringify(pathToFileURL(join(ROOT, 'dist/node/index.js')))});
    await posts(process.argv[1], ${JSON.stringify({ only })});
    console.log(JSON.stringify({ megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  return timeProcess(process.execPath, ['--input-type=module', '-e', program, file]);
}

function benchSizes() {
  const all = DATA ? realLines(SENTIMENT140) : [...makePosts(130_000, SEED)];
  const rows = [[13_000], [55_000, ['groups']], [55_000], [100_000, ['groups']], [130_000]].map(([wanted, only]) => {
    const count = Math.min(wanted, all.length);
    const lines = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]);
    const file = save(DATA ? HEADER : 'id,time,author,label,text', lines);
    const runs = thrice(() => runWhole(file, only));
    const ms = middle(runs, 'wallMs');
    return [
      count.toLocaleString('en-US'),
      only ? 'HDAO-PFEC alone' : 'Every step',
      formatMs(ms),
      formatMs((1000 * ms) / count),
      `${middle(runs, 'megabytes').toFixed(0)} MB`,
    ];
  });
  printTable([DATA ? 'Sentiment140 posts' : 'Synthetic posts', 'Work', 'Time', 'For each 1,000', 'Peak memory'], rows);
}

export function benchPosts() {
  console.log(`\nPosts: ${cpus()[0].model}, ${availableParallelism()} cores. Medians of three runs.`);
  const python = cpuPython('sklearn');
  if (python) benchSentiment(python);
  else console.log('scikit-learn: not measured. Install micromamba, or set FROBENIUS_PYTHON to a Python that has it.');
  benchSizes();
}

export async function benchPostAccuracy() {
  if (!DATA) return console.log('\nAccuracy on posts: not measured. Set FROBENIUS_DATA.');
  const { grade } = (await tweets.testEveryFifth(SENTIMENT140, { only: ['relevance'] })).relevance;
  const lexicon = async (name) =>
    (await posts(dataFile(name), { only: ['sentiment'], settings: { sentiment: 'lexicon' } })).sentiment;
  const [manual, airline] = [await lexicon(MANUAL), await lexicon(AIRLINE)];
  const [blended, wordsAlone] = [
    await tweets.scoreHalves(['relevance', 'authors']),
    await tweets.scoreHalves(['authors']),
  ];
  const tweetRows = tweets.rowsOf(AIRLINE);
  const unlabelled = await scoreWithLabels(tweetRows);
  const languages = await scoreLanguages();
  const taught = [];
  for (let seed = 1; seed <= 10; seed++) taught.push((await scoreWithLabels(tweetRows, 100, seed)).accuracy);
  const figures = {
    'Built-in model, SemEval test: macro recall': [(await scoreWithLabels(testRows('semeval'))).macroRecall],
    'Built-in model, airline tweets: accuracy; shares read as negative, neutral and positive': [
      unlabelled.accuracy,
      ...unlabelled.shares,
    ],
    'Built-in model, UMSAB test: mean macro F1; French, German, Italian, Portuguese and Spanish': [
      languages.mean,
      ...languages.scores,
    ],
    '100 random labels, airline tweets: mean accuracy of ten draws; lowest; highest': [
      taught.reduce((a, b) => a + b) / taught.length,
      Math.min(...taught),
      Math.max(...taught),
    ],
    'Lexicon, manual tweets: accuracy; coverage': [manual.accuracy, manual.coverage],
    'Lexicon, airline tweets: accuracy; coverage': [airline.accuracy, airline.coverage],
    "Grade, Sentiment140: accuracy with a fitted cut; with the paper's bands; MAE": [
      grade.fitted.accuracy,
      grade.bands,
      grade.mae,
    ],
    'Similar authors, halves found: ours; without factors; TF-IDF cosine': [
      blended.ours,
      wordsAlone.ours,
      blended.tfIdf,
    ],
  };
  printTable(
    ['Measure', 'Figures'],
    Object.entries(figures).map(([name, values]) => [name, values.map((value) => value.toFixed(3)).join('; ')]),
  );

  const ways = {
    'No ants (default)': {},
    'Ants rank the digests': { rounds: 5 },
    'Ants also form the groups': { grouping: 'pheromone' },
  };
  const rows = [];
  for (const [way, settings] of Object.entries(ways)) {
    const cells = [];
    for (const name of [AIRLINE, MANUAL]) {
      const runs = [];
      for (const seed of [1, 2, 3, 4, 5]) runs.push(await tweets.scoreGroups(name, settings, seed));
      cells.push(
        ...['nmi', 'typical'].map((field) =>
          (runs.reduce((total, run) => total + run[field], 0) / runs.length).toFixed(3),
        ),
      );
    }
    rows.push([way, ...cells]);
  }
  printTable(['Mean of five seeds', 'Airline: NMI', 'Digest on topic', 'Manual: NMI', 'Digest on topic'], rows);
}
