// The built-in model, and learning from few labels, measured on public posts that never trained or tuned them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { posts } from '../../dist/node/index.js';
import { Random } from '../../src/core/random.ts';
import { dataFile, scratchFile, scratchFolder } from './paths.js';
import { readCsv } from './posts.js';

export const CLASSES = ['negative', 'neutral', 'positive'];
export const FIVE_LANGUAGES = ['fr', 'de', 'it', 'pt', 'es'];

export const testRows = (name) =>
  Papa.parse(String(gunzipSync(readFileSync(dataFile(`sentiment/${name}-test.csv.gz`)))).trim(), { header: true }).data;

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Runs on the texts alone, with the labels of `labelled` random rows, and scores the others. Not scored counts as neutral. */
export async function scoreWithLabels(rows, labelled = 0, seed = 1, options = {}) {
  const isGiven = new Random(seed, 'labels').choose(labelled, rows.length);
  const table = rows.map(({ text, label }, at) => [at, text, isGiven[at] ? label : '']);
  const file = scratchFile('posts.csv', Papa.unparse([['id', 'text', 'label'], ...table]));
  const out = scratchFolder();
  const columns = { id: 1, text: 2, label: labelled > 0 ? 3 : 'none' };
  const { sentiment } = await posts(file, { only: ['sentiment'], columns, out, ...options });
  const pairs = readCsv(join(out, 'posts.csv'))
    .map((row) => [Number(Object.values(row)[0]), row.sentiment])
    .filter(([at]) => !isGiven[at])
    .map(([at, verdict]) => [rows[at].label, verdict === 'not scored' ? 'neutral' : verdict]);
  const count = (passes) => pairs.filter(passes).length;
  const byClass = CLASSES.map((own) => ({
    right: count(([truth, verdict]) => truth === own && verdict === own),
    labelled: count(([truth]) => truth === own),
    judged: count(([, verdict]) => verdict === own),
  }));
  return {
    sentiment,
    accuracy: count(([truth, verdict]) => truth === verdict) / pairs.length,
    macroRecall: mean(byClass.map((own) => own.right / own.labelled)),
    macroF1: mean(byClass.map((own) => (2 * own.right) / (own.labelled + own.judged))),
    shares: byClass.map(({ judged }) => judged / pairs.length),
  };
}

/** Each language is a file of its own, with no column that names it. */
export async function scoreLanguages() {
  const byLanguage = Object.groupBy(testRows('umsab'), ({ language }) => language);
  const scores = [];
  for (const language of FIVE_LANGUAGES) scores.push((await scoreWithLabels(byLanguage[language])).macroF1);
  return { scores, mean: mean(scores) };
}
