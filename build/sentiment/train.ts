// Trains the built-in sentiment model: `npm run train-sentiment -- FOLDER`. docs/sentiment.md names the files in the folder.
import { writeFileSync } from 'node:fs';
import { Weights } from '../../src/posts/sentiment/built-in/weights.ts';
import { balanced, readExamples } from './examples.ts';
import { calibrate, fit, UNCALIBRATED } from './fit.ts';
import { measure } from './measure.ts';

const LEAST_MACRO_F1 = 0.55;
/** Reddit comments are less like posts than tweets are, and the other languages have few examples. */
const FILES = [
  { name: 'semeval-train', weight: 1 },
  { name: 'goemotions', weight: 0.3 },
  { name: 'umsab-train', weight: 1.5 },
];
/** Every fifth of these blocks is held out. SemEval is in order of subject, so its held-out subjects are new. */
const BLOCKS = 25;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that has the training files.');

const sources = FILES.flatMap(({ name, weight }) => readExamples(folder, name).map((own) => balanced(own, weight)));
const partOf = (held: boolean) =>
  sources.map((own) => own.filter((_, at) => (Math.floor((BLOCKS * at) / own.length) % 5 === 4) === held));

const trial = await fit(partOf(false).flat());
const uncalibrated = new Weights({ ...trial, calibrations: [UNCALIBRATED, UNCALIBRATED] });
// The calibration is for tweets, so it leaves out the comments.
const [tweets, , ...foreign] = partOf(true);
const calibrations = [tweets!, foreign.flat()].map((own) => calibrate(uncalibrated, own));
const calibrated = new Weights({ ...trial, calibrations });
console.log('Held-out parts of the training files, which are the only rows to tune on:');
console.table(partOf(true).map((own) => measure(calibrated, own)));

const stored = { ...(await fit(sources.flat())), calibrations };
const final = new Weights(stored);
const measured = ['semeval-test', 'umsab-test']
  .flatMap((name) => readExamples(folder, name))
  .map((own) => measure(final, own));
console.log('The test files:');
console.table(measured);
const weak = measured.filter(({ macroF1 }) => macroF1 < LEAST_MACRO_F1).map(({ language }) => language);
if (weak.length > 0) throw new Error(`Too weak to ship: ${weak.join(', ')}. Take them out of LANGUAGES.`);

const write = (name: string, contents: object) =>
  writeFileSync(
    new URL(`../../src/posts/sentiment/built-in/${name}`, import.meta.url),
    `${JSON.stringify(contents, undefined, 2)}\n`,
  );
write('weights.json', stored);
write('measured.json', measured);
