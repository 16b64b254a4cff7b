import * as fc from 'fast-check';
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { readDense, uploadDense, zeroDense } from '../../src/compute/dense.ts';
import { zeroFactors } from '../../src/compute/factors.ts';
import { readReals } from '../../src/compute/kernels.ts';
import { gemm, transposed } from '../../src/compute/kernels/gemm.ts';
import { invert } from '../../src/compute/kernels/invert.ts';
import { multiplyAdd } from '../../src/compute/kernels/multiply-add.ts';
import { adam, gatherBatch, relu } from '../../src/compute/kernels/network.ts';
import { multiplicativeUpdate } from '../../src/compute/kernels/nmf.ts';
import { rowSystems, solveRows } from '../../src/compute/kernels/solve-rows.ts';
import { spgemm, uploadRows } from '../../src/compute/kernels/spgemm.ts';
import { spmm, uploadForSpmm } from '../../src/compute/kernels/spmm.ts';
import { listOf } from '../../src/compute/lists.ts';
import { sequence } from '../../src/core/columns.ts';
import { Random } from '../../src/core/random.ts';
import { bestWithSums } from '../../src/recommend/lists/best.ts';
import { BACKENDS, useCompute } from '../support/compute.js';
import { largestGap, randomMatrix } from './inputs.js';

const TOLERANCE = 2e-4;

const randomDense = (rows, width, random) => ({
  rows,
  width,
  vectors: new Float32Array(rows * width).map(() => 2 * random.uniform() - 1),
});
const exact = ({ rows, width, vectors }) => Matrix.from1DArray(rows, width, [...vectors]);
const gap = ({ vectors }, expected) => largestGap(vectors, expected.to1DArray());

/** Sparse rows in which no column comes twice. */
function randomRows(lengths, columnCount, random) {
  const { start, values } = randomMatrix(lengths, columnCount, random);
  const columns = Uint32Array.from(lengths.flatMap((n) => [...random.permutation(columnCount).slice(0, n).sort()]));
  return { start, columns, weights: values };
}

function filledIn({ start, columns, weights }, columnCount) {
  const dense = Matrix.zeros(start.length - 1, columnCount);
  for (let row = 0; row < dense.rows; row++) {
    for (let at = start[row]; at < start[row + 1]; at++) dense.set(row, columns[at], weights[at]);
  }
  return dense;
}

function positiveDefinite(size, random) {
  const root = exact(randomDense(size, size, random));
  return root.mmul(root.transpose()).div(size).add(Matrix.eye(size));
}

for (const way of BACKENDS) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);
    const run = (task) => compute.run({}, task);

    test('part of an array is written and read', async () => {
      const part = await run((k) => {
        const array = k.upload(Uint32Array.of(1, 2, 3, 4));
        k.write(array, Uint32Array.of(8, 9));
        return k.read(array, 1, 2);
      });
      expect([...new Uint32Array(part)]).toEqual([9, 3]);
    });

    test.each([4, 36])('spmm: empty, short and split rows of width %i', async (width) => {
      const random = new Random(1, 'spread');
      const [rows, x] = [randomRows([0, 1, 5, 1024, 1100, 77], 1100, random), randomDense(1100, width, random)];
      const actual = await run(async (k) => {
        const out = uploadDense(k, randomDense(6, width, random));
        await spmm(k, uploadForSpmm(k, rows, width), uploadDense(k, x), out);
        return readDense(k, out);
      });
      expect(gap(actual, filledIn(rows, 1100).mmul(exact(x)))).toBeLessThan(TOLERANCE);
    });

    test('spgemm: from any first row', async () => {
      const random = new Random(1, 'sparse');
      const left = randomRows([3, 0, 9, 1, 4], 9, random);
      const right = randomRows([0, 1, 2, 70, 200, 5, 0, 64, 65], 200, random);
      const actual = await run(async (k) => {
        const out = uploadDense(k, randomDense(4, 200, random));
        await spgemm(k, uploadRows(k, left), 1, uploadRows(k, right), out);
        return readDense(k, out);
      });
      expect(gap(actual, filledIn(left, 9).removeRow(0).mmul(filledIn(right, 200)))).toBeLessThan(TOLERANCE);
    });

    test('gemm: any sizes, turned or not', async () => {
      const fours = (max) => fc.integer({ min: 1, max }).map((count) => 4 * count);
      const sizes = fc.tuple(fc.integer({ min: 1, max: 23 }), fours(150), fours(12), fc.boolean(), fc.nat());
      const property = fc.property(sizes, async ([rows, terms, width, turned, seed]) => {
        const random = new Random(seed, 'product');
        const a = turned ? randomDense(terms, rows, random) : randomDense(rows, terms, random);
        const [b, before] = [randomDense(terms, width, random), randomDense(rows, width, random)];
        const actual = await run(async (k) => {
          const [left, out] = [uploadDense(k, a), uploadDense(k, before)];
          await gemm(k, turned ? transposed(left) : left, uploadDense(k, b), out, { scale: -0.5, keep: 2 });
          return readDense(k, out);
        });
        const product = (turned ? exact(a).transpose() : exact(a)).mmul(exact(b));
        expect(gap(actual, product.mul(-0.5).add(exact(before).mul(2)))).toBeLessThan(TOLERANCE);
      });
      await fc.assert(property, { seed: 1, numRuns: 20 });
    });

    test('spgemm: a row too long for one dispatch', async () => {
      const count = 300_000;
      const left = { start: Uint32Array.of(0, count), columns: sequence(count) };
      const right = { start: sequence(count + 1), columns: sequence(count).map((row) => row % 3) };
      const { vectors } = await run(async (k) => {
        const out = zeroDense(k, 1, 4);
        await spgemm(k, uploadRows(k, left), 0, uploadRows(k, right), out);
        return readDense(k, out);
      });
      expect([...vectors]).toEqual([100_000, 100_000, 100_000, 0]);
    });

    /** `batchLength` is small, so that the rows take several batches. */
    function solve(rows, other, given, termsOf) {
      return run(async (usual) => {
        const k = { ...usual, traits: { ...usual.traits, batchLength: 2 ** 13 } };
        const own = uploadDense(k, given);
        const systems = rowSystems(k, k.upload(rows.columns), rows.start, rows.start.subarray(1), own.width);
        await solveRows(k, systems, termsOf(k), uploadDense(k, other), own);
        return readDense(k, own);
      });
    }

    test.each([
      [4, false],
      [12, true],
      [20, true],
      [64, true],
    ])('solveRows: empty, short and split rows of width %i, with weights: %s', async (width, weighted) => {
      const random = new Random(1, 'solve');
      const lengths = [0, 1, 2, 96, 97, 257, 4200, ...Array.from({ length: 15 }, () => random.below(9))];
      const [rows, other] = [randomRows(lengths, 4200, random), randomDense(4200, width, random)];
      const given = randomDense(lengths.length, width, random);
      const weights = rows.weights.map(() => (weighted ? random.uniform() : 0.5));
      const [shared, diagonal] = [
        positiveDefinite(width, random),
        Array.from({ length: width }, () => random.uniform()),
      ];
      const actual = await solve(rows, other, given, (k) => ({
        values: k.upload(rows.weights),
        weights: weighted ? k.upload(weights) : 0.5,
        shared: k.upload(Float32Array.from(shared.to1DArray())),
        diagonal: k.upload(Float32Array.from(diagonal)),
        penalty: 0.3,
        penalized: width - 2,
      }));

      const all = exact(other);
      const expected = lengths.map((count, row) => {
        const own = (values) => [...values.subarray(rows.start[row], rows.start[row + 1])];
        const system = Matrix.diag(diagonal.map((value, at) => value + (at < width - 2 ? 0.3 * count : 0))).add(shared);
        const side = exact(given).getRowVector(row).transpose();
        if (count > 0) {
          const x = all.subMatrixRow(own(rows.columns));
          system.add(x.transpose().mulRowVector(own(weights)).mmul(x));
          side.add(x.transpose().mmul(Matrix.columnVector(own(rows.weights))));
        }
        return new CholeskyDecomposition(system.add(system.transpose()).div(2)).solve(side).to1DArray();
      });
      expect(gap(actual, new Matrix(expected))).toBeLessThan(TOLERANCE);
    });

    test('solveRows: with noise, the covariance is the inverse of the matrix', async () => {
      const [random, count, width] = [new Random(1, 'noise'), 20_000, 8];
      const shared = positiveDefinite(width, random);
      const none = { start: new Uint32Array(count + 1), columns: new Uint32Array() };
      const zeros = { rows: count, width, vectors: new Float32Array(count * width) };
      const drawn = exact(
        await solve(none, zeros, zeros, (k) => ({
          values: 0,
          shared: k.upload(Float32Array.from(shared.to1DArray())),
          noise: { deviation: 2, random },
        })),
      );
      expect(
        largestGap(
          drawn
            .transpose()
            .mmul(drawn)
            .div(4 * count)
            .to1DArray(),
          inverse(shared).to1DArray(),
        ),
      ).toBeLessThan(0.025);
    });

    test.each([4, 140])('a matrix of %i rows is inverted', async (size) => {
      const matrix = positiveDefinite(size, new Random(1, 'invert')).mul(50);
      const actual = await run(async (k) => {
        const own = uploadDense(k, { rows: size, width: size, vectors: Float32Array.from(matrix.to1DArray()) });
        await invert(k, own, Float32Array.from(matrix.diag()));
        return readDense(k, own);
      });
      expect(gap(actual, inverse(matrix))).toBeLessThan(TOLERANCE / 50);
    });

    test('relu: by itself, and by another array', async () => {
      const arrays = await run(async (k) => {
        const [x, slopes] = [k.upload(Float32Array.of(-1, 0, 2, 3)), k.upload(Float32Array.of(5, 6, -7, 8))];
        await relu(k, x);
        await relu(k, slopes, x);
        return [await k.read(x), await k.read(slopes)];
      });
      expect(arrays.map((buffer) => new Float32Array(buffer).join())).toEqual(['0,0,2,3', '0,0,-7,8']);
    });

    test('multiplyAdd: gathers, multiplies and divides, and leaves zeros after the end', async () => {
      const arrays = await run(async (k) => {
        const upload = (...values) => k.upload(Float32Array.from(values));
        const [x, by, index] = [upload(1, 2, 3, 4, 5), upload(2, 0, 4, 1, 2), k.upload(Uint32Array.of(4, 0, 0, 3, 1))];
        const outs = [upload(NaN, 1, 1, 1, 1), upload(1, 1, 1, 1, 1), upload(1, 1, 1, 1, 1)];
        await multiplyAdd(k, outs[0], x, { index });
        await multiplyAdd(k, outs[1], x, { times: by, keep: 2, scale: -1 });
        await multiplyAdd(k, outs[2], x, { over: by, keep: 1 });
        return Promise.all(outs.map((out) => readReals(k, { ...out, length: 8 })));
      });
      expect(arrays.map(String)).toEqual(['5,1,1,4,2,0,0,0', '0,2,-10,-2,-8,0,0,0', '1.5,1,1.75,5,3.5,0,0,0']);
    });

    test('multiplicativeUpdate: one step, in which zeros stay', async () => {
      const actual = await run(async (k) => {
        const upload = (...values) => k.upload(Float32Array.from(values));
        const own = { rows: 1, width: 4, vectors: upload(1, 2, 0, 1) };
        const sums = {
          observed: upload(3, 1, 5, 0),
          estimated: upload(1, 2, 5, 9),
          usual: upload(1, 1, 1, 0),
          counts: upload(4),
        };
        await multiplicativeUpdate(k, own, sums, 0.5, 1);
        return readReals(k, own.vectors);
      });
      expect(largestGap(actual, [1, 0.5, 0, 1e-6])).toBeLessThan(1e-7);
    });

    test('gatherBatch: takes the rows in order, and dropout keeps their mean', async () => {
      const width = 20_000;
      const examples = {
        rows: 3,
        width,
        vectors: new Float32Array(3 * width).map((_, at) => 1 + Math.floor(at / width)),
      };
      const [plain, thinned] = await run(async (k) => {
        const [given, order] = [uploadDense(k, examples), { array: k.upload(Uint32Array.of(1, 2, 0)), at: 1 }];
        const outs = [zeroDense(k, 2, width), zeroDense(k, 1, width)];
        await gatherBatch(k, given, order, outs[0]);
        await gatherBatch(k, given, order, outs[1], { share: 0.25, random: new Random(1, 'dropout') });
        return Promise.all(outs.map(({ vectors }) => readReals(k, vectors)));
      });
      expect(plain).toEqual(new Float32Array(2 * width).fill(1).fill(3, 0, width));
      expect(new Set(thinned.map(Math.round))).toEqual(new Set([0, 4]));
      expect(thinned.filter(Boolean).length / width).toBeCloseTo(0.75, 1.7);
    });

    test('adam: one step', async () => {
      const random = new Random(1, 'adam');
      const draw = () => new Float32Array(100).map(() => random.uniform());
      const given = { weights: draw(), gradients: draw().map((value) => value - 0.5), means: draw(), squares: draw() };
      const actual = await run(async (k) => {
        const parameters = Object.fromEntries(Object.entries(given).map(([name, array]) => [name, k.upload(array)]));
        await adam(k, parameters, 0.1, 0.9);
        return new Float32Array(await k.read(parameters.weights));
      });
      const expected = Array.from(given.gradients, (slope, at) => {
        const [mean, square] = [0.9 * given.means[at] + 0.1 * slope, 0.99 * given.squares[at] + 0.01 * slope ** 2];
        return 0.9 * given.weights[at] - (0.1 * mean) / (Math.sqrt(square) + 1e-8);
      });
      expect(largestGap(actual, expected)).toBeLessThan(TOLERANCE);
    });

    test('topK: sums are added to the scores', async () => {
      const random = new Random(1, 'boosts');
      const [left, right] = [randomRows([2, 3, 1], 3, random), randomRows([30, 50, 9], 50, random)];
      const candidates = { ...zeroFactors(50, 0), biases: new Float32Array(50).map(() => random.uniform()) };
      const skip = { start: new Uint32Array(4), columns: new Uint32Array() };
      const lists = await run((k) =>
        bestWithSums(
          k,
          zeroFactors(3, 0),
          candidates,
          [
            { left, right },
            { left, right, scale: 0.5 },
          ],
          skip,
          5,
        ),
      );
      const scores = filledIn(left, 3)
        .mmul(filledIn(right, 50))
        .mul(1.5)
        .addRowVector([...candidates.biases]);
      expect([0, 1, 2].map((query) => listOf(lists, query).map(({ index }) => index))).toEqual(
        scores.to2DArray().map((row) => [...row.keys()].sort((a, b) => row[b] - row[a]).slice(0, 5)),
      );
    });
  });
}
