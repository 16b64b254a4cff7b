import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sequence } from '../../src/core/columns.ts';
import { linkRowsOf, subnetwork } from '../../src/io/content/network/subnetwork.ts';
import { toBlob } from '../../src/io/export/parts.ts';
import { read } from '../support/data.js';
import { contentsOf, edgesOf, network, range } from '../support/graphs.js';
import { LOOK, runNetwork } from '../support/networks.js';

const CALLS = [
  'source,target,date,channel',
  'ann,bo,2024-01-05,phone',
  'bo,ann,2024-02-07,mail',
  'bo,cy,2024-02-08,mail',
  'cy,di,2024-02-09,phone',
  'cy,ed,2024-04-01,chat',
].join('\n');
const UNDIRECTED = { read: { directed: false } };

const exported = async (results, name, choices = {}) =>
  (await toBlob(results.files(choices, undefined, {})[name]())).text();
const csvOf = async (results, name, choices) =>
  (await (await results.table(name, 'csv', choices)).text()).trim().split('\r\n');

test('a projection links two nodes by the number of others that they share', async () => {
  const pairs = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { minLength: 1, maxLength: 40, size: 'max' });
  const property = fc.property(pairs, fc.nat(1), async (rows, side) => {
    const text = ['source,target', ...rows.map(([a, b]) => `p${a},f${b}`)].join('\n');
    const has = (own, other) => rows.some((row) => row[side] === own && row[1 - side] === other);
    const shared = range(8).flatMap((a) =>
      range(a).map((b) => [
        'pf'[side] + b,
        'pf'[side] + a,
        range(8).filter((via) => has(a, via) && has(b, via)).length,
      ]),
    );
    const options = { project: ['source', 'target'][side], header: true, columns: { source: 1, target: 2 } };
    expect(await edgesOf(text, options)).toEqual(shared.filter(([, , count]) => count > 0).sort());
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test('names in one cell are linked: a lone name is a node, and keywords are the same in any case', async () => {
  const papers = 'Authors,Keywords,Year\nAnn; Bo; Cy,Ports; IoT,2020\nBo; Ann,iot; ports; Ships,2021\nDi,,2021\n';
  const authors = await network(papers, { linksFrom: 'Authors' });
  expect([authors.nodes.size, authors.rows, contentsOf(authors).edges.map(String)]).toEqual([
    4,
    { read: 3, kept: 3, merged: 0, rejected: 0 },
    ['Ann,Bo,2', 'Ann,Cy,1', 'Bo,Cy,1'],
  ]);
  expect((await edgesOf(papers, { linksFrom: 'Keywords' })).map(String)).toEqual([
    'IoT,Ports,2',
    'IoT,Ships,1',
    'Ports,Ships,1',
  ]);
  const results = await runNetwork(papers, { read: { linksFrom: 'Authors' } });
  expect((await csvOf(results, 'links', { selection: { conditions: ['Year=2021'] } }))[1]).toMatch(/^Ann,Bo,1,/);
});

test('a network without the rows of some nodes is the same, whether or not those nodes are kept', async () => {
  const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    maxLength: 20,
  });
  const options = fc.record({ directed: fc.boolean(), repeats: fc.constantFrom('add', 'once') });
  const property = fc.property(rows, options, fc.boolean(), fc.boolean(), async (drawn, given, mirrors, weighs) => {
    const listed = drawn.flatMap(([a, b, weight]) => [
      [a, b + 1 + a, weight],
      ...(mirrors ? [[b + 1 + a, a, weight]] : []),
    ]);
    const text = ['source,target,amount,note', ...listed.map((row, at) => `${row},n${at}`)].join('\n');
    const whole = await network(text, { ...given, columns: { source: 1, target: 2, weight: weighs ? 3 : 'none' } });
    const { source, target } = linkRowsOf(whole);
    const nodes = sequence(whole.nodes.size);
    const kept = sequence(source.length).filter((row) => source[row] > 0 && target[row] > 0);
    const edges = contentsOf(whole).edges.filter((edge) => !edge.slice(0, 2).includes(whole.nodes.ids[0]));
    for (const some of [nodes, nodes.subarray(1)])
      expect(contentsOf(subnetwork(whole, some, kept)).edges).toEqual(edges);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

test('a period has its own links and scores, on the positions of the whole', async () => {
  const results = await runNetwork(CALLS, UNDIRECTED);
  expect((await results.timeline({ unit: 'month' })).periods.map(({ rows }) => rows)).toEqual([1, 3, 0, 1]);
  const { nodes, edges, leaders } = await results.panels({ view: { size: 'betweenness' } }, '2024-02');
  expect([nodes, edges, leaders[0].scores.betweenness]).toEqual([4, 3, expect.closeTo(2 / 3, 5)]);
  expect((await results.panels({}, '2024-03')).leaders).toEqual([]);
  const placeIn = async (period) => {
    const { x, y } = await results.placeOf({}, { ...LOOK, period }, 'cy');
    return [x, y];
  };
  expect([await placeIn('2024-02'), await placeIn('2024-04')]).toEqual([await placeIn(), await placeIn()]);
});

test('links keep their times and fields in GEXF and GraphML, also under a filter', async () => {
  const results = await runNetwork(CALLS, UNDIRECTED);
  const mail = { selection: { conditions: ['channel=mail'] } };
  expect((await csvOf(results, 'links', mail)).slice(1).map((row) => row.slice(0, 6))).toEqual(['bo,ann', 'bo,cy,']);
  expect((await read(await exported(results, 'network.gexf', mail))).listed.time).toHaveLength(2);
  const graphml = await read(await exported(results, 'network.graphml'));
  expect(graphml.listed.fields.map(({ name, values }) => [name, values[0]])).toEqual([
    ['last_time', '2024-02-07'],
    ['channel', 'phone; mail'],
  ]);
  const gexf = await read(await exported(results, 'network.gexf'));
  expect(contentsOf(gexf).edges).toEqual(contentsOf(results.rows.data).edges);
  expect([...gexf.listed.time]).toEqual(CALLS.match(/2024.{6}/g).map((date) => Date.parse(date) / 1000));
});

test('an exported GEXF keeps its positions, pins and names, and exporting it again adds no column', async () => {
  let results = await runNetwork(CALLS, UNDIRECTED);
  const { view } = results.renamed({ view: { pins: [{ node: 'bo', x: 12, y: -34 }] } }, 1, 'Sales');
  const first = await csvOf(results, 'nodes', { view });
  expect(first.find((row) => row.startsWith('bo,'))).toContain(',12,-34,');
  for (const choices of [{ view }, {}]) results = await runNetwork(await exported(results, 'network.gexf', choices));
  expect(await csvOf(results, 'nodes')).toEqual(first);
  expect((await results.panels({ view: { color: 'community_name' } })).legend.entries[0].name).toBe('Sales');
});

test('a condition follows a community that is renamed, and an old filter becomes conditions', async () => {
  const results = await runNetwork(CALLS, UNDIRECTED);
  const filter = { neighbours: 2, category: '1', around: { node: 'di', steps: 1 } };
  const shown = await results.keptChoices({ view: { filter } }, expect.unreachable, false);
  expect(shown.selection.conditions).toEqual([
    'degree>=2',
    expect.stringMatching(/^community=cy & /),
    'steps from di<=1',
  ]);
  const { view, conditions } = results.renamed(shown, 1, 'Sales');
  const renamed = { view, selection: { conditions } };
  results.follow(renamed);
  expect((await results.panels(renamed)).leaders).toMatchObject([{ id: 'cy', community: 'Sales' }]);
});

test('ranking from a node names it, and leaves it out of the list and the scale of sizes', async () => {
  const results = await runNetwork(CALLS, UNDIRECTED);
  await results.personalize(['cy']);
  const shown = { view: { size: 'personalized' } };
  const { starts, leaders } = await results.panels(shown);
  expect([starts, leaders.map(({ id }) => id).sort()]).toEqual([['cy'], ['ann', 'bo', 'di', 'ed']]);
  const radiusOf = async (id) => (await results.placeOf(shown, LOOK, id)).radius;
  expect(await radiusOf('bo')).toBe(await radiusOf('cy'));
});

test('every view and export answers when no node passes, or only one', async () => {
  const results = await runNetwork(CALLS, UNDIRECTED);
  for (const [nodes, condition] of ['degree>9', 'id=ed'].entries()) {
    const shown = { selection: { conditions: [condition], by: 'community' }, view: { path: { from: 'ed', to: 'bo' } } };
    expect(await results.overview(shown)).toMatchObject({ nodes, edges: 0 });
    expect(await results.statistics(shown)).toMatchObject({ nodes, triangles: 0 });
    expect([(await results.compare(shown)).by.length, (await results.timeline(shown.selection)).periods]).toEqual([
      nodes,
      [],
    ]);
    expect((await results.scene(shown, LOOK)).dots).toHaveLength(nodes);
    expect(await csvOf(results, 'nodes', shown)).toHaveLength(1 + nodes);
    for (const name of ['network.svg', 'network.gexf'])
      expect(await exported(results, name, shown)).not.toMatch(/NaN|Infinity/);
  }
});
