import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { openCompute } from '../support/compute.js';
import { read, syntheticRows, toText } from '../support/data.js';
import { evaluateOn } from '../support/models.js';

const ROWS = syntheticRows();
const data = await read(toText(ROWS));
const cpu = await openCompute('cpu');
const run = async (input, options, job) => (await evaluateOn(cpu, input, { model: 'mf', ...options }, job)).evaluation;

describe('mf', () => {
  test.each([
    ['−10 to 10', (x) => 5 * x, 5],
    ['0 to 1', (x) => 0.5 + x / 4, 0.25],
    ['0 to 100', (x) => 50 + 25 * x, 25],
  ])('does as well on a scale of %s', async (_, toScale, factor) => {
    const scaled = await run(await read(toText(syntheticRows({ toScale }))));
    expect(scaled.metrics.rmse / factor).toBeCloseTo((await run(data)).metrics.rmse, 2);
  });

  test('does not diverge on play counts taken as ratings', async () => {
    const counts = await read(toText(syntheticRows({ toScale: (x) => Math.ceil(350_000 ** ((x + 2) / 4)) })), {
      implicit: false,
    });
    const { metrics, baselines } = await run(counts);
    expect(metrics.rmse).toBeLessThan(baselines[1].metrics.rmse);
  });

  test.each([{ epochs: 1 }, { epochs: 7 }, { epochs: 80 }, { epochs: 5, penalty: 0.05, rate: 0.01, factors: 3 }])(
    'runs exactly %j',
    async (settings) => {
      const evaluation = await run(data, { settings });
      expect(evaluation.epochs).toHaveLength(settings.epochs);
      expect(evaluation.settings).toMatchObject(settings);
    },
  );

  test('stops early on noise, and the verdict claims nothing', async () => {
    const random = new Random(1, 'noise');
    const { epochs, verdict } = await run(
      await read(toText(ROWS.map(([user, item]) => [user, item, 1 + random.below(5)]))),
    );
    expect(epochs.length).toBeLessThan(20);
    expect(verdict.outcome).not.toBe('better');
    expect(verdict.sentence).toMatch(/(no better|worse) than guessing from averages/);
  });

  test('ranks picks better than popularity does', async () => {
    const picks = await read(toText(syntheticRows({ share: 1 }).filter(([, , value]) => value > 3.8)), {
      implicit: true,
    });
    const { metrics, verdict } = await run(picks);
    expect([metrics.rmse, verdict.outcome]).toEqual([null, 'better']);
  });

  test('another seed gives another result', async () => {
    expect((await run(data, { seed: 2 })).metrics.rmse).not.toBe((await run(data)).metrics.rmse);
  });

  test('stops at the epoch in which it is cancelled', async () => {
    const [cancel, seen] = [new AbortController(), []];
    const onProgress = ({ epoch }) => epoch && seen.push(epoch.epoch) === 2 && cancel.abort();
    await expect(run(data, {}, { signal: cancel.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
    expect(seen).toEqual([1, 2]);
  });
});

describe('a test file', () => {
  const [trainRows, testRows] = [ROWS.filter((_, at) => at % 5 < 4), ROWS.filter((_, at) => at % 5 === 4)];

  async function predict(rows) {
    const { evaluation, predictions } = await evaluateOn(cpu, await read(toText(trainRows)), {
      model: 'mf',
      test: await read(toText(rows)),
    });
    return { evaluation, rows: [...predictions.rows], predicted: Array.from(predictions.rows, (row) => row[3]) };
  }

  test('changes no prediction, whatever its values and new ids', async () => {
    const changed = await predict([
      ...testRows.map(([user, item, value]) => [user, item, 6 - value]),
      ['new', 'new', 3],
    ]);
    expect(changed.predicted.slice(0, -1)).toEqual((await predict(testRows)).predicted);
    expect(changed.predicted.at(-1)).toBeCloseTo(
      trainRows.reduce((total, row) => total + row[2], 0) / trainRows.length,
      5,
    );
  });

  test('gives the errors of its exported predictions', async () => {
    const { evaluation, rows } = await predict(testRows);
    const mean = (measure) => rows.reduce((total, row) => total + measure(row[2] - row[3]), 0) / rows.length;
    expect(evaluation.metrics).toMatchObject({
      mae: expect.closeTo(mean(Math.abs), 5),
      rmse: expect.closeTo(Math.sqrt(mean((e) => e * e)), 5),
    });
  });

  test('that writes its ids and ratings differently raises warnings', async () => {
    const { evaluation } = await predict(testRows.map(([user, item, value]) => [`${user}.0`, item, 2 * value]));
    expect(evaluation.warnings).toEqual([expect.stringMatching(/^100% .* a user/), expect.stringMatching(/outside/)]);
  });

  test('loses the rows that training has seen', async () => {
    const { evaluation } = await predict([...testRows, trainRows[0]]);
    expect([evaluation.split.test, evaluation.warnings.length]).toEqual([testRows.length, 1]);
  });
});

test.each([
  ['one user', ROWS.filter(([user]) => user === 'u1'), {}, /one person's ratings/],
  ['equal ratings', ROWS.map(([user, item]) => [user, item, 4]), {}, /Every rating is 4/],
  [
    'three rows',
    [
      ['a', 'x', 1],
      ['b', 'y', 2],
      ['a', 'y', 3],
    ],
    {},
    /at least 10/,
  ],
  ['an unknown model', ROWS, { model: 'magic' }, /no model "magic"/],
  ['a misspelt setting', ROWS, { settings: { factor: 8 } }, /no setting "factor".*factors, epochs/],
  ['a setting out of range', ROWS, { settings: { factors: 0 } }, /"factors" is not valid/],
])('%s is refused with its cause', async (_, rows, options, message) => {
  await expect(run(await read(toText(rows)), options)).rejects.toThrow(message);
});
