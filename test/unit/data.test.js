import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenWork, slices } from '../../src/compute/slices.ts';
import { sequence, sum, summarize } from '../../src/core/columns.ts';
import { shuffleRows, toCsr } from '../../src/core/csr.ts';
import { Dictionary } from '../../src/core/dictionary.ts';
import { inOrder } from '../../src/core/job.ts';
import { Random } from '../../src/core/random.ts';
import { ListTest, scoreLists } from '../../src/recommend/evaluation/list-test.ts';
import { bootstrap } from '../../src/algorithms/stats/bootstrap.ts';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

test('a dictionary numbers ids as a plain list would', async () => {
  const id = fc.oneof(fc.nat(2 ** 25).map(String), fc.stringMatching(/^[0-9a]{0,3}$/));
  await check(
    fc.property(fc.array(id), (ids) => {
      const [dictionary, distinct] = [new Dictionary(ids), [...new Set(ids)]];
      expect(dictionary.ids).toEqual(distinct);
      expect([...ids, 'absent', '99'].map((text) => dictionary.indexOf(text))).toEqual(
        [...ids, 'absent', '99'].map((text) => distinct.indexOf(text)),
      );
    }),
  );
});

test('shuffled CSR holds every entry once, with those set aside at the end of their row', async () => {
  await check(
    fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(9), fc.nat(99), fc.nat(1))), (entries) => {
      const [row, column, value, aside] = [Uint32Array, Uint32Array, Float32Array, Uint8Array].map((type, at) =>
        type.from(entries, (entry) => entry[at]),
      );
      const csr = toCsr(5, row, column, value, aside);
      shuffleRows(csr, new Random(1, 'test'));
      const found = Array.from(csr.columns, (_, at) => {
        const owner = csr.start.findLastIndex((start) => start <= at);
        return [owner, csr.columns[at], csr.values[at], +(at >= csr.aside[owner])];
      });
      expect(found.map(String).sort()).toEqual(entries.map(String).sort());
    }),
  );
});

test('slices cover all tasks once, within their budget and length', async () => {
  await check(
    fc.property(fc.nat(300), fc.nat(9), fc.nat(50), fc.integer({ min: 1, max: 40 }), (count, cost, budget, longest) => {
      const cut = [...slices(evenWork(count, cost), budget, longest)];
      expect([...cut.map(({ first }) => first), count]).toEqual([0, ...cut.map(({ end }) => end)]);
      expect(cut.filter((slice) => slice.end - slice.first > longest || slice.cost > Math.max(budget, cost))).toEqual(
        [],
      );
    }),
  );
});

test('choose picks exactly as many as asked, each position equally often', () => {
  const masks = Array.from({ length: 4000 }, (_, seed) => new Random(seed, 'test').choose(2, 10));
  expect(new Set(masks.map(sum))).toEqual(new Set([2]));
  for (let at = 0; at < 10; at++) expect(sum(masks.map((mask) => mask[at])) / masks.length).toBeCloseTo(0.2, 1);
});

test('a large mean costs the deviation no digits', () => {
  expect(summarize(Float32Array.of(1e7 + 1, 1e7 + 3))).toEqual({
    min: 1e7 + 1,
    max: 1e7 + 3,
    mean: 1e7 + 2,
    deviation: 1,
  });
});

test('nDCG matches a worked example', () => {
  const wanted = { start: Uint32Array.of(0, 2), columns: Uint32Array.of(5, 9) };
  const { ndcg, recall, precision } = scoreLists({ length: 3, ids: Uint32Array.of(4, 7, 5) }, wanted, 10);
  expect([...recall, ...precision]).toEqual([0.5, 0.1]);
  expect(ndcg[0]).toBeCloseTo(1 / Math.log2(4) / (1 + 1 / Math.log2(3)), 12);
});

test('with a huge catalogue, a random part of the users is ranked', () => {
  const rows = { users: 5000, items: 2e6, user: sequence(5000), item: sequence(5000) };
  const ranked = new ListTest({ start: sequence(5001), columns: rows.item }, rows, 6e9, new Random(1, 'test')).users;
  expect(new Set(ranked).size).toBe(3000);
  expect(Math.abs(sum(ranked) / 3000 - 2500)).toBeLessThan(100);
});

test.each([400, 10_000])('the bootstrap interval of a mean of %i values is about ±1.96 standard errors', (units) => {
  const random = new Random(1, 'test');
  const columns = {
    value: Float64Array.from({ length: units }, () => random.normal()),
    count: new Uint8Array(units).fill(1),
  };
  const { mean } = bootstrap(columns, ({ value, count }) => ({ mean: value / count }), random);
  expect(mean.value).toBeCloseTo(sum(columns.value) / units, 12);
  expect(Math.abs(((mean.high - mean.low) * Math.sqrt(units)) / 3.92 - 1)).toBeLessThan(0.12);
});

test("a cancel does not wait for a helper's result", async () => {
  const stop = new AbortController();
  const next = inOrder([() => new Promise(() => setTimeout(() => stop.abort()))], 2, stop).next();
  await expect(next).rejects.toMatchObject({ name: 'AbortError' });
});
