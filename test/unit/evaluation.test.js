import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blendWeights } from '../../src/recommend/training/blend-weights.ts';
import { chooseEntries, compare } from '../../src/recommend/evaluation/compare.ts';
import { Experiment } from '../../src/recommend/evaluation/experiment.ts';
import { splitRows } from '../../src/recommend/evaluation/split.ts';
import { areaUnderCurve } from '../../src/algorithms/stats/auc.ts';
import { openCompute } from '../support/compute.js';
import { read, syntheticItems, syntheticRows, toText } from '../support/data.js';
import { evaluateOn, readDescribed } from '../support/models.js';

const ROWS = syntheticRows();
const DAY = 86_400;
const toDated = (rows) => `user,item,rating,timestamp\n${rows.join('\n')}`;
const dayOf = (row) => (row * 7919) % 400;
const data = await readDescribed(toDated(ROWS.map((row, at) => [...row, 1e9 + DAY * dayOf(at)])), syntheticItems());
const cpu = await openCompute('cpu');
const run = async (options, input = data) => (await evaluateOn(cpu, input, options)).evaluation;

describe('splits', () => {
  const keys = ({ user, item }) => Array.from(user, (who, row) => `${who} ${item[row]}`);

  test('every row is in training or in the test, never both', async () => {
    const kinds = fc.constantFrom('random', 'date', 'folds', 'cold', 'nearly-cold');
    const property = fc.property(kinds, fc.nat(), (split, seed) => {
      const { train, test: hidden } = splitRows(data, { split }, seed).round(0);
      expect([...keys(train), ...keys(hidden)].sort()).toEqual(keys(data.ratings).sort());
      expect(Math.abs(hidden.value.length / ROWS.length - 0.2)).toBeLessThan(0.02);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('folds test every row once', () => {
    const { round } = splitRows(data, { folds: 3 }, 1);
    expect([0, 1, 2].flatMap((number) => keys(round(number).test)).sort()).toEqual(keys(data.ratings).sort());
  });

  test('by date, all that is tested comes after all that is learnt', () => {
    const { train, test: hidden } = splitRows(data, { split: 'date' }, 1).round(0);
    expect(Math.min(...hidden.time)).toBeGreaterThan(Math.max(...train.time));
  });

  test.each([
    ['cold', 0],
    ['nearly-cold', 3],
  ])('%s items keep %i training rows', (split, kept) => {
    const { train, test: hidden } = splitRows(data, { split }, 1).round(0);
    const counts = [...new Set(hidden.item)].map((item) => train.item.filter((other) => other === item).length);
    expect(new Set(counts)).toEqual(new Set([kept]));
  });
});

test.each(['auto', 'content', 'ircd'])('%s predicts new items from their descriptions', async (model) => {
  const { metrics, baselines, byHistory, split } = await run({ model, split: 'cold' });
  expect(metrics.rmse).toBeLessThan(0.8 * baselines[0].metrics.rmse);
  expect(byHistory.items).toMatchObject([{ from: 0, count: split.test, model: expect.closeTo(metrics.rmse, 5) }]);
});

test('svm tells liked from not liked', async () => {
  const { accuracy, majority, auc } = (await run({ model: 'svm' })).metrics;
  expect([accuracy > majority + 0.25, auc > 0.9]).toEqual([true, true]);
});

test('timesvdpp follows ratings that rise with time, and svdpp cannot', async () => {
  const rows = ROWS.map(([user, item, value], at) => [
    user,
    item,
    (value + dayOf(at) / 200).toFixed(2),
    1e9 + DAY * dayOf(at),
  ]);
  const rising = await read(toDated(rows));
  const rmse = async (model) => (await run({ model }, rising)).metrics.rmse;
  expect(await rmse('timesvdpp')).toBeLessThan(0.8 * (await rmse('svdpp')));
});

test('the 90% intervals of bayes hold nine ratings in ten, as the exported rows show', async () => {
  const { evaluation, predictions } = await evaluateOn(cpu, await read(toText(ROWS)), { model: 'bayes' });
  const held = Array.from(predictions.rows, ([, , rating, , low, high]) => low <= rating && rating <= high);
  expect(Math.abs(evaluation.metrics.within90 - 0.9)).toBeLessThan(0.03);
  expect(evaluation.metrics.within90).toBeCloseTo(held.filter(Boolean).length / held.length, 2);
});

test('blend weights find the mix that made the ratings', () => {
  const columns = [Math.sin, Math.cos, Math.sqrt].map((shape) =>
    Float32Array.from({ length: 50 }, (_, at) => shape(at)),
  );
  const actual = columns[0].map((value, row) => 0.7 * value + 0.3 * columns[1][row]);
  expect(blendWeights(columns, actual, () => 1, 0)).toEqual([0.7, 0.3, 0].map((weight) => expect.closeTo(weight, 3)));
});

test('the area under the curve counts a tie as half', () => {
  expect(areaUnderCurve(Float32Array.of(1, 2, 2, 3), Uint8Array.of(0, 0, 1, 1))).toBeCloseTo(3.5 / 4, 9);
});

describe('compare', () => {
  const board = (options) =>
    compare(
      cpu,
      new Experiment(data, 1, { folds: 4 }),
      chooseEntries({ ...options, seed: 1 }),
      options.sweep?.setting,
      {},
    );

  test('orders the models, with the scores that each gets alone and the Friedman test', async () => {
    const { entries, friedman } = await board({ models: ['popular', 'baseline', 'mf'] });
    expect(entries.map(({ model, meanRank }) => [model, meanRank])).toEqual([
      ['mf', 1],
      ['baseline', 2],
      ['popular', undefined],
    ]);
    // Two models in the same order in all four rounds: χ² = 4 with one degree of freedom.
    expect(friedman).toEqual({ statistic: expect.closeTo(4, 6), p: expect.closeTo(0.0455, 4) });
    const [{ metrics, intervals }] = entries;
    expect(metrics).toEqual((await run({ model: 'mf', folds: 4, seed: 1 })).metrics);
    expect(intervals.rmse[0] < metrics.rmse && metrics.rmse < intervals.rmse[1]).toBe(true);
  });

  test('a sweep keeps the order of its values', async () => {
    const { entries, sentence } = await board({ model: 'mf', sweep: { setting: 'factors', values: [1, 4, 2] } });
    expect(entries.map(({ settings }) => settings.factors)).toEqual([1, 4, 2]);
    expect(sentence).toMatch(/^factors = 4 has the lowest error/);
  });
});
