import * as fc from 'fast-check';
import { SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { describeShape } from '../../src/network/diagnosis.ts';
import { BACKENDS, openCompute, useCompute } from '../support/compute.js';
import { analysisOf, anyGraph, biclique, clique, cycle, path, range, shifted } from '../support/graphs.js';
import * as dense from './dense-centrality.js';

const ITERATED = ['eigenvector', 'pagerank', 'katz', 'hits'];

/** The distance from the expected vector, over its length. NaN if there is no answer. */
function error({ values }, expected) {
  const squares = (vector) => vector.reduce((total, value) => total + value ** 2, 0);
  return Math.sqrt(squares(expected.map((value, node) => value - values?.[node])) / (squares(expected) || 1));
}

const normalized = (values, length = Math.sqrt(values.reduce((total, value) => total + value ** 2, 0))) =>
  values.map((value) => value / length);

for (const way of BACKENDS) {
  describe.skipIf(!way.available)(`${way.name}`, () => {
    const compute = useCompute(way);

    async function measure(graph, only = ITERATED, more = {}) {
      const analysis = await analysisOf(compute, graph, { only, ...more });
      return { ...analysis, findings: describeShape(analysis).join(' ') };
    }

    test.each([
      [1, 1],
      [1, 9],
      [1, 70_000],
      [3, 5],
      [40, 40],
      [2, 3000],
    ])('a star or complete bipartite graph of %i by %i', async (left, right) => {
      const { eigenvector, pagerank, lead, findings } = await measure({ links: biclique(left, right) });
      const bySide = (value) =>
        range(left + right).map((node) => (node < left ? value(left, right) : value(right, left)));
      expect(
        error(
          eigenvector,
          bySide((own) => (2 * own) ** -0.5),
        ),
      ).toBeLessThan(1e-5);
      expect(
        error(
          pagerank,
          bySide((own, other) => (own + 0.85 * other) / (1.85 * own * (own + other))),
        ),
      ).toBeLessThan(1e-4);
      expect(lead.measure).toBe('pagerank');
      expect(findings).toMatch(left === 1 && right > 1 ? 'star' : 'two sides');
    });

    test.each([3, 10, 51, 200])('a path of %i nodes', async (nodes) => {
      const { eigenvector, findings } = await measure({ links: path(nodes) }, ['eigenvector']);
      const sines = normalized(range(nodes).map((node) => Math.sin((Math.PI * (node + 1)) / (nodes + 1))));
      expect(error(eigenvector, sines)).toBeLessThan(2e-4);
      expect(findings).toMatch('chain');
    });

    test.each([
      [3, false],
      [8, false],
      [1001, false],
      [2, true],
      [7, true],
      [500, true],
    ])('a cycle of %i nodes, directed: %s', async (nodes, directed) => {
      const { eigenvector, pagerank, katz } = await measure({ links: cycle(nodes), directed });
      expect(error(eigenvector, Array(nodes).fill(nodes ** -0.5))).toBeLessThan(1e-5);
      expect(error(katz, Array(nodes).fill(nodes ** -0.5))).toBeLessThan(1e-5);
      expect(error(pagerank, Array(nodes).fill(1 / nodes))).toBeLessThan(1e-5);
    });

    test('of separate parts, the most tightly knit gets the eigenvector, and the others exactly zero', async () => {
      const { eigenvector, lead } = await measure({ links: [...biclique(1, 8), ...shifted(clique(4), 9)] });
      expect([...eigenvector.values]).toEqual([...Array(9).fill(0), ...Array(4).fill(expect.closeTo(0.5, 5))]);
      expect([eigenvector.note, lead.measure]).toEqual([expect.stringContaining('4 nodes'), 'pagerank']);
    });

    test.each([
      ['twin parts', { links: [...clique(3), ...shifted(clique(3), 3)] }, 'equally strong'],
      [
        'parts of different shape and equal strength',
        { links: [...biclique(1, 4), ...shifted(cycle(9), 5)] },
        'equally strong',
      ],
      [
        'one loop that feeds an equal one',
        { links: [...cycle(2), ...shifted(cycle(3), 2), [0, 2]], directed: true },
        'equally strong',
      ],
      ['an acyclic graph', { links: clique(6), directed: true }, 'No path leads back'],
      ['no edges', { nodes: 3, links: [] }, 'no links'],
      ['one node', { nodes: 1, links: [] }, 'no links'],
      [
        'only negative weights',
        {
          links: [
            [0, 1, -2],
            [1, 2, -1],
          ],
        },
        'no links',
      ],
    ])('%s: no eigenvector, a reason, and PageRank', async (_, graph, reason) => {
      const { eigenvector, pagerank, lead } = await measure(graph);
      expect([eigenvector.values, eigenvector.note]).toEqual([undefined, expect.stringContaining(reason)]);
      expect(pagerank.values.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
      expect(lead).toEqual({ measure: 'pagerank', why: expect.stringContaining(reason) });
    });

    test('negative links are left out, and the scale of the weights has no effect', async () => {
      const weighted = (scale) => clique(5).map(([a, b], at) => [a, b, scale * (1 + at)]);
      const plain = await measure({ nodes: 6, links: weighted(1) });
      for (const scale of [1e-25, 1e25]) {
        const { findings, ...other } = await measure({ links: [...weighted(scale), [0, 5, -3 * scale]] });
        for (const id of ['eigenvector', 'pagerank', 'katz'])
          expect(error(other[id], [...plain[id].values])).toBeLessThan(1e-5);
        expect(findings).toMatch('1 link is negative');
      }
    });

    test('on any small graph, the iterated measures match their definitions or say why not', async () => {
      const property = fc.property(anyGraph, async (graph) => {
        const found = await measure(graph, ITERATED, { from: ['1'] });
        const matrix = dense.adjacency(graph);
        const [ones, first] = [Array(graph.nodes).fill(1), range(graph.nodes).map((node) => +(node === 0))];
        expect(error(found.pagerank, dense.pagerank(matrix, ones))).toBeLessThan(1e-4);
        expect(error(found.personalized, dense.pagerank(matrix, first))).toBeLessThan(1e-4);
        expect(
          error(found.katz, dense.katz(matrix, 0.5 / (new SingularValueDecomposition(matrix).norm2 || 1))),
        ).toBeLessThan(1e-4);

        const uneven = range(graph.nodes).map((node) => 1.5 + Math.sin(node));
        const ofMatrix = (score, own) => (score.values ? error(score, dense.perron(own, uneven)) : +!score.note);
        expect(ofMatrix(found.eigenvector, matrix.transpose())).toBeLessThan(1e-3);
        expect(ofMatrix(found.authority, matrix.transpose().mmul(matrix))).toBeLessThan(1e-3);
        expect(ofMatrix(found.hub, matrix.mmul(matrix.transpose()))).toBeLessThan(1e-3);
        const isOneLoop = graph.nodes > 1 && found.shape.largestLoop === graph.nodes;
        expect(!isOneLoop || !!found.eigenvector.values).toBe(true);
      });
      await fc.assert(property, { seed: 3, numRuns: way.backend === 'cpu' ? 400 : 20 });
    });
  });
}

describe('on the CPU', async () => {
  const compute = await openCompute('cpu');

  test.each([1000, 5000, 200_000])('a path of %i nodes is right, or is said to be rough', async (nodes) => {
    const { eigenvector } = await analysisOf(compute, { links: path(nodes) }, { only: ['eigenvector'] });
    const sines = normalized(range(nodes).map((node) => Math.sin((Math.PI * (node + 1)) / (nodes + 1))));
    const admitted = /off by ([\d.]+)%/.exec(eigenvector.note)?.[1] / 100 || 1e-3;
    expect(eigenvector.values ? error(eigenvector, sines) : +!/long chain/.test(eigenvector.note)).toBeLessThan(
      admitted,
    );
  });

  test('one small loop above a deep acyclic graph gives a reason, and no scores', async () => {
    const layers = range(40).flatMap((layer) => shifted(biclique(4, 4), 2 + 4 * layer));
    const { eigenvector, katz } = await analysisOf(compute, {
      links: [...cycle(2), [1, 2], ...layers],
      directed: true,
    });
    expect([eigenvector.values, eigenvector.note]).toEqual([undefined, expect.stringContaining('one-way')]);
    expect(katz.values.every((value) => value > 0 && value < 1)).toBe(true);
  });

  test('Katz takes an alpha, and refuses one that is too large', async () => {
    const graph = { nodes: 5, links: clique(5).map((link, at) => [...link, 10 + at]) };
    const withAlpha = async (alpha) => (await analysisOf(compute, graph, { only: ['katz'], settings: { alpha } })).katz;
    expect(error(await withAlpha(0.01), dense.katz(dense.adjacency(graph), 0.01))).toBeLessThan(1e-5);
    expect(await withAlpha(0.1)).toEqual(expect.not.objectContaining({ values: expect.anything() }));
    expect((await withAlpha(0.1)).note).toMatch('must be below 0.017');
  });

  test('degree, k-core and betweenness match their definitions', async () => {
    const property = fc.property(anyGraph, async (graph) => {
      const found = await analysisOf(compute, graph, { only: ['degree', 'core', 'betweenness'] });
      const matrix = dense.adjacency(graph);
      expect([...found.degree.values]).toEqual(
        range(graph.nodes).map((node) => graph.links.filter(([a, b]) => a === node || b === node).length),
      );
      expect([...found.core.values]).toEqual(dense.cores(matrix));
      expect(error(found.betweenness, dense.betweenness(matrix))).toBeLessThan(1e-6);
    });
    await fc.assert(property, { seed: 4, numRuns: 150 });
  });

  test('sampled betweenness is near the exact one, and says that it is sampled', async () => {
    const graph = { links: [...clique(60), [0, 60], [60, 61], ...shifted(clique(60), 61)] };
    const [exact, sampled] = await Promise.all(
      [121, 60].map((samples) => analysisOf(compute, graph, { only: ['betweenness'], settings: { samples } })),
    );
    expect(error(sampled.betweenness, [...exact.betweenness.values])).toBeLessThan(0.05);
    expect([exact.betweenness.note, sampled.betweenness.note]).toEqual([
      undefined,
      expect.stringContaining('60 of 121'),
    ]);
  });

  test('betweenness survives more shortest paths than a number can hold', async () => {
    const diamonds = range(1100).flatMap((at) =>
      shifted(
        [
          [0, 1],
          [0, 2],
          [1, 3],
          [2, 3],
        ],
        3 * at,
      ),
    );
    const { betweenness } = await analysisOf(
      compute,
      { links: diamonds, directed: true },
      { only: ['betweenness'], settings: { samples: 4000 } },
    );
    expect(betweenness.values[1650]).toBeCloseTo(1650 ** 2 / (3300 * 3299), 5);
  });
});
