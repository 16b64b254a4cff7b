import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Compute } from '../../src/compute/compute.ts';
import { Machine } from '../../src/compute/cpu/machine.ts';
import { Gpu } from '../../src/compute/gpu/gpu.ts';
import { Random } from '../../src/core/random.ts';
import { connectedParts } from '../../src/algorithms/graph/parts.ts';
import { perronByPart, perronByPartDemand } from '../../src/algorithms/graph/perron-by-part.ts';
import { MEASURES } from '../../src/network/measures/index.ts';
import { chooseCandidates, usualEffort } from '../../src/recommend/auto/candidates.ts';
import { dawn, hasAdapter, openCompute } from '../support/compute.js';
import { read, syntheticRows, toText } from '../support/data.js';
import { analysisOf, range } from '../support/graphs.js';
import { evaluateOn } from '../support/models.js';
import { countWaits } from '../support/waits.js';

describe("auto's effort", () => {
  const sizeOf = (ratings) => ({
    ratings,
    items: ratings / 200,
    ids: ratings / 80,
    features: 0,
    pairs: 300 * ratings,
    hasItemContent: false,
    implicit: false,
  });
  const ratersOf = (size, effort) => chooseCandidates(size, effort).raters.map(({ model }) => model.id);
  const at = (speedup) => async () => speedup;

  test('follows the class of the device, and a fast one keeps bayes on ten million ratings', async () => {
    const size = sizeOf(1e7);
    expect(await Promise.all([1, 12, 100].map((speedup) => usualEffort(size, at(speedup))))).toEqual([1, 4, 16]);
    expect([ratersOf(size, 1), ratersOf(size, 16)]).toEqual([['mf'], expect.arrayContaining(['bayes'])]);
  });

  test('is 1 where more would add nothing, and the device is then not timed', async () => {
    expect(await usualEffort(sizeOf(1e5), () => expect.unreachable())).toBe(1);
  });
});

describe.skipIf(!hasAdapter)('the choice of device', () => {
  /** Any adapter, with a made-up cost of a wait and speed. Gives whether each demand ran on it, and what was learnt of it. */
  async function choose({ waitMs, speedup }, ...demands) {
    const machine = await Machine.open(2, () => []);
    const gpu = new Gpu(machine, () => dawn.adapter(false));
    const [open, time] = [gpu.open.bind(gpu), gpu.speedup.bind(gpu)];
    gpu.open = async () => Object.assign(await open(), { waitMs });
    gpu.speedup = () => time().then(() => speedup);
    const [compute, ran] = [await Compute.open('auto', machine, gpu), []];
    for (const [seconds, waits] of demands)
      ran.push(await compute.run({}, async (k) => k.traits.lookahead > 0, { seconds, waits }));
    const outcome = { ran, ...compute.device, opened: gpu.wasOpened, timed: gpu.wasTimed };
    gpu.close();
    return outcome;
  }
  const FAST = { waitMs: 1, speedup: 50 };

  test('a small job does not even open the GPU', async () => {
    expect(await choose(FAST, [0.5, 3])).toMatchObject({
      ran: [false],
      opened: false,
      reason: expect.stringContaining('small'),
    });
  });

  test('a large task takes a fast GPU, and so do the smaller ones after it that gain', async () => {
    expect(await choose(FAST, [5, 50], [0.5, 3], [0.01, 1])).toMatchObject({
      ran: [true, true, false],
      backend: 'gpu',
    });
  });

  test('slow waits keep a task that waits often on the CPU, but not a far larger one', async () => {
    const far = { waitMs: 100, speedup: 50 };
    expect(await choose(far, [5, 60])).toMatchObject({
      ran: [false],
      timed: false,
      reason: expect.stringContaining('100 ms'),
    });
    expect((await choose(far, [60, 60])).ran).toEqual([true]);
  });

  test('a GPU that is no faster than the CPU is not used', async () => {
    expect(await choose({ waitMs: 1, speedup: 1 }, [60, 5])).toMatchObject({
      ran: [false],
      reason: expect.stringContaining('timed'),
    });
  });
});

describe.skipIf(!hasAdapter)('waits for a GPU', () => {
  let gpu;
  beforeAll(async () => void (gpu = await openCompute('gpu')));
  afterAll(() => gpu.close());
  const random = new Random(1, 'links');
  const links = range(4000).map((at) => [at % 600, random.below(1 + random.below(600))]);
  const BUDGETS = { eigenvector: 5, pagerank: 5, personalized: 5, katz: 10, hits: 7, layout: 2 };

  test.each([...MEASURES.map(({ id }) => id), 'layout'])('%s keeps to its budget', async (step) => {
    const options = { only: [step], from: step === 'personalized' ? ['1'] : [] };
    const { waits, submits } = await countWaits(() => analysisOf(gpu, { links, directed: true }, options));
    expect(waits).toBeLessThanOrEqual(BUDGETS[step] ?? 0);
    expect(submits).toBeLessThan(40);
  });

  test("the posts' Perron vectors keep to what they declare, and are those of the CPU", async () => {
    const { either } = (await analysisOf(gpu, { links }, { only: [] })).graph;
    const task = (k) => perronByPart(k, either, connectedParts(either));
    const { result, waits } = await countWaits(() => gpu.run({}, task));
    expect(waits).toBeLessThanOrEqual(perronByPartDemand(either).waits);
    expect([...result]).toEqual(
      Array.from(await (await openCompute('cpu')).run({}, task), (value) => expect.closeTo(value, 4)),
    );
  });

  test('the whole default job waits at most 150 times, and ends as on the CPU', async () => {
    const data = await read(toText(syntheticRows({ users: 60, items: 30 })));
    const { result, waits, submits } = await countWaits(() => evaluateOn(gpu, data));
    expect([waits <= 150, submits <= 1500, gpu.device.backend]).toEqual([true, true, 'gpu']);
    const { metrics, epochs } = (await evaluateOn(await openCompute('cpu'), data)).evaluation;
    expect(result.evaluation.metrics.rmse).toBeCloseTo(metrics.rmse, 3);
    expect(result.evaluation.epochs).toHaveLength(epochs.length);
  });
});
