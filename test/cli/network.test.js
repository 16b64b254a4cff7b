import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { network } from '../../dist/node/index.js';
import { frobenius, json } from '../support/cli.js';
import { makeGraph } from '../support/make-graph.js';
import { scratchFile, scratchFolder } from '../support/paths.js';
import { pythonWith } from '../support/python.js';

const links = scratchFile(
  'links.csv',
  'from,to,weight\na,b,2\nb,a,1\nb,c,1\nc,a,0.5\nc,d,1\nd,e,3\ne,f,3\nf,d,3\nf,f,1\n',
);
const people = scratchFile('people.csv', 'id,name,age,member\na,Zoë <A&B>,30,TRUE\nb,Bo,41,FALSE\ng,Gus,,TRUE\n');
const PYTHON = pythonWith('networkx');

test('prints the agreed fields, and the library gives the same', async () => {
  const { ms, ...printed } = await json('network', links, '--nodes', people, '--top', '3', '--backend', 'cpu');
  expect(printed).toMatchObject({
    backend: 'cpu',
    nodes: 7,
    edges: 8,
    directed: true,
    communities: 3,
    lead: { measure: 'pagerank' },
  });
  expect(printed.pagerank.map(({ id }) => id)).toEqual(['d', 'e', 'f']);
  expect(printed.degree[0]).toEqual({ id: 'a', label: 'Zoë <A&B>', score: 3 });
  expect(Object.keys(ms)).toEqual(
    expect.arrayContaining(['read', 'prepare', 'eigenvector', 'pagerank', 'communities']),
  );
  const { ms: _, ...returned } = await network(links, { nodes: people, top: 3, backend: 'cpu' });
  expect(JSON.parse(JSON.stringify(returned))).toEqual(printed);
});

test('takes a direction, steps, settings and starting nodes', async () => {
  const found = await json(
    'network',
    links,
    '--nodes',
    people,
    '--undirected',
    '--only',
    'pagerank',
    '--from',
    'Bo',
    '--damping',
    '0',
  );
  expect(found).toMatchObject({ edges: 7, directed: false });
  expect([Object.keys(found.measures), found.communities]).toEqual([['pagerank', 'personalized'], undefined]);
  expect(found.personalized[0]).toEqual({ id: 'b', label: 'Bo', score: 1 });
});

test('tells people what it found', async () => {
  const { stdout } = await frobenius(['network', links]);
  expect(stdout).toMatch(
    /^6 nodes, 8 edges, directed, weighted\.\nPageRank comes first[^]*Communities: 2, with modularity[^]*links to itself/,
  );
});

test.each([
  [['--only', 'nearness'], 'There is no step "nearness"'],
  [['--color-by', 'team'], 'no column "team"'],
  [['--filter', 'weight>99'], 'None of the 6 nodes'],
  [['--from', 'z'], 'There is no node "z"'],
  [['--resolution', '-1'], 'resolution'],
  [['--directed', '--undirected'], 'cannot be used with'],
  [['--top', '0'], 'top'],
  [['--nodes', scratchFile('other.csv', 'id,name\nx,Ex\n')], 'other.csv: None of its ids'],
])('%j is refused', async (flags, message) => {
  expect(await frobenius(['network', links, ...flags])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('--out writes every export, and never over an input', async () => {
  const out = scratchFolder();
  await json('network', links, '--out', out);
  expect(readdirSync(out).sort().join(' ')).toBe(
    '.frobenius-results.json communities.csv network.gexf network.graphml network.png network.svg nodes.csv rejected-rows.csv statistics.csv',
  );
  const png = readFileSync(join(out, 'network.png'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2400]);
  expect((await frobenius(['network', join(out, 'network.gexf'), '--out', out])).stderr).toContain(
    'is an input of this job',
  );
});

test.skipIf(!PYTHON).each(['gexf', 'graphml'])('NetworkX opens the %s export', async (format) => {
  const out = scratchFolder();
  const { pagerank } = await json('network', links, '--nodes', people, '--out', out);
  const program = `import json, sys, networkx as nx
graph = nx.read_${format}(sys.argv[1])
print(json.dumps([type(graph).__name__, len(graph), graph.size("weight"), graph.nodes["a"]]))`;
  expect(JSON.parse(execFileSync(PYTHON, ['-c', program, join(out, `network.${format}`)]))).toEqual([
    'DiGraph',
    7,
    14.5,
    expect.objectContaining({
      label: 'Zoë <A&B>',
      age: 30,
      member: true,
      pagerank: pagerank.find(({ id }) => id === 'a').score,
      x: expect.any(Number),
    }),
  ]);
});

test('the number of threads changes no bit', async () => {
  const large = scratchFile('large.csv', [...makeGraph(1_000_000)].join('\n'));
  const tables = [];
  for (const threads of ['1', '3']) {
    const out = scratchFolder();
    await json(
      'network',
      large,
      '--threads',
      threads,
      '--backend',
      'cpu',
      '--only',
      'eigenvector,pagerank,layout',
      '--out',
      out,
    );
    tables.push(readFileSync(join(out, 'nodes.csv'), 'utf8'));
  }
  expect(tables[0].length).toBeGreaterThan(1e6);
  expect(tables[0] === tables[1]).toBe(true);
});

test('a filter selects or computes again, and the counts, tables and figure follow it and name it', async () => {
  const out = scratchFolder();
  const inputs = ['network', links, '--nodes', people];
  const selected = await json(...inputs, '--select', 'weight>=3', '--title', 'Heavy links', '--out', out);
  const computed = await json(...inputs, '--filter', 'weight>=3');
  for (const found of [selected, computed])
    expect(found).toMatchObject({ nodes: 3, edges: 3, statistics: { nodes: 3, triangles: 1, diameter: 2 } });
  expect(computed.pagerank.map(({ score }) => score)).toEqual(Array(3).fill(expect.closeTo(1 / 3, 5)));
  expect(selected.pagerank[0].score).toBeLessThan(0.3);
  const file = (name) => readFileSync(join(out, name), 'utf8');
  expect(file('nodes.csv').trim().split('\n')).toHaveLength(1 + 3);
  for (const name of ['nodes.csv', 'statistics.csv', 'network.svg', 'network.gexf', 'network.graphml'])
    expect(file(name), name).toContain('weight is at least 3');
  expect(file('network.svg')).toMatch(/>Heavy links<[^]*>3 of 7 nodes and 3 directed links</);
});

test('compares by an attribute, keeps a neighbourhood, and finds a path', async () => {
  const found = await network(links, { nodes: people, by: 'member', select: ['steps from Bo<=1'], path: ['a', 'c'] });
  expect(found.by.map(({ value, count }) => `${value}: ${count}`)).toEqual(['TRUE: 1', 'FALSE: 1', ': 1']);
  expect([found.nodes, found.assortativity, found.path.length]).toEqual([3, -1, 2]);
  expect(found.path.nodes.map(({ id }) => id)).toEqual(['a', 'b', 'c']);
});
