import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filterLinks } from '../../src/core/graph.ts';
import { connectedParts } from '../../src/algorithms/graph/parts.ts';
import { nameCommunities } from '../../src/network/names.ts';
import { describeGroups } from '../../src/network/summary.ts';
import { BACKENDS, openCompute } from '../support/compute.js';
import { analysisOf, anyGraph, clique, range, shifted } from '../support/graphs.js';

const compute = await openCompute('cpu');
const divide = (graph, settings, seed) => analysisOf(compute, graph, { only: ['communities'], settings, seed });

/** Cliques in a ring, each joined to the next by one link. */
const caves = (count, size) => ({
  links: range(count).flatMap((cave) => [
    ...shifted(clique(size), cave * size),
    [cave * size, ((cave + 1) % count) * size + 1],
  ]),
});

function modularity({ links, directed }, partOf) {
  const weighted = links.some((link) => link.length > 2) && links.some((link) => link[2] !== 1);
  const edges =
    weighted || !directed ? links : [...new Map(links.map(([a, b]) => [String([a, b].sort()), [a, b]])).values()];
  const weightOf = (chosen) =>
    chosen.reduce((total, [, , weight = 1]) => total + weight, 0) /
    edges.reduce((total, [, , weight = 1]) => total + weight, 0);
  const shares = [...new Set(partOf)].map((part) => {
    const [from, to] = [edges.filter(([a]) => partOf[a] === part), edges.filter(([, b]) => partOf[b] === part)];
    return weightOf(from.filter((edge) => to.includes(edge))) - ((weightOf(from) + weightOf(to)) / 2) ** 2;
  });
  return shares.reduce((a, b) => a + b) || 0;
}

describe.each(['leiden', 'louvain'])('%s', (method) => {
  test('finds cliques in a ring, and counts their links', async () => {
    const analysis = await divide(caves(8, 6), { method });
    const groups = [...describeGroups(analysis, nameCommunities(analysis))];
    expect(groups.map(({ size, inside, outside, links }) => [size, inside, outside, links.length])).toEqual(
      Array(8).fill([6, 15, 2, 2]),
    );
    expect(analysis.communities.modularity).toBeCloseTo(15 / 16 - 1 / 8, 6);
  });

  test('a higher resolution gives more communities', async () => {
    const counts = [];
    for (const resolution of [0.001, 0.15, 1, 100])
      counts.push((await divide(caves(8, 6), { method, resolution })).communities.count);
    expect(counts).toEqual([1, expect.toBeOneOf([4, 5]), 8, 48]);
  });

  test('weights decide between equal shapes', async () => {
    const links = clique(4).map(([a, b]) => [a, b, a % 2 === b % 2 ? 20 : 1]);
    expect([...(await divide({ links }, { method })).communities.partOf]).toEqual([0, 1, 0, 1]);
  });

  test('reports the true modularity, numbers from the largest, and repeats with its seed', async () => {
    const property = fc.property(anyGraph, fc.nat(99), async (graph, seed) => {
      const { communities } = await divide(graph, { method }, seed);
      expect(communities.modularity).toBeCloseTo(modularity(graph, communities.partOf), 6);
      expect(communities.modularity).toBeGreaterThan(-1e-9);
      const sizes = range(communities.count).map((part) => communities.partOf.filter((own) => own === part).length);
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
      expect((await divide(graph, { method }, seed)).communities.partOf).toEqual(communities.partOf);
    });
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });
});

test("each of Leiden's communities is in one piece", async () => {
  const property = fc.property(anyGraph, async (links) => {
    const { graph, communities } = await divide(links, { tries: 1 });
    const { partOf, count } = communities;
    const inside = filterLinks(graph.either, (node, at) => partOf[node] === partOf[graph.either.columns[at]]);
    expect(connectedParts(inside).count).toBe(count);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

for (const { name, backend, available, options } of BACKENDS.slice(0, 2)) {
  test.skipIf(!available)(
    `${name}: the layout keeps communities together and nodes apart, and repeats with its seed`,
    async () => {
      const own = await openCompute(backend, options);
      const layOut = async (seed) =>
        (await analysisOf(own, { ...caves(6, 8), nodes: 52 }, { only: ['layout'], seed })).positions;
      const { x, y } = await layOut(1);
      const distance = (a, b) => Math.hypot(x[a] - x[b], y[a] - y[b]);
      const nearest = range(48).map((a) => range(48).sort((b, c) => distance(a, b) - distance(a, c))[1]);
      expect(nearest.map((other) => other >> 3)).toEqual(range(48).map((node) => node >> 3));
      expect(Math.min(...nearest.map((other, node) => distance(node, other)))).toBeGreaterThan(20);
      expect(await layOut(1)).toEqual({ x, y });
      expect((await layOut(2)).x).not.toEqual(x);
      expect(own.device.backend).toBe(backend);
      own.close();
    },
  );
}

test('any graph gets a place of its own for each node', async () => {
  const property = fc.property(anyGraph, async (graph) => {
    const { x, y } = (await analysisOf(compute, graph, { only: ['layout'] })).positions;
    expect([...x, ...y].every((value) => Math.abs(value) <= 1000)).toBe(true);
    expect(new Set(Array.from(x, (_, node) => `${x[node]} ${y[node]}`)).size).toBe(graph.nodes);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
