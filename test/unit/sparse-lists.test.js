import { expect, test } from 'vitest';
import { zeroFactors } from '../../src/compute/factors.ts';
import { onlyAllowed } from '../../src/compute/lists.ts';
import { sortRows } from '../../src/core/csr.ts';
import { groupLinks } from '../../src/core/graph.ts';
import { Random } from '../../src/core/random.ts';
import { bestWithSums } from '../../src/recommend/lists/best.ts';
import { reachesFew } from '../../src/recommend/lists/sparse-lists.ts';
import { openCompute } from '../support/compute.js';

const [QUERIES, ITEMS] = [400, 500];
const cpu = await openCompute('cpu');

test.each([
  ['all items', undefined],
  ['fewer allowed items than places', Array.from({ length: ITEMS }, (_, item) => +(item % 80 === 0))],
])('following few links gives the lists of the kernels, ties included: %s', async (_, allowed) => {
  const random = new Random(1, 'test');
  const draws = (length, limit) => Uint32Array.from({ length }, () => random.below(limit));
  const levels = (length) => Float32Array.from(draws(length, 5), (level) => (level - 1) / 10);
  const left = sortRows(groupLinks(QUERIES, draws(900, QUERIES), draws(900, ITEMS)));
  const links = () => groupLinks(ITEMS, draws(1500, ITEMS), draws(1500, ITEMS), levels(1500));
  const sums = [
    { left, right: links() },
    { left, right: links(), scale: 0.3 },
  ];
  const items = onlyAllowed({ ...zeroFactors(ITEMS, 1), biases: levels(ITEMS) }, allowed);
  const lists = (candidates) =>
    cpu.run({}, (k) => bestWithSums(k, zeroFactors(QUERIES, 1), candidates, sums, left, 10));
  expect(reachesFew(sums, QUERIES, ITEMS)).toBe(true);
  // Against queries of zeros these vectors add nothing, but only the kernels take them.
  expect(await lists(items)).toEqual(await lists({ ...items, vectors: items.vectors.map(() => 1) }));
});
