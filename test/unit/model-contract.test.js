import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { memoized } from '../../src/core/memoized.ts';
import { scorer as storedScorer } from '../../src/projects/schemas/scorers.ts';
import { chooseModel, fit } from '../../src/recommend/choice.ts';
import { demandOf, sizeOf } from '../../src/recommend/fit.ts';
import { MODELS } from '../../src/recommend/models/index.ts';
import { Recommender, trainingOf } from '../../src/recommend/recommender.ts';
import { hasAdapter, openCompute } from '../support/compute.js';
import { read, syntheticItems, syntheticRows, toText } from '../support/data.js';
import { evaluateOn, readDescribed } from '../support/models.js';
import { countWaits } from '../support/waits.js';

const SIZE = { users: 120, items: 48 };
const ROWS = syntheticRows({ ...SIZE, share: 0.6 });
const PICKS = syntheticRows({ ...SIZE, share: 1 }).filter(([, , value]) => value > 3.3);
const withItems = (rows, options) => readDescribed(toText(rows), syntheticItems(SIZE), options);
const [ratings, picks] = [await withItems(ROWS), await withItems(PICKS, { implicit: true })];
const cpu = await openCompute('cpu');

const NO_SETTINGS = {};
const FACTORIZED = [0.3, 0.42];
/**
 * `band` is the held-out RMSE: the noise is 0.3, so less would be a leak. For a model that ranks it is nDCG@10 on the
 * picks. `brief` settings keep a software adapter's time short.
 */
const CONTRACT = {
  auto: { band: FACTORIZED, brief: { effort: 0.001 } },
  baseline: { band: [0.55, 0.75] },
  mf: { band: FACTORIZED },
  svdpp: { band: FACTORIZED, brief: { factors: 3, epochs: 6 } },
  timesvdpp: { band: FACTORIZED, brief: { factors: 3, epochs: 6 } },
  nmf: { band: [0.3, 0.5] },
  fanmf: { band: [0.3, 0.5] },
  bayes: { band: FACTORIZED, brief: { factors: 3, sweeps: 10 } },
  cbmf: { band: FACTORIZED },
  content: { band: FACTORIZED },
  ircd: { band: [0.3, 0.5] },
  mlp: { band: FACTORIZED },
  svm: { band: [0.3, 0.6] },
  popular: { band: [0.25, 0.45] },
  itemknn: { band: [0.5, 0.85] },
  ials: { band: [0.5, 0.85], brief: { factors: 4 } },
  ease: { band: [0.5, 0.85] },
};

/** The most waits for a GPU in one fit, where that is not 12. */
const WAITS = {
  auto: 20,
  baseline: 1,
  bayes: 2,
  nmf: 20,
  fanmf: 29,
  cbmf: 46,
  popular: 0,
  itemknn: 1,
  ials: 1,
  ease: 1,
};

// Those that follow time have their own tests, on dated orders.
describe.each(MODELS.filter(({ needsHistory }) => !needsHistory))('$id', ({ id: model, learns }) => {
  const { band, brief } = CONTRACT[model];
  const [data, rows, measure] = learns === 'picks' ? [picks, PICKS, 'ndcg10'] : [ratings, ROWS, 'rmse'];
  const score = async (compute, settings) =>
    (await evaluateOn(compute, data, { model, settings })).evaluation.metrics[measure];
  const trainAnew = (input) => Recommender.train(cpu, input, chooseModel({ model, settings: brief }), {});
  const trained = memoized(trainAnew);
  const train = (input = data) => trained(input);
  const scoreOnCpu = memoized((settings) => score(cpu, settings));

  test('scores within its band', async () => {
    const figure = await scoreOnCpu(NO_SETTINGS);
    expect(figure).toBeGreaterThan(band[0]);
    expect(figure).toBeLessThan(band[1]);
  });

  test('gives the same bits for the same seed, as data that can be stored', async () => {
    const { scorer, ranker } = (await train()).fitted;
    const again = (await trainAnew(data)).fitted;
    const reopened = (own) => storedScorer.parse(structuredClone(z.encode(storedScorer, own)));
    expect([reopened(scorer), reopened(ranker)]).toEqual([again.scorer, again.ranker]);
    expect(reopened(scorer).constructor).toBe(scorer.constructor);
  });

  test('lists exactly the items that a user lacks, best first', async () => {
    const list = await (await train()).recommend('u3', { top: 1000 });
    const owned = rows.filter(([user]) => user === 'u3').map(([, item]) => item);
    expect([...list.map(({ id }) => id), ...owned].sort()).toEqual(data.items.ids.toSorted());
    expect(list.map(({ score }) => score)).toEqual(list.map(({ score }) => score).sort((a, b) => b - a));
  });

  test('serves a new user, on ratings and on picks', async () => {
    for (const input of [ratings, picks]) {
      const list = await (await train(input)).recommendFor([['i1', 5]]);
      expect(list.filter(({ id, score }) => id !== 'i1' && Number.isFinite(score))).toHaveLength(10);
    }
  });

  test("changes no prediction and no list when the test rows' values change", async () => {
    const [known, hidden] = [false, true].map((wanted) => ROWS.filter((_, at) => (at % 5 === 4) === wanted));
    async function outcome(change) {
      const test = await read(toText([...hidden, ['new', 'new', 2]].map(([user, item, r]) => [user, item, change(r)])));
      const { evaluation, predictions } = await evaluateOn(cpu, await withItems(known), {
        model,
        settings: brief,
        test,
      });
      return [evaluation.metrics.ndcg10, ...Array.from(predictions?.rows ?? [], (row) => row[3])];
    }
    const figures = await outcome((value) => value);
    expect(figures.every(Number.isFinite)).toBe(true);
    expect(await outcome((value) => 6 - value)).toEqual(figures);
  });

  describe.skipIf(!hasAdapter)('on WebGPU', () => {
    let gpu;
    beforeAll(async () => void (gpu = await openCompute('gpu')));
    afterAll(() => gpu.close());

    test('scores as on the CPU', async () => {
      expect(Math.abs((await score(gpu, brief)) - (await scoreOnCpu(brief ?? NO_SETTINGS)))).toBeLessThan(0.003);
      expect(gpu.device.backend).toBe('gpu');
    });

    test('waits no more often than its budget, or than it declares', async () => {
      const [training, choice] = [await trainingOf(data, 1, {}), chooseModel({ model, settings: brief })];
      const { waits, submits } = await countWaits(() => fit(gpu, training, choice, {}));
      expect(waits).toBeLessThanOrEqual(demandOf(choice.model, sizeOf(training), choice.settings).waits);
      expect(waits).toBeLessThanOrEqual(WAITS[model] ?? 12);
      expect(submits).toBeLessThan(400);
    });
  });
});
