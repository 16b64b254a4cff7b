import * as fc from 'fast-check';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PredictionPowered } from '../../src/algorithms/stats/prediction-powered.ts';
import { wilson } from '../../src/algorithms/stats/wilson.ts';
import { NONE, sequence } from '../../src/core/columns.ts';
import { Random } from '../../src/core/random.ts';
import { LANGUAGES } from '../../src/posts/sentiment/built-in/languages.ts';
import measured from '../../src/posts/sentiment/built-in/measured.json';
import { summarizeStudy } from '../../src/posts/summary.ts';
import { range } from '../support/graphs.js';
import { ROOT } from '../support/paths.js';
import { openSession } from '../support/posts-session.js';
import { studyOf } from '../support/posts-study.js';

describe('the built-in model', () => {
  test('ships at most 3 MB, and only languages with a macro F1 of 0.55', () => {
    expect(statSync(join(ROOT, 'src/posts/sentiment/built-in/weights.json')).size).toBeLessThan(3e6);
    const strong = measured.filter(({ macroF1 }) => macroF1 >= 0.55).map(({ language }) => language);
    expect(strong.sort()).toEqual(LANGUAGES.toSorted());
  });

  test('reads each of its languages, and does not score what it has no ground for', async () => {
    const verdicts = {
      'I love it so much': 'positive',
      'This is not good at all': 'negative',
      'The bus is at ten': 'neutral',
      "C'est une catastrophe et je déteste ce service": 'negative',
      'Das war ein sehr schöner Tag und ich bin glücklich': 'positive',
      'Che schifo questo servizio è una vergogna': 'negative',
      'Eu amo muito esse programa maravilhoso': 'positive',
      'Muchas gracias por todo y feliz cumpleaños': 'positive',
      'Это очень хорошо': undefined,
      'Det var en mycket dålig dag för oss och jag är ledsen': undefined,
      '@ann http://a.b 12': undefined,
    };
    const query = await studyOf(['text', ...Object.keys(verdicts)].join('\n'));
    const rows = Array.from(query.all, (post) => query.row(post));
    expect(rows.map(({ verdict }) => verdict)).toEqual(Object.values(verdicts));
    expect(rows[0].probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 3);
    const { sentiment, gaps } = await summarizeStudy(query, 10);
    expect(sentiment).toMatchObject({ method: 'built-in', notScored: 3, sharesFrom: 'model' });
    expect(sentiment.languages.map(({ language }) => language)).toEqual(['en', 'fr', 'de', 'it', 'pt', 'es']);
    expect(gaps.join(' ')).toMatch(/Spanish or Arabic: 2 of 11 posts/);
  });

  test('a post that is not scored has no grade, and few scored posts give none', async () => {
    const foreign = range(200).map((at) => `u${at % 40},${['очень хорошо', 'совсем плохо'][at % 2]} bus заказ${at}`);
    const english = (count) =>
      range(count).map((at) => `u${at % 40},I ${['love', 'hate'][at % 2]} the bus number${at}`);
    const [few, many] = await Promise.all(
      [13, 100].map((count) => studyOf(['author,text', ...foreign, ...english(count)].join('\n'))),
    );
    expect(few.study.grades).toBeUndefined();
    expect([many.row(0).verdict, many.row(0).grade, many.row(200).grade]).toEqual([
      undefined,
      undefined,
      expect.any(Number),
    ]);
  });
});

describe('prediction-powered shares', () => {
  const ROWS = 4000;
  const random = new Random(1, 'synthetic');
  const truth = sequence(ROWS).map(() => +(random.uniform() < 0.3));

  /** How often 300 samples of 100 hold the true share of some rows, and their mean width against the labels' own. */
  function simulate(predict, rows = sequence(ROWS)) {
    const predictions = { width: 1, values: Float32Array.from(truth, predict) };
    const share = rows.filter((row) => truth[row]).length / rows.length;
    const runs = range(300).map((seed) => {
      const isDrawn = new Random(seed, 'sample').choose(100, ROWS);
      const labelOf = truth.map((label, row) => (isDrawn[row] ? label : NONE));
      const { shares, checked } = new PredictionPowered(predictions, labelOf, 2).estimate(rows);
      const [low, high] = shares[1].interval;
      const alone = wilson(rows.filter((row) => labelOf[row] === 1).length / checked, checked);
      return [+(low <= share && share <= high), (high - low) / (alone[1] - alone[0])];
    });
    return [0, 1].map((column) => runs.reduce((total, run) => total + run[column], 0) / runs.length);
  }

  test.each([
    ['good but biased', (label) => (random.uniform() < 0.9 ? label : 1), 0.7],
    ['the wrong way round', (label) => (random.uniform() < 0.9 ? 1 - label : label), 0.8],
    ['noise', () => random.uniform(), 1.01],
  ])('hold the truth with predictions that are %s', (_, predict, widest) => {
    for (const rows of [sequence(ROWS), sequence(ROWS / 3)]) {
      const [held, width] = simulate(predict, rows);
      expect(held).toBeGreaterThan(0.92);
      expect(width).toBeLessThan(widest);
    }
  });

  test('any shares add up to 1 and lie in their intervals', () => {
    const row = fc.tuple(fc.constantFrom(0, 1, 2, NONE), fc.float({ min: 0, max: 1, noNaN: true }));
    const property = fc.property(fc.array(row, { minLength: 1, maxLength: 60 }), (drawn) => {
      const rows = [...drawn, [0, 0], [1, 1], [1, 0.5]];
      const predictions = { width: 1, values: Float32Array.from(rows, ([, value]) => value) };
      const estimator = new PredictionPowered(
        predictions,
        Uint32Array.from(rows, ([label]) => label),
        3,
      );
      const { shares } = estimator.estimate(sequence(drawn.length));
      expect(shares.reduce((total, { share }) => total + share, 0)).toBeCloseTo(1, 9);
      for (const { share, interval } of shares)
        expect([0, interval[0], share, interval[1], 1]).toSatisfy((own) =>
          own.every((value, at) => !at || value >= own[at - 1]),
        );
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

const PLACES = 'bus park library market bridge school harbour museum'.split(' ');
/** Synthetic. The model takes the sarcasm of every other post for praise, so it reads a quarter as negative where three are. */
const TEXTS = [
  'I love the great',
  'thanks so much for stranding me at the',
  'I hate the awful',
  'great job losing my bag at the',
];
const truthOf = (post) => (post % 4 === 0 ? 2 : 0);
const FILE = [
  'id,shop,text',
  ...range(600).map(
    (at) => `${at},${at < 300 ? 'north' : 'south'},${TEXTS[at % 4]} ${PLACES[(at >> 2) % 8]} number${at}`,
  ),
].join('\n');

function answerNext(part, count) {
  return range(count).map(() => {
    const [{ post, ...shown }] = part.check().next;
    expect(Object.keys(shown)).toEqual(['text']);
    part.answer(post, truthOf(Number(/number(\d+)/.exec(shown.text)[1])));
    return post;
  });
}

describe('a random sample in the page', () => {
  test('corrects the shares, overall and by group, and teaches nothing', async () => {
    const { part, run, moods } = await openSession(FILE);
    const before = await moods();
    expect(await part.overview()).toMatchObject({ basis: 'model', shares: [{ share: 0.25 }, {}, {}] });
    const checked = answerNext(part, 100);
    const holdsTruth = ({ shares: [{ interval }] }) => interval[0] < 0.75 && interval[1] > 0.75;
    expect(await part.overview()).toSatisfy((found) => found.basis === 'sample' && holdsTruth(found));
    const { groups } = await part.compared({ by: 'shop' });
    expect([groups.map(holdsTruth), groups[0].checked + groups[1].checked]).toEqual([[true, true], 100]);
    const { score, margin, withMore } = part.check().outcome;
    expect(score.accuracy).toBe(checked.filter((post) => post % 2 === 0).length / 100);
    expect(withMore.map((more) => more.margin < margin)).toEqual([true, true, true]);
    expect((await part.proposals()).filter(({ post }) => checked.includes(post))).toEqual([]);
    await run();
    expect([await moods(), part.check().drawn]).toEqual([before, 100]);
    part.takeBackAnswer();
    expect(part.check().next[0].post).toBe(checked.at(-1));
  });

  test('that was drawn under a filter does not pass for a sample of the whole file', async () => {
    const { part, run } = await openSession(FILE);
    const filter = { conditions: ['shop=north'] };
    await run({ filter });
    answerNext(part, 40);
    expect((await part.overview()).basis).toBe('sample');
    await run();
    expect((await part.overview()).basis).toBe('model');
    answerNext(part, 20);
    expect(part.check().drawn).toBeGreaterThan(25);
    await run({ filter });
    expect(part.check().drawn).toBeGreaterThanOrEqual(40);
  });
});

describe('teaching', () => {
  test('the proposed posts are those in most doubt, and their labels mend the rest', async () => {
    const { part, run, moods } = await openSession(FILE);
    const doubtOf = ({ probabilities }) => probabilities.toSorted().reduce((_, own, at, all) => own - all[at - 1]);
    const [first] = await part.proposals();
    expect(doubtOf(first)).toBeCloseTo(Math.min(...(await part.page({}, 0, 600)).rows.map(doubtOf)), 3);
    for (let turn = 1; turn <= 60; turn++) {
      const [{ post }] = await part.proposals();
      part.teach(post, truthOf(post));
      if (turn % 20 === 0) await run();
    }
    expect((await moods()).filter((mood, post) => mood === truthOf(post)).length).toBeGreaterThan(570);
  });

  test("learns the user's own classes in any language, and a saved classifier judges another file alike", async () => {
    const fileOf = (first) =>
      ['text', ...range(90).map((at) => `${at % 2 ? 'вкусно и быстро' : 'холодно и долго'} заказ${first + at}`)].join(
        '\n',
      );
    const { part, run, moods } = await openSession(fileOf(0));
    const ownClasses = ['complaint', 'other'];
    part.correct(0, 0);
    expect((await run({ ownClasses })).strays).toContain('(negative)');
    for (const post of range(40)) part.correct(post + 1, (post + 1) % 2);
    await run({ ownClasses });
    expect(await moods()).toEqual(range(90).map((post) => post % 2));

    const classifier = new File(await Array.fromAsync(part.files({})['classifier.json.gz']()), 'classifier.json.gz');
    const other = await openSession(fileOf(500));
    const { classes, sentiment } = await other.run({ classifier });
    expect([classes.map(({ name }) => name), sentiment.isSaved]).toEqual([ownClasses, true]);
    expect(await other.moods()).toEqual(await moods());
    await expect(other.run({ classifier: new File(['text'], 'bad') })).rejects.toThrow('The classifier cannot be read');
    expect((await run()).strays).toContain('40 corrected labels');
    expect((await moods())[0]).toBe(0);
  });
});
