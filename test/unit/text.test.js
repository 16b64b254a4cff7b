import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { Svm, trainSvm } from '../../src/algorithms/learning/svm.ts';
import { aboveChance, normalTail, reduceRanks } from '../../src/algorithms/stats/friedman.ts';
import { rankBlocks } from '../../src/algorithms/stats/ranks.ts';
import { buildIndex, findNeighbours } from '../../src/algorithms/text/neighbours.ts';
import { tokenizeShard } from '../../src/algorithms/text/shard.ts';
import { normalizeToken, splitTokens, stem } from '../../src/algorithms/text/tokens.ts';
import { range } from '../support/graphs.js';
import { toRows } from '../support/posts.js';

const total = (values) => values.reduce((a, b) => a + b, 0);

test.each([
  ['RT @Ann_1: I LOOOOVE #Paris!!', 'rt @ann_1 i loove #paris ! !'],
  ['don’t go &amp; see https://t.co/a?b=1 :-) &lt;3', "don't go see <link> :-) <3"],
  ['@bo@mas.to, @cy.bsky.social and @di.Thanks; a@b.com', '@bo@mas.to , @cy.bsky.social and @di . thanks a b . com'],
  ['Ｆｕｌｌ café Привет 👍🏽 👩‍💻 🇫🇷', 'full café привет 👍 👩‍💻 🇫🇷'],
  ['今日は天気がいい', '今日 は 天気 が いい'],
  ['at 10:30 :P', 'at 10 30 :p'],
])('tokens of %s', (text, expected) => {
  expect(splitTokens(text).map(normalizeToken).join(' ')).toBe(expected);
});

test('forms of a word share a stem, and other words do not', () => {
  for (const forms of [
    'delay delays delayed #delay',
    'cancel cancelled cancelling',
    'service services',
    'try tries tried',
  ]) {
    expect(new Set(forms.split(' ').map(stem)).size, forms).toBe(1);
  }
  expect(new Set('bus business boss bag king'.split(' ').map(stem)).size).toBe(5);
});

describe('the lexicon', () => {
  const feeling = (text) => tokenizeShard([text]).feeling[0];

  test('gives the figure that its formula gives', () => {
    expect(feeling('The food is good')).toBeCloseTo(1.9 / Math.sqrt(1.9 ** 2 + 15), 5);
  });

  // The original's scores: one sentence or more for each of its rules.
  test.each([
    ['VADER is smart, handsome, and funny.', 0.8316],
    ['VADER is VERY SMART, uber handsome, and FRIGGIN FUNNY!!!', 0.9469],
    ['VADER is not smart, handsome, nor funny.', -0.7424],
    ["At least it isn't a horrible book.", 0.431],
    ['The book was only kind of good.', 0.3832],
    ['The plot was good, but the characters are uncompelling and the dialog is not great.', -0.7042],
    ["Today only kinda sux! But I'll get by, lol", 0.5249],
    ['Make sure you :) or :D today!', 0.8633],
    ['I have never been so happy', 0.6948],
    ['Sentiment analysis has never been this good!', 0.5672],
    ['With VADER, sentiment analysis is the shit!', 0.6476],
    ['On the other hand, VADER is quite bad ass', 0.802],
    ['Without a doubt, excellent idea.', 0.7013],
    ['Roger Dodger is one of the least compelling variations on this theme.', -0.1695],
  ])('"%s" scores %d', (text, score) => expect(feeling(text)).toBeCloseTo(score, 4));

  test.each([
    ['very good', 'good'],
    ['it is GOOD', 'it is good'],
    ['good!!', 'good'],
    ['good', 'slightly good'],
    ['bad, but good', 'good, but bad'],
  ])('"%s" is more positive than "%s"', (more, less) => expect(feeling(more)).toBeGreaterThan(feeling(less)));

  test.each([
    ['Not bad at all', 1],
    ["It isn't good", -1],
    ['no fun', -1],
    ['😍', 1],
    ['so :(', -1],
    ['#fail', -1],
    ['The bus is at ten', NaN],
    ['', NaN],
  ])('"%s" has the sign %d', (text, sign) => {
    expect(Math.sign(feeling(text))).toBe(sign);
  });

  test('other languages are known for what they are', () => {
    const texts = [
      'Das war ein guter Tag',
      'La comida es muy buena pero no hay pan',
      'Это очень хорошо',
      'The war is over and my son is home',
      'love it',
    ];
    expect(Array.from(tokenizeShard(texts).language, (language) => language > 0)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

describe('the Friedman test', () => {
  /** From the textbook formula, with its correction for ties. */
  function dense(blocks) {
    const [n, k] = [blocks.length, blocks[0].length];
    const ranks = blocks.map((row) =>
      row.map(
        (own) => row.filter((other) => other < own).length + (row.filter((other) => other === own).length + 1) / 2,
      ),
    );
    const sums = range(k).map((column) => total(ranks.map((row) => row[column])));
    const ties = total(
      blocks
        .flatMap((row) => [...new Set(row)].map((value) => row.filter((other) => other === value).length))
        .map((size) => size ** 3 - size),
    );
    const correction = 1 - ties / (n * k * (k * k - 1));
    const plain = (12 / (n * k * (k + 1))) * total(sums.map((sum) => sum ** 2)) - 3 * n * (k + 1);
    return [correction > 0 ? plain / correction : 0, ...sums.map((sum) => sum / n)];
  }

  test('the sparse form equals the dense one, however the blocks are sharded', async () => {
    const cell = fc.oneof(fc.constant(0), fc.nat(4));
    const matrices = fc
      .integer({ min: 2, max: 9 })
      .chain((k) => fc.array(fc.array(cell, { minLength: k, maxLength: k }), { minLength: 1, maxLength: 15 }));
    const property = fc.property(matrices, fc.nat(15), async (blocks, cut) => {
      const treatments = blocks[0].length;
      const shards = [blocks.slice(0, cut), blocks.slice(cut)].map((part) =>
        rankBlocks({ rows: toRows(part), treatments }),
      );
      const { statistic, meanRanks } = await reduceRanks(shards, treatments);
      expect([statistic, ...meanRanks]).toEqual(dense(blocks).map((value) => expect.closeTo(value, 8)));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('tails keep their digits, and Benjamini-Hochberg steps up', () => {
    expect([normalTail(1.959964), normalTail(-1), normalTail(10) / 7.619853e-24]).toEqual(
      [0.025, 0.8413447, 1].map((value) => expect.closeTo(value, 6)),
    );
    // p is about 0.016, 0.5, 0.018 and 0.9. The least misses 0.05 / 4, and is carried by the second, which meets 2 · 0.05 / 4.
    expect([...aboveChance(Float64Array.of(2.14, 0, 2.1, -1.3), 0.05)]).toEqual([0, 2]);
  });
});

test.each([2, 3])(
  'the SVM reaches the minimum of its objective with %i classes, also with repeated indices',
  async (classes) => {
    const random = new Random(classes, 'svm');
    const labels = range(300).map((example) => example % classes);
    const rows = labels.map((label) => {
      const indices = Uint32Array.of(label, label, label, random.below(6), random.below(6));
      return { count: 5, indices, values: Float32Array.from(indices, () => 0.3 + random.normal() / 2) };
    });
    const svm = new Svm(6, classes);
    await trainSvm(svm, (example) => rows[example], labels, 0.1, random, {});
    const signOf = (example) => (labels[example] === (classes === 2 ? 1 : 0) ? 1 : -1);
    const objective = () =>
      total(range(6).map((feature) => svm.weights[feature * svm.margins] ** 2)) / 2 +
      0.1 * total(rows.map((row, at) => Math.max(0, 1 - signOf(at) * svm.margin(row, 0)) ** 2));
    const reached = objective();
    expect(rows.filter((row, at) => svm.predict(row) === labels[at]).length).toBeGreaterThan(200);
    for (const feature of range(6)) {
      for (const step of [0.2, -0.4]) {
        svm.weights[feature * svm.margins] += step;
        expect(objective()).toBeGreaterThan(reached);
      }
      svm.weights[feature * svm.margins] += 0.2;
    }
  },
);

test('with budget enough, the index finds the cosines that all pairs give', async () => {
  const vectors = fc.array(fc.array(fc.oneof(fc.constant(0), fc.nat(5)), { minLength: 8, maxLength: 8 }), {
    minLength: 1,
    maxLength: 30,
  });
  const property = fc.property(vectors, (counts) => {
    const units = counts.map((row) => row.map((count) => count / (Math.hypot(...row) || 1)));
    const index = buildIndex(toRows(units), 8);
    const { cosines } = findNeighbours({
      index,
      queries: index.rows,
      first: 0,
      end: units.length,
      isOwn: true,
      wanted: 3,
      budget: 1000,
    });
    const expected = units.flatMap((own) =>
      [
        ...units.filter((other) => other !== own).map((other) => total(own.map((value, at) => value * other[at]))),
        0,
        0,
        0,
      ]
        .sort((a, b) => b - a)
        .slice(0, 3),
    );
    expect([...cosines]).toEqual(expected.map((cosine) => expect.closeTo(cosine, 5)));
  });
  await fc.assert(property, { seed: 2 });
});
