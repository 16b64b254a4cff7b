import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { makeRatings } from './make-ratings.js';
import { dataFile, scratchFolder } from './paths.js';
import { splitEveryFifth } from './split-files.js';

function lines(name) {
  const bytes = readFileSync(dataFile(name));
  return String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .split(/\r?\n/)
    .filter((line) => /^\d/.test(line));
}

function* jester() {
  for (const [user, line] of lines('jester/jester-data-1.csv.gz').entries()) {
    for (const [joke, value] of line.split(',').entries())
      if (joke > 0 && value !== '99') yield `${user},${joke},${value}`;
  }
}

const everyFifth = (rows) => [splitEveryFifth(rows, scratchFolder())];

/** Each data set's training and test files, as other tools are scored on them. */
export const FOLDS = {
  'MovieLens 100K': () =>
    [1, 2, 3, 4, 5].map((fold) => ({
      train: dataFile(`ml-100k/u${fold}.base.gz`),
      test: dataFile(`ml-100k/u${fold}.test`),
    })),
  FilmTrust: () => everyFifth(lines('filmtrust/ratings.txt')),
  WikiLens: () => everyFifth(lines('wikilens/out.wikilens-ratings')),
  Jester: () => everyFifth(jester()),
  'Synthetic, 2.5 million': () => everyFifth(makeRatings(2_500_000)),
};
