import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as float64 from './float64.js';
import { pairScorer, readFactors, uploadFactors, zeroFactors } from '../../src/compute/factors.ts';
import { sweep as sweepRows } from '../../src/compute/kernels/sweep.ts';
import { bestCandidates, listOf } from '../../src/compute/lists.ts';
import { segmentRows } from '../../src/compute/segments.ts';
import { sequence } from '../../src/core/columns.ts';
import { rowOf, sortRows } from '../../src/core/csr.ts';
import { Random } from '../../src/core/random.ts';
import { BACKENDS, useCompute } from '../support/compute.js';
import { largestGap, PAST_ONE_DISPATCH, randomMatrix } from './inputs.js';

const SETTINGS = { rate: 0.07, reach: 8, penalty: 0.05, prior: 5, biasRate: 0.1, biasReach: 0.5, biasPrior: 4 };
const TOLERANCE = 2e-5;

function randomFactors(rows, width, random) {
  const table = zeroFactors(rows, width);
  for (const values of [table.vectors, table.biases]) {
    for (let at = 0; at < values.length; at++) values[at] = (2 * random.uniform() - 1) / Math.sqrt(width);
  }
  return table;
}

for (const way of BACKENDS) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);

    const run = (task) => compute.run({}, task);

    function sweep(matrix, own, other) {
      return run(async (k) => {
        const entries = { columns: k.upload(matrix.columns), values: k.upload(matrix.values) };
        const segmented = segmentRows(k, entries, matrix.start, matrix.start.subarray(1), own.width);
        const updated = uploadFactors(k, own);
        await sweepRows(k, segmented, updated, uploadFactors(k, other), SETTINGS);
        return readFactors(k, updated);
      });
    }

    function sweepCase(lengths, otherRows, width, seed = 1) {
      const random = new Random(seed, 'sweep');
      return [
        randomMatrix(lengths, otherRows, random),
        randomFactors(lengths.length, width, random),
        randomFactors(otherRows, width, random),
      ];
    }

    async function sweepGap(input) {
      const [actual, expected] = [await sweep(...input), float64.sweep(...input, SETTINGS)];
      return Math.max(largestGap(actual.vectors, expected.vectors), largestGap(actual.biases, expected.biases));
    }

    test('arrays start at zero, upload from a view, copy and read back', async () => {
      const arrays = await run(async (k) => {
        const [source, target] = [k.upload(Uint32Array.of(9, 1, 2, 3).subarray(1)), k.zeros(3)];
        const before = await k.read(target);
        k.copy(source, target);
        return [before, await k.read(target), await k.read(k.zeros(0))];
      });
      expect(arrays.map((buffer) => [...new Uint32Array(buffer)])).toEqual([[0, 0, 0], [1, 2, 3], []]);
    });

    for (const width of [4, 12, 24, 64, 100, 128, 256]) {
      test(`sweep: empty, short and split rows of width ${width}`, async () => {
        expect(await sweepGap(sweepCase([0, 1, 2, 3, 4, 5, 1024, 1025, 0, 77, 2500], 50, width))).toBeLessThan(
          TOLERANCE,
        );
      });
    }

    test('sweep: any row lengths', async () => {
      const lengths = fc.array(fc.oneof(fc.nat(9), fc.nat(2200)), { minLength: 1, maxLength: 40 });
      const property = fc.property(lengths, fc.nat(), async (rows, seed) => {
        expect(await sweepGap(sweepCase(rows, 30, 32, seed))).toBeLessThan(TOLERANCE);
      });
      await fc.assert(property, { seed: 1, numRuns: 15 });
    });

    test('sweep: one item that every user has rated', async () => {
      const users = 200_000;
      const input = sweepCase([users, 3], users, 32);
      input[0].columns.set(sequence(users));
      expect(await sweepGap(input)).toBeLessThan(TOLERANCE);
    });

    test('sweep: a wild value is cut', async () => {
      const input = sweepCase([6], 5, 8);
      input[0].values.set([1e30, -1e6]);
      expect(await sweepGap(input)).toBeLessThan(TOLERANCE);
    });

    test('sweep: the same input gives the same bits', async () => {
      const input = sweepCase([3000, 20, 500, 1], 100, 64);
      expect(await sweep(...input)).toEqual(await sweep(...input));
    });

    test('sweep: more than 65,535 workgroups', async () => {
      expect(await sweepGap(sweepCase(new Uint8Array(PAST_ONE_DISPATCH).fill(1), 7, 4))).toBeLessThan(TOLERANCE);
      // Four lanes share a row this wide, so a workgroup holds a quarter as many.
      expect(await sweepGap(sweepCase(new Uint8Array(PAST_ONE_DISPATCH / 4).fill(2), 7, 16))).toBeLessThan(TOLERANCE);
    });

    for (const [pairs, width] of [
      [0, 4],
      [1, 4],
      [1000, 20],
      [1000, 64],
      [PAST_ONE_DISPATCH, 4],
    ]) {
      test(`sampledDots: ${pairs} pairs of width ${width}`, async () => {
        const random = new Random(2, 'dots');
        const [left, right] = [randomFactors(40, width, random), randomFactors(70, width, random)];
        const [a, b] = [40, 70].map((rows) => new Uint32Array(pairs).map(() => random.below(rows)));
        const actual = await run((k) => pairScorer(k, a, b)(uploadFactors(k, left), uploadFactors(k, right)));
        expect(largestGap(actual, float64.sampledDots(a, b, left, right))).toBeLessThan(TOLERANCE);
      });
    }

    test('topK: any sizes and skipped columns', async () => {
      const sizes = fc.record({
        queries: fc.integer({ min: 1, max: 70 }),
        candidates: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 2500 })),
        count: fc.integer({ min: 1, max: 30 }),
        width: fc.constantFrom(4, 64),
      });
      const property = fc.property(sizes, fc.nat(), async ({ queries: rows, candidates: size, count, width }, seed) => {
        const random = new Random(seed, 'top');
        const [queries, candidates] = [randomFactors(rows, width, random), randomFactors(size, width, random)];
        const skip = sortRows(
          randomMatrix(
            Array.from({ length: rows }, () => random.below(size + 1)),
            size,
            random,
          ),
        );
        const lists = await run((k) => bestCandidates(k, queries, candidates, skip, count));
        for (let query = 0; query < rows; query++) {
          const [list, skipped] = [listOf(lists, query), rowOf(skip, query)];
          const expected = float64.topK(queries, query, candidates, skipped, count).map(({ score }) => score);
          // By score, since rounding may swap two candidates that nearly tie.
          const scoresOfIds = list.map(({ index }) => float64.score(queries, query, candidates, index));
          expect(largestGap(scoresOfIds, expected)).toBeLessThan(TOLERANCE);
          expect(
            largestGap(
              list.map(({ score }) => score),
              expected,
            ),
          ).toBeLessThan(TOLERANCE);
          expect(list.filter(({ index }) => skipped.includes(index))).toEqual([]);
        }
      });
      await fc.assert(property, { seed: 1, numRuns: 20 });
    });

    test('topK: of equal scores the lower id comes first', async () => {
      const candidates = { ...zeroFactors(6, 4), biases: Float32Array.of(1, 2, 1, 2, 1, 1) };
      const skip = { start: Uint32Array.of(0, 1), columns: Uint32Array.of(2) };
      const lists = await run((k) => bestCandidates(k, zeroFactors(1, 4), candidates, skip, 4));
      expect([...lists.ids]).toEqual([1, 3, 0, 4]);
    });

    test('topK: a long list, of candidates that each beat all before them', async () => {
      const candidates = { ...zeroFactors(30_000, 4), biases: Float32Array.from(sequence(30_000)) };
      const skip = { start: Uint32Array.of(0, 0), columns: new Uint32Array() };
      const lists = await run((k) => bestCandidates(k, zeroFactors(1, 4), candidates, skip, 10_000));
      expect(lists.ids).toEqual(sequence(10_000).map((place) => 29_999 - place));
    });

    test('topK: more than 65,535 workgroups', async () => {
      const random = new Random(3, 'top');
      const [queries, candidates] = [randomFactors(PAST_ONE_DISPATCH, 4, random), randomFactors(2, 4, random)];
      const skip = { start: new Uint32Array(queries.rows + 1), columns: new Uint32Array() };
      const lists = await run((k) => bestCandidates(k, queries, candidates, skip, 1));
      const best = (_, query) =>
        Math.max(float64.score(queries, query, candidates, 0), float64.score(queries, query, candidates, 1));
      expect(largestGap(lists.scores, new Float64Array(queries.rows).map(best))).toBeLessThan(TOLERANCE);
    });
  });
}
