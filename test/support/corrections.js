// A user corrects verdicts on public posts whose true labels the product is not shown.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { Random } from '../../src/core/random.ts';
import { checkStudy, learn, studyPosts } from '../../src/posts/study.ts';
import { read } from './data.js';
import { dataFile } from './paths.js';
import { tools } from './posts-study.js';

const CLASSES = ['negative', 'neutral', 'positive'];

/** Distinct texts with their classes. Three stars are neutral. */
export function labelledPosts(name) {
  const contents = String(gunzipSync(readFileSync(dataFile(name)))).trim();
  const pairs = name.includes('.json')
    ? contents
        .split('\n')
        .map((line) => JSON.parse(line))
        .map(({ reviewText, overall }) => [reviewText?.trim(), 1 + Math.sign(overall - 3)])
    : Papa.parse(contents, { header: true }).data.map((row) => [
        row.text.trim(),
        CLASSES.indexOf(row.label ?? row.airline_sentiment),
      ]);
  return [...new Map(pairs)].filter(([text]) => text).map(([text, truth]) => ({ text, truth }));
}

/**
 * Draws `size` posts, of which the file labels the first `given`. The user puts the first `corrected` wrong verdicts right,
 * or with `confirms` labels that many posts whatever their verdicts. Gives the accuracy on the other posts with a verdict.
 */
export async function correctSome(all, { seed, size, corrected, given = 0, confirms = false }) {
  const posts = Array.from(new Random(seed, 'posts').permutation(all.length).subarray(0, size), (at) => all[at]);
  const rows = posts.map(({ text, truth }, at) => [text, at < given ? CLASSES[truth] : '']);
  const file = Papa.unparse([['text', 'label'], ...rows]);
  const columns = { text: 1, label: given > 0 ? 2 : 'none' };
  const data = await read(file, { as: 'posts', encoding: 'utf-8', columns });
  const study = await studyPosts(data, checkStudy({ only: ['sentiment'] }), tools);
  const before = study.sentiment.verdicts;
  const judged = [...posts.keys()].filter((post) => post >= given && before[post] < CLASSES.length);
  const chosen = judged.filter((post) => confirms || before[post] !== posts[post].truth).slice(0, corrected);
  const corrections = new Map(chosen.map((post) => [post, posts[post].truth]));
  const { sentiment } = await learn(study, { labels: study.labels, corrections }, tools);
  const rest = judged.filter((post) => !chosen.includes(post));
  const accuracy = (own) => rest.filter((post) => own[post] === posts[post].truth).length / rest.length;
  return { before: accuracy(before), after: accuracy(sentiment.verdicts) };
}
