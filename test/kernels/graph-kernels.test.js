import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readReals } from '../../src/compute/kernels.ts';
import { createBasis, dots, subtract, uploadVector, zeroVector } from '../../src/compute/kernels/basis.ts';
import { moveNodes as move } from '../../src/compute/kernels/move-nodes.ts';
import { multiplyAdd } from '../../src/compute/kernels/multiply-add.ts';
import { spmv, uploadForSpmv } from '../../src/compute/kernels/spmv.ts';
import { Random } from '../../src/core/random.ts';
import { BACKENDS, openCompute, useCompute } from '../support/compute.js';
import { range } from '../support/graphs.js';
import { largestGap, PAST_ONE_DISPATCH, randomMatrix } from './inputs.js';

const randomVector = (length, random) => new Float32Array(length).map(() => 2 * random.uniform() - 1);
const dot = (a, b) => a.reduce((total, value, at) => total + value * b[at], 0);

function product({ start, columns, weights }, x) {
  const out = new Float64Array(start.length - 1);
  for (let row = 0; row < out.length; row++) {
    for (let at = start[row]; at < start[row + 1]; at++) out[row] += (weights?.[at] ?? 1) * x[columns[at]];
  }
  return out;
}

/** One step in which every node feels all of its springs and all bodies. */
function forceStep({ start, columns, values }, bodies, before, { gravity, softening, rate, momentum, longestMove }) {
  return bodies.flatMap((own, node) => {
    const move = [0, 1].map((axis) => {
      let force = -gravity * own[axis];
      for (let at = start[node]; at < start[node + 1]; at++)
        force += values[at] * (bodies[columns[at]][axis] - own[axis]);
      for (const other of bodies)
        force +=
          (other[2] * (own[axis] - other[axis])) / ((own[0] - other[0]) ** 2 + (own[1] - other[1]) ** 2 + softening);
      return rate * force + momentum * (own[axis] - before[node][axis]);
    });
    return move.map((step, axis) => own[axis] + step * Math.min(1, longestMove / Math.hypot(...move)));
  });
}

const offsetOf = (node) => 16 * (node >> 2) + (node % 4);

function packBodies(bodies) {
  const packed = new Float32Array(16 * Math.ceil(bodies.length / 4));
  bodies.forEach((body, node) => body.forEach((value, field) => (packed[offsetOf(node) + 4 * field] = value)));
  return packed;
}

function moveNodes(compute, springs, bodies, before, settings) {
  return compute.run({}, async (k) => {
    const next = k.upload(packBodies(before));
    const uploaded = {
      start: k.upload(springs.start),
      columns: k.upload(springs.columns),
      pulls: k.upload(springs.values),
    };
    await move(k, uploaded, k.upload(packBodies(bodies)), next, settings);
    const moved = new Float32Array(await k.read(next));
    return bodies.flatMap((_, node) => [moved[offsetOf(node)], moved[offsetOf(node) + 4]]);
  });
}

for (const way of BACKENDS) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);

    function multiply(matrix, x) {
      return compute.run({}, async (k) => {
        const rows = matrix.start.length - 1;
        const out = uploadVector(k, new Float32Array(rows).fill(7));
        await spmv(k, uploadForSpmv(k, matrix), uploadVector(k, x), out);
        return readReals(k, out, rows);
      });
    }

    test('spmv matches float64, with empty rows and rows of many segments', async () => {
      const lengths = fc.array(fc.oneof(fc.nat(9), fc.nat(70), fc.constantFrom(0, 1024, 1025, 5000)), {
        minLength: 1,
        maxLength: 30,
      });
      const property = fc.property(lengths, fc.boolean(), async (rows, weighted) => {
        const random = new Random(rows.length, 'multiply');
        const { values, ...pattern } = randomMatrix(rows, 50, random);
        const [matrix, x] = [{ ...pattern, weights: weighted ? values : undefined }, randomVector(50, random)];
        expect(largestGap(await multiply(matrix, x), product(matrix, x))).toBeLessThan(2e-4);
      });
      await fc.assert(property, { seed: 1, numRuns: 25 });
    });

    test('spmv covers more rows than one dispatch holds, and sums a huge row to six digits', async () => {
      const random = new Random(1, 'large');
      const { start, columns } = randomMatrix([1_000_000, ...Array(PAST_ONE_DISPATCH).fill(1)], 1000, random);
      const x = randomVector(1000, random).map(Math.abs);
      const [actual, expected] = [await multiply({ start, columns }, x), product({ start, columns }, x)];
      expect(actual[0] / expected[0]).toBeCloseTo(1, 6);
      expect(largestGap(actual.subarray(1), expected.subarray(1))).toBe(0);
    });

    test.each([
      [1, 0],
      [5, 2],
      [256, 4],
      [1001, 7],
      [70_000, 5],
    ])('dots, subtract and multiplyAdd match float64 at length %i with %i vectors', async (length, count) => {
      const random = new Random(length, 'vectors');
      const vectors = range(count).map(() => randomVector(length, random).map((value) => value / Math.sqrt(length)));
      const x = randomVector(length, random);
      const products = [...vectors, x].map((vector) => dot(vector, x));
      const rest = Float64Array.from(x, (value, at) =>
        vectors.reduce((left, vector, j) => left - products[j] * vector[at], value),
      );
      const size = Math.sqrt(products.reduce((square, value, j) => square + (j < count ? -(value ** 2) : value), 0));
      await compute.run({}, async (k) => {
        const basis = { ...createBasis(k, length, count + 1), count };
        vectors
          .map((vector) => uploadVector(k, vector))
          .forEach((vector, j) => k.copy(vector, basis.vectors, j * vector.length));
        const place = { array: k.zeros(count + 4), at: 3 };
        const [plain, scaled, squares] = [uploadVector(k, x), uploadVector(k, x), zeroVector(k, length)];
        await multiplyAdd(k, squares, plain, { times: scaled });
        await dots(k, basis, plain, place);
        await subtract(k, basis, place, plain, false);
        await subtract(k, basis, place, scaled, true);
        const found = await readReals(k, place.array, count + 4);
        expect(largestGap(found, [0, 0, 0, ...products])).toBeLessThan(1e-6 * (1 + products[count]));
        expect(largestGap(await readReals(k, plain, length), rest)).toBeLessThan(1e-5);
        expect(
          largestGap(
            await readReals(k, scaled, length),
            rest.map((value) => value / size),
          ),
        ).toBeLessThan(1e-5);
        expect(await readReals(k, squares, length)).toEqual(x.map((value) => value * value));
      });
    });

    test('a vector with no length is normalized to zero', async () => {
      await compute.run({}, async (k) => {
        const [basis, x, place] = [createBasis(k, 4, 1), zeroVector(k, 4), { array: k.zeros(1), at: 0 }];
        await dots(k, basis, x, place);
        await subtract(k, basis, place, x, true);
        expect([...(await readReals(k, x, 4))]).toEqual([0, 0, 0, 0]);
      });
    });

    test('moveNodes matches float64 when nothing is sampled, and the CPU when it is', async () => {
      const random = new Random(1, 'forces');
      const nodes = 203;
      const scatter = () => range(nodes).map(() => [...randomVector(2, random), 1 / nodes]);
      const [bodies, before] = [scatter(), scatter()];
      const springs = randomMatrix(
        range(nodes).map((node) => node % 12),
        nodes,
        random,
      );
      const settings = {
        round: 3,
        springs: 12,
        blocks: 51,
        gravity: 0.1,
        softening: 0.01,
        rate: 0.05,
        momentum: 0.1,
        longestMove: 0.15,
      };
      expect(
        largestGap(
          await moveNodes(compute, springs, bodies, before, settings),
          forceStep(springs, bodies, before, settings),
        ),
      ).toBeLessThan(1e-5);

      const sampled = [springs, bodies, before, { ...settings, springs: 4, blocks: 9 }];
      expect(
        largestGap(await moveNodes(compute, ...sampled), await moveNodes(await openCompute('cpu'), ...sampled)),
      ).toBeLessThan(1e-5);
    });
  });
}
