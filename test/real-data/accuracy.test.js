import { describe, expect, test } from 'vitest';
import { json } from '../support/cli.js';
import { FOLDS } from '../support/folds.js';
import { DATA, dataFile, SWIFTSHADER } from '../support/paths.js';

async function meanRmse(name, backend) {
  const scores = [];
  for (const fold of FOLDS[name]()) {
    const result = await json('evaluate', fold.train, '--test', fold.test, '--model', 'mf', '--backend', backend);
    expect(result.backend).toBe(backend);
    scores.push(result.metrics.rmse);
  }
  return scores.reduce((a, b) => a + b) / scores.length;
}

describe.skipIf(!DATA)('mf with default settings', () => {
  // The floor lies below the best known model: a score under it would be a leak.
  test.each([
    ['MovieLens 100K', 0.87, 0.91],
    ['FilmTrust', 0.78, 0.803],
    ['WikiLens', 0.96, 0.995],
    ['Jester', 3.9, 4.06],
    ['Synthetic, 2.5 million', 0.69, 0.76],
  ])('%s: RMSE from %f to %f', async (name, floor, target) => {
    const rmse = await meanRmse(name, 'cpu');
    expect(rmse).toBeGreaterThan(floor);
    expect(rmse).toBeLessThanOrEqual(target);
  });

  test.skipIf(!SWIFTSHADER)('the two back ends agree on MovieLens 100K', async () => {
    expect(
      Math.abs((await meanRmse('MovieLens 100K', 'gpu')) - (await meanRmse('MovieLens 100K', 'cpu'))),
    ).toBeLessThan(0.003);
  });

  test('Last.fm play counts are ranked better than by popularity', async () => {
    expect(await json('evaluate', dataFile('lastfm-2k/user_artists.dat.gz'))).toMatchObject({
      metrics: { rmse: null },
      verdict: { outcome: 'better' },
    });
  });
});

test.skipIf(!DATA)('nDCG@10 of popularity on MovieLens 100K is what NumPy gives', async () => {
  let total = 0;
  for (const fold of FOLDS['MovieLens 100K']())
    total += (await json('evaluate', fold.train, '--test', fold.test, '--model', 'popular')).metrics.ndcg10;
  expect(total / 5).toBeCloseTo(0.2507, 3);
});
