import gammainc from '@stdlib/math-base-special-gammainc';
import { inverse, Matrix, solve } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { readDense, uploadDense, zeroDense } from '../../src/compute/dense.ts';
import { readReals } from '../../src/compute/kernels.ts';
import { drawPrecisions, updateBiases } from '../../src/compute/kernels/conjugate.ts';
import { EarlyStopping } from '../../src/compute/kernels/early-stopping.ts';
import { drawLatent, moveCuts, PROBIT_PART } from '../../src/compute/kernels/probit.ts';
import { PINNED } from '../../src/compute/kernels/row-prior.ts';
import { sum } from '../../src/core/columns.ts';
import { Random } from '../../src/core/random.ts';
import { Prior } from '../../src/recommend/training/als/prior.ts';
import { normalCdf } from '../../src/algorithms/stats/normal.ts';
import { BACKENDS, openCompute, useCompute } from '../support/compute.js';
import { largestGap } from './inputs.js';

const DRAWS = 40_001;
/** Kolmogorov and Smirnov's bound at the 0.1% level. */
const CHANCE = 1.95 / Math.sqrt(DRAWS);

const distanceFrom = (cdf, draws) =>
  largestGap(
    Array.from(draws.toSorted(), cdf),
    Array.from(draws, (_, at) => (at + 0.5) / draws.length),
  );
const filled = (k, value) => k.upload(new Float32Array(DRAWS).fill(value));
const reals = (k, ...values) => k.upload(Float32Array.from(values));
const density = (x) => Math.exp(-(x ** 2) / 2) / Math.sqrt(2 * Math.PI);

async function drawBiases(k) {
  const biases = filled(k, 2);
  const sums = { residuals: filled(k, 6), weights: filled(k, 3), precision: reals(k, 1) };
  await updateBiases(k, sums, biases, new Random(1, 'biases'));
  return readReals(k, biases);
}

/** Every rating has the middle one of three levels, and the precision 4. */
async function drawLevel(k, low, high, mean) {
  const [latent, scores] = [k.zeros(DRAWS), zeroDense(k, Math.ceil(DRAWS / PROBIT_PART), 12)];
  const levels = k.upload(new Uint32Array(DRAWS).fill(1));
  const given = { levels, cuts: reals(k, -1e3, low, high, 1e3), predicted: filled(k, mean), weights: filled(k, 4) };
  await drawLatent(k, given, latent, scores, new Random(1, 'latent'));
  const { rows, vectors } = await readDense(k, scores);
  return { latent: await readReals(k, latent), sums: Matrix.from1DArray(rows, 12, [...vectors]).sum('column') };
}

/** 300 rows with 5 features in two groups. The last row has no ratings, and the last of 4 columns is pinned at 1. */
function regression() {
  const random = new Random(1, 'regression');
  const [rows, count] = [300, 5];
  const features = Matrix.from1DArray(
    rows,
    count,
    Array.from({ length: rows * count }, () => random.normal()),
  );
  const table = features.mmul(Matrix.ones(count, 4)).apply(function (row, column) {
    this.set(row, column, column < 3 ? this.get(row, column) + 2 + random.normal() / 2 : 1);
  });
  const design = {
    features: {
      rows: {
        start: Uint32Array.from({ length: rows + 1 }, (_, row) => row * count),
        columns: Uint32Array.from({ length: rows * count }, (_, at) => at % count),
        weights: Float32Array.from(features.to1DArray()),
      },
      groupOf: Uint32Array.of(0, 0, 1, 1, 1),
      groups: 2,
    },
    rated: new Float32Array(rows).fill(1, 0, -1),
    usual: Float32Array.of(0.5, 0.25),
  };
  const open = (k) => ({
    prior: new Prior(k, design, {
      scalars: { rows: 4, width: 4, vectors: reals(k, 4, 4, 4, PINNED, 0, 0, 0, 1, ...Array(8).fill(0)) },
      ridges: { rows: 2, width: 4, vectors: reals(k, 8, 8, 8, 8, 400, 400, 400, 400) },
    }),
    own: uploadDense(k, { rows, width: 4, vectors: Float32Array.from(table.to1DArray()) }),
  });
  return { features, table, open };
}

const cpu = await openCompute('cpu');

for (const way of BACKENDS.slice(0, 2)) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);
    const run = (task) => compute.run({}, task);

    test('updateBiases: gives the posterior mean and the change, and 0 where there is no rating', async () => {
      const arrays = await run(async (k) => {
        const [biases, sums] = [
          reals(k, 2, 5),
          { residuals: reals(k, 6, 0), weights: reals(k, 3, 0), precision: reals(k, 1) },
        ];
        await updateBiases(k, sums, biases);
        return Promise.all([readReals(k, biases), readReals(k, sums.residuals)]);
      });
      expect(arrays.map(String)).toEqual(['3,0', '1,-5']);
    });

    test('updateBiases: draws are normal, unrelated to their neighbours, and those of the CPU', async () => {
      const drawn = await run(drawBiases);
      expect(distanceFrom((x) => normalCdf(2 * (x - 3)), drawn)).toBeLessThan(CHANCE);
      for (const lag of [1, 4, 12]) {
        const products = drawn.subarray(lag).map((x, at) => 4 * (x - 3) * (drawn[at] - 3));
        expect(Math.abs(sum(products) / DRAWS)).toBeLessThan(2 * CHANCE);
      }
      expect(largestGap(drawn, await cpu.run({}, drawBiases))).toBeLessThan(1e-3);
    });

    test.each([1, 6, 900, 2e6])('drawPrecisions: Gamma, given %i values', async (count) => {
      const drawn = await run(async (k) => {
        const [out, prior] = [k.zeros(DRAWS), { count: 1, squares: 1, pooled: { sum: reals(k, 8), share: 0.25 } }];
        await drawPrecisions(
          k,
          { counts: filled(k, count), squares: filled(k, 5) },
          out,
          new Random(1, 'gamma'),
          prior,
        );
        return readReals(k, out);
      });
      expect(distanceFrom((x) => gammainc(4 * x, (count + 1) / 2), drawn)).toBeLessThan(CHANCE);
    });

    test.each([
      [-0.3, 0.4, 0.2],
      [1.5, 999, 0],
      [-999, -1.5, 0.3],
    ])('drawLatent: a normal cut to the range from %f to %f, and the slopes by the cuts', async (low, high, mean) => {
      const { latent, sums } = await run((k) => drawLevel(k, low, high, mean));
      const below = (x) => normalCdf(2 * (x - mean));
      const chance = below(high) - below(low);
      expect(distanceFrom((x) => (below(x) - below(low)) / chance, latent)).toBeLessThan(CHANCE);
      const [down, up] = [low, high].map((cut) => (2 * density(2 * (cut - mean))) / chance);
      const expected = [0, 0, 0, 0, down, down ** 2, up, up ** 2, 0, 0, 0, 0];
      expect(sums.map((total) => total / DRAWS)).toEqual(expected.map((value) => expect.closeTo(value, 1)));
    });

    test('drawLatent: a prediction far outside its range gives a score inside it', async () => {
      const { latent, sums } = await run((k) => drawLevel(k, 0, 1, -40));
      expect(latent.every((score) => score >= -1e-4 && score <= 1)).toBe(true);
      expect(sums.every(Number.isFinite)).toBe(true);
    });

    test('moveCuts: steps by slope over curvature, but never half-way to a neighbour', async () => {
      const moved = await run(async (k) => {
        const cuts = reals(k, -1e3, 0, 1, 1.1, 1e3);
        const scores = [
          [0, 0, 30, 99],
          [20, 80, 900, 0],
          [0, 0, 0, 0],
          [900, 0, 0, 0],
        ];
        await moveCuts(k, { rows: 1, width: 16, vectors: reals(k, ...scores.flat()) }, cuts);
        return readReals(k, cuts);
      });
      expect(largestGap(moved, [-1e3, 0.05, 1.04, 1.06, 1e3])).toBeLessThan(1e-6);
    });

    test('the prior settles on the ridge regression, and gives an unrated row the usual features too', async () => {
      const { features, table, open } = regression();
      const { vectors } = await run(async (k) => {
        const { prior, own } = open(k);
        for (let round = 0; round < 12; round++) await prior.learn(own);
        await prior.pull(own);
        return readDense(k, own);
      });
      const x = features.clone().addColumn(Array(300).fill(1));
      const known = x.subMatrix(0, 298, 0, 5);
      const system = known
        .transpose()
        .mmul(known)
        .add(Matrix.diag([2, 2, 100, 100, 100, 1]));
      const weights = solve(system, known.transpose().mmul(table.subMatrix(0, 298, 0, 2)));
      x.set(299, 0, x.get(299, 0) + 0.5).set(299, 1, x.get(299, 1) + 0.25);
      const expected = x.mmul(weights).mul(4).addColumn(Array(300).fill(PINNED));
      expect(largestGap(vectors, expected.to1DArray())).toBeLessThan(1e-3);
    });

    test("the prior's draws find the noise, and spread as the posterior does", async () => {
      const { features, open } = regression();
      const draws = await run(async (k) => {
        const [{ prior, own }, random, all] = [open(k), new Random(1, 'prior'), []];
        for (let round = 0; round < 220; round++) {
          await prior.learn(own, random);
          all.push(
            Promise.all([prior.arrays.scalars, prior.arrays.weights].map(({ vectors }) => readReals(k, vectors))),
          );
        }
        return (await Promise.all(all)).slice(20);
      });
      const precisions = new Matrix(draws.map(([scalars]) => [...scalars.subarray(0, 4)])).mean('column');
      expect(precisions).toEqual([...Array(3).fill(expect.closeTo(4, -0.2)), PINNED]);
      const weights = new Matrix(draws.map(([, own]) => [...own.subarray(0, 3)]));
      const deviation = Math.sqrt(inverse(features.transpose().mmul(features)).get(0, 0) / 4);
      expect(weights.mean('column')).toEqual(Array(3).fill(expect.closeTo(1, 0.7)));
      expect(weights.standardDeviation('column').map((own) => own / deviation)).toEqual(
        Array(3).fill(expect.closeTo(1, 0.3)),
      );
    });

    test.each([
      [true, 2],
      [false, 5],
    ])(
      'early stopping ignores epochs after the stop, and with keepsBest %s keeps epoch %i',
      async (keepsBest, wanted) => {
        // Training and validation errors. At the fourth epoch patience has run out, but training error has stalled too.
        const errors = [
          [3, 3],
          [2, 1],
          [2, 2],
          [2, 2],
          [1, 9],
          [1, 0],
        ];
        const [log, kept] = await run(async (k) => {
          const [stopping, copy] = [new EarlyStopping(k, 2, keepsBest), k.zeros(1)];
          const reads = [];
          for (const [at, [training, validation]] of errors.entries()) {
            const predicted = reals(k, training, -training, validation);
            await stopping.measure({ predicted, actual: k.zeros(3), trained: 2, low: -5, high: 5 }, at + 1);
            await stopping.keep(reals(k, at + 1), copy);
            reads.push(stopping.read());
          }
          return [await Promise.all(reads), await readReals(k, copy)];
        });
        expect(log.map(({ stopped }) => stopped)).toEqual([false, false, false, false, true, true]);
        expect(log[4]).toMatchObject({ training: expect.closeTo(1), validation: expect.closeTo(5), best: 2 });
        expect([log[5].best, kept[0]]).toEqual([2, wanted]);
      },
    );
  });
}
