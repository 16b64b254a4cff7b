import * as fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rewire } from '../../src/algorithms/graph/rewire.ts';
import { edgeList } from '../../src/core/graph.ts';
import { Random } from '../../src/core/random.ts';
import { anyGraph, clique, graphOf, range, shifted } from '../support/graphs.js';
import { resultsOf, runNetwork } from '../support/networks.js';
import { ROOT } from '../support/paths.js';
import { pythonWith } from '../support/python.js';

const PYTHON = pythonWith('networkx', 'numpy');
const near = (value, digits = 5) => (value === null ? undefined : expect.closeTo(value, digits));
const scoresOf = ({ analysis }, id) => [...analysis.scores.find((score) => score.id === id).values];

/** Large enough for several batches of searches, and sparse enough to fall apart. */
function randomCase(seed, directed, paths) {
  const random = new Random(seed, 'case');
  const nodes = 10 + random.below(140);
  const pairs = new Map();
  for (let left = Math.round(nodes * (0.8 + 3 * random.uniform())); left > 0; left--) {
    const ends = [random.below(nodes), random.below(nodes)];
    if (ends[0] !== ends[1]) pairs.set(String(directed ? ends : ends.toSorted()), [...ends, 1 + random.below(9)]);
  }
  return { nodes, directed, paths, links: [...pairs.values()] };
}

test.skipIf(!PYTHON)('scores, statistics and assortativity equal NetworkX, with direction and weights', async () => {
  const cases = range(24).map((seed) => randomCase(seed, seed % 2 === 0, ['links', 'lengths', 'strengths'][seed % 3]));
  const script = join(ROOT, 'test/support/networkx_answers.py');
  const answers = JSON.parse(execFileSync(PYTHON, [script], { input: JSON.stringify(cases) }));
  for (const [at, { statistics, assortativity, ...scores }] of answers.entries()) {
    const content = await graphOf(cases[at]);
    content.attributes = [
      { name: 'group', type: 'text', values: range(cases[at].nodes).map((node) => `g${node % 3}`) },
    ];
    const settings = { paths: cases[at].paths, rewirings: 0 };
    const results = await resultsOf(content, ['betweenness', 'closeness', 'clustering'], { settings });
    for (const [id, values] of Object.entries(scores))
      expect(scoresOf(results, id), id).toEqual(values.map((value) => near(value, id === 'harmonic' ? 3 : 5)));
    const found = await results.statistics({});
    for (const [key, value] of Object.entries(statistics)) expect(found[key], key).toEqual(near(value, 9));
    expect((await results.compare({ selection: { by: 'group' } })).assortativity).toEqual(near(assortativity, 9));
  }
});

test('a random network keeps every degree, and has no loop or repeat', async () => {
  const property = fc.property(anyGraph, async (drawn) => {
    const { graph } = await graphOf(drawn);
    const other = await rewire(graph, new Random(1, 'test'), {});
    expect([other.outgoing.start, other.incoming.start]).toEqual([graph.outgoing.start, graph.incoming.start]);
    const edges = [...edgeList(other)].filter(([a, b]) => a !== b);
    expect(new Set(edges.map(String)).size).toBe(drawn.links.length);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test('cliques have many more triangles than chance, and agree with their communities', async () => {
  const content = await graphOf({ links: range(20).flatMap((at) => shifted(clique(5), 5 * at)) });
  content.attributes = [{ name: 'team', type: 'text', values: range(100).map((node) => `t${Math.floor(node / 5)}`) }];
  const results = await resultsOf(content, ['communities']);
  const { triangles, random, degrees } = await results.statistics({});
  // A random 4-regular graph has (4 − 1)³ / 6 triangles on average.
  expect([triangles, degrees, Math.abs(random.triangles - 4.5) < 1.5]).toEqual([
    200,
    [{ degree: 4, nodes: 100 }],
    true,
  ]);
  const { by, assortativity, agreement, mixing } = await results.compare({ selection: { by: 'team' } });
  expect([assortativity, agreement, mixing.links[0].slice(0, 2)]).toEqual([1, { nmi: 1, ari: 1 }, [10, 0]]);
  expect(by[0]).toMatchObject({ count: 5, homophily: 1, expected: 0.05 });
});

test('an estimate is marked in the scores, the statistics, the table and the figure', async () => {
  const content = await graphOf(randomCase(3, false));
  const results = await resultsOf(content, ['closeness', 'betweenness', 'layout'], { settings: { samples: 5 } });
  expect(results.findings().network.rankings.map(({ isEstimate }) => isEstimate)).toEqual([true, true, true]);
  expect((await results.statistics({})).estimated).toEqual(['diameter', 'meanPathLength']);
  expect(await (await results.table('nodes', 'csv')).text()).toMatch(
    /,estimated\r\n.*betweenness; closeness; harmonic/,
  );
  expect((await Array.fromAsync(results.files({}, undefined, {})['network.svg']())).join()).toContain(
    'Size: Betweenness (estimate)',
  );
});

test('a column named as a distance is a length, of which the least counts, and is no strength', async () => {
  const roads = 'from,to,distance\na,b,1\nb,c,1.5\na,c,9\na,c,4\nc,d,2\n';
  const view = { path: { from: 'a', to: 'd' } };
  const route = async (results) => (await results.panels({ view })).route;
  expect((await route(await runNetwork(roads))).length).toBe(2);
  const analysis = { settings: { paths: 'lengths' } };
  const results = await runNetwork(roads, { analysis });
  expect(await route(results)).toMatchObject({ length: 4.5, nodes: [...'abcd'].map((id) => ({ id })) });
  expect((await results.statistics({ selection: { conditions: ['id!=b'] } })).diameter).toBe(6);
  await expect(runNetwork(`${roads}d,e,0\n`, { analysis })).rejects.toThrow('from "d" to "e" has no such "distance"');
  await expect(runNetwork('from,to\na,b\nb,c\n', { analysis })).rejects.toThrow('need weights or a column');
});

test('a quick first result estimates a slow search, and refining it gives the exact scores', async () => {
  const data = await graphOf({ links: clique(720) });
  data.graph.outgoing.weights = new Float32Array(720 * 719).fill(2);
  const results = await resultsOf(data, ['closeness'], { settings: { paths: 'strengths' } }, { preliminary: true });
  expect(results.findings().network).toMatchObject({ canRefine: true, rankings: [{ isEstimate: true }, {}] });
  expect(await results.refine()).toMatchObject({ canRefine: false, rankings: [{ isEstimate: undefined }, {}] });
  expect(new Set(scoresOf(results, 'harmonic'))).toEqual(new Set([2 * 719]));
});
