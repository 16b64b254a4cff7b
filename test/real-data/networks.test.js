import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFile } from '../../src/io/read.ts';
import { json } from '../support/cli.js';
import { contentsOf } from '../support/graphs.js';
import { DATA, dataFile, reference, scratchFolder, SWIFTSHADER } from '../support/paths.js';

/** NetworkX's top ten and igraph's modularity for five graphs. */
const expected = reference('graphs.json');

describe.skipIf(!expected).each(SWIFTSHADER ? ['cpu', 'gpu'] : ['cpu'])('on the %s', (backend) => {
  test.each(Object.keys(expected ?? { 'the reference graphs': 0 }))('%s matches NetworkX and igraph', async (name) => {
    const found = await json(
      'network',
      dataFile(name),
      '--backend',
      backend,
      '--only',
      'eigenvector,pagerank,communities',
    );
    expect(found).toMatchObject({ backend, directed: expected[name].directed });
    for (const measure of ['eigenvector', 'pagerank']) {
      const ratios = found[measure].map(({ id, score }) => score / expected[name][measure][id]);
      expect(ratios).toEqual(Array(10).fill(expect.closeTo(1, 3)));
    }
    expect(found.modularity).toBeGreaterThan(expected[name].leiden - 0.002);
  });
});

describe.skipIf(!DATA)('exports read back equal', () => {
  const open = async (path) => readFile(await openAsBlob(path));

  test.each([
    'graph-formats/polblogs.gml',
    'graph-formats/LesMiserables.gexf',
    'graph-formats/airlines.graphml',
    'graph-formats/karate.paj',
    'snap/soc-sign-bitcoinotc.csv.gz',
  ])('%s', async (name) => {
    const out = scratchFolder();
    await json('network', dataFile(name), '--out', out);
    const original = await open(dataFile(name));
    for (const format of ['gexf', 'graphml']) {
      const back = await open(join(out, `network.${format}`));
      // The file's own attributes come last. One called "x" has yielded that name to the layout.
      const attributes = original.attributes.map(({ name: own }) => ({
        ...back.attributes.findLast((attribute) => attribute.name.replace(/_2$/, '') === own),
        name: own,
      }));
      expect(contentsOf({ ...back, attributes })).toEqual(contentsOf(original));
    }
  });
});

const statistics = reference('graph-statistics.json');

describe.skipIf(!statistics)('statistics', () => {
  test.each(Object.keys(statistics ?? { 'the reference graphs': 0 }))('of %s are the known ones', async (name) => {
    const { closeness = {}, roleAssortativity, ...known } = statistics[name];
    const flags = [
      '--only',
      'statistics,closeness',
      '--rewirings',
      '0',
      ...(roleAssortativity ? ['--by', 'column 4'] : []),
    ];
    const found = await json('network', dataFile(name), ...flags);
    expect(found.statistics.estimated).toEqual([]);
    for (const [key, value] of Object.entries(known)) expect(found.statistics[key], key).toBeCloseTo(value, 9);
    const leaders = Object.entries(closeness).sort((a, b) => b[1] - a[1]);
    expect(found.closeness.slice(0, leaders.length)).toEqual(
      leaders.map(([id, score]) => ({ id, score: expect.closeTo(score, 6) })),
    );
    expect(found.assortativity?.toFixed(9)).toBe(roleAssortativity?.toFixed(9));
  });
});

test.skipIf(!DATA).each([
  ['scopus-ports.csv.gz', ['--links-from', 'Authors'], 2028, 5620],
  ['marvel-bimodal-edges.csv.gz', ['--project', 'source'], 6439, 171_644],
])('%s with %j has its published counts', async (name, flags, nodes, edges) => {
  const found = await json('network', dataFile(`networks-other/${name}`), ...flags, '--only', 'degree');
  expect(found).toMatchObject({ nodes, edges, directed: false, weighted: true });
});
