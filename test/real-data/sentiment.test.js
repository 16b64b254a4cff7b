import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { wilson } from '../../src/algorithms/stats/wilson.ts';
import { NONE } from '../../src/core/columns.ts';
import { Random } from '../../src/core/random.ts';
import measured from '../../src/posts/sentiment/built-in/measured.json';
import { Sample } from '../../src/posts/sentiment/check.ts';
import { DATA } from '../support/paths.js';
import { studyOf } from '../support/posts-study.js';
import { CLASSES, FIVE_LANGUAGES, scoreLanguages, scoreWithLabels, testRows } from '../support/sentiment.js';
import { AIRLINE, rowsOf } from '../support/tweets.js';

const shown = (language) => measured.find((own) => own.language === language);

describe.skipIf(!DATA)('with no labels', () => {
  test('the SemEval test set gives the figures that the page shows', async () => {
    const { accuracy, macroRecall } = await scoreWithLabels(testRows('semeval'));
    expect(macroRecall).toSatisfy((recall) => recall > 0.645 && recall < 0.7);
    expect(accuracy).toBeCloseTo(shown('en').accuracy, 2);
  });

  test('so do five other languages, which are detected', async () => {
    const { scores, mean } = await scoreLanguages();
    expect(mean).toSatisfy((f1) => f1 > 0.62 && f1 < 0.7);
    for (const [at, language] of FIVE_LANGUAGES.entries())
      expect(Math.abs(scores[at] - shown(language).macroF1), language).toBeLessThan(0.015);
  });

  test('the airline tweets are more negative than positive', async () => {
    const { accuracy, shares } = await scoreWithLabels(rowsOf(AIRLINE));
    expect(accuracy).toSatisfy((own) => own > 0.62 && own < 0.75);
    expect(shares[0]).toBeGreaterThan(shares[2] + 0.05);
  });
});

describe.skipIf(!DATA)('with 100 random labels of the airline tweets', () => {
  test('the rest are judged better, and the shares are corrected', async () => {
    const { accuracy, sentiment } = await scoreWithLabels(rowsOf(AIRLINE), 100, 1, { labelledAtRandom: true });
    expect(accuracy).toSatisfy((own) => own > 0.75 && own < 0.83);
    expect(sentiment.shares[0].interval).toSatisfy(([low, high]) => low < 0.627 && high > 0.627 && high - low < 0.19);
  });

  test('the intervals of 200 samples hold the true shares, and are narrower than those of the labels alone', async () => {
    const rows = rowsOf(AIRLINE);
    const query = await studyOf(Papa.unparse([['text'], ...rows.map(({ text }) => [text])]), { only: ['sentiment'] });
    const truth = Uint32Array.from(rows, ({ label }) => CLASSES.indexOf(label));
    const shareOf = (labels, label, count) => labels.filter((own) => own === label).length / count;
    const found = CLASSES.map(() => ({ held: 0, width: 0, widthAlone: 0 }));
    for (let seed = 0; seed < 200; seed++) {
      const isDrawn = new Random(seed, 'sample').choose(100, truth.length);
      const labelOf = truth.map((label, post) => (isDrawn[post] ? label : NONE));
      const { shares } = Sample.of(query.study, labelOf, true).estimate(query.all);
      shares.forEach(({ interval: [low, high] }, label) => {
        const share = shareOf(truth, label, truth.length);
        const alone = wilson(shareOf(labelOf, label, 100), 100);
        found[label].held += +(low <= share && share <= high) / 200;
        found[label].width += (high - low) / 200;
        found[label].widthAlone += (alone[1] - alone[0]) / 200;
      });
    }
    for (const { held, width, widthAlone } of found) {
      expect(held).toBeGreaterThanOrEqual(0.92);
      expect(width).toBeLessThan(0.95 * widthAlone);
    }
  });
});
