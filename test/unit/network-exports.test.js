import * as fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { Dictionary } from '../../src/core/dictionary.ts';
import { toBlob } from '../../src/io/export/parts.ts';
import { read } from '../support/data.js';
import { anyGraph, biclique, clique, contentsOf, graphOf, path, range, shifted } from '../support/graphs.js';
import { LOOK, resultsOf } from '../support/networks.js';

const explore = (content) => resultsOf(content, ['pagerank', 'degree', 'layout']);
const write = (results, name, choices = {}) =>
  name.endsWith('.csv')
    ? results.table(name.slice(0, -4), 'csv', choices)
    : toBlob(results.files(choices, undefined, {})[name]());

const piece = fc.constantFrom(
  'a',
  '007',
  'é',
  '日本',
  '😀',
  '<b>',
  '&amp;',
  '"',
  "'",
  ']]>',
  ',',
  ' ',
  '=1+1',
  '-',
  'x\ty',
  'x\ny',
);
const text = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => `${pieces.join('').trim()}.`);

test.each(['network.gexf', 'network.graphml'])('%s reads back equal, with the scores and positions', async (name) => {
  const property = fc.property(
    anyGraph,
    fc.array(text, { minLength: 24, maxLength: 24 }),
    fc.constantFrom(1, -0.1, 1 / 3, 1e-12),
    async (graph, texts, scale) => {
      const content = await graphOf({
        ...graph,
        links: graph.links.map(([a, b, weight], at) => (weight ? [a, b, at % 2 ? weight : weight * scale] : [a, b])),
      });
      const some = (step) => range(graph.nodes).map((node) => (node % step ? undefined : texts[23 - node]));
      content.nodes = new Dictionary(range(graph.nodes).map((node) => `${texts[node]}${node}`));
      content.labels = some(2);
      content.attributes = [
        { name: texts[0], type: 'text', values: some(3) },
        { name: 'name', type: 'text', values: some(1) },
      ];
      const results = await explore(content);
      const back = await read(await write(results, name), { encoding: 'utf-8' });
      const column = (title) => back.attributes.find((attribute) => attribute.name === title).values.map(Number);
      expect(
        contentsOf({
          ...back,
          attributes: back.attributes.filter((attribute) => [texts[0], 'name'].includes(attribute.name)),
        }),
      ).toEqual(contentsOf(content));
      expect(column('pagerank')).toEqual(
        Array.from(results.analysis.scores[0].values, (value) => expect.closeTo(value, 6)),
      );
      expect(column('x').map(Math.fround)).toEqual([...results.analysis.positions.x]);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 60 });
});

test("users' text stays text in the CSV and the SVG, and an attribute keeps its values beside a score of its name", async () => {
  const results = await explore(
    await read(
      `graph [ node [ id "=A1" label "<script>&amp;\x07" pagerank -4 ] node [ id "007" ] edge [ source "=A1" target "007" ] ]`,
    ),
  );
  const csv = await write(results, 'nodes.csv');
  expect(await csv.text()).toMatch(
    /^id,label,community,pagerank,degree,x,y,pagerank_2\r\n"'=A1",<script>&.,1,0\.5,1,[-\d.]+,[-\d.]+,-4\r\n007,/,
  );
  expect((await read(csv)).nodes.ids).toEqual(['=A1', '007']);

  const [parser, texts, tags] = [new SaxesParser(), [], new Set()];
  parser.on('text', (found) => texts.push(found));
  parser.on('opentag', ({ name }) => tags.add(name));
  parser.write(await (await write(results, 'network.svg')).text()).close();
  expect(texts).toContain('<script>&␇');
  expect([...tags].sort()).toEqual(['circle', 'g', 'path', 'rect', 'svg', 'text']);
});

test('filters, sorting and paging agree with the picture', async () => {
  const results = await explore(await graphOf({ links: [...clique(5), ...shifted(path(6), 4)] }));
  const page = async (conditions, sorting, wanted) => {
    const shown = await results.applicable({ selection: { conditions } }, () => {}, false);
    return results.page(shown, sorting, wanted);
  };
  const ids = async (conditions, by = 'name', descending = false) =>
    (await page(conditions, { by, descending }, { page: 0, length: 20 })).rows.map(({ id }) => Number(id));
  expect(await ids([])).toEqual(range(10).map((node) => node + 1));
  expect(await ids(['degree>=3'], 'degree', true)).toEqual([5, 1, 2, 3, 4]);
  expect(await ids(['core>=4'])).toEqual([1, 2, 3, 4, 5]);
  expect(await ids(['steps from 8<=2'])).toEqual([6, 7, 8, 9, 10]);
  expect(await ids(['community=1', 'steps from 6<=1'])).toEqual([5]);
  expect((await results.scene({ selection: { conditions: ['degree>=3'] } }, LOOK)).dots).toHaveLength(5);
  expect(await page([], { by: 'name', descending: false }, { page: 0, id: '10', length: 4 })).toMatchObject({
    page: 2,
    total: 10,
  });
});

test('an attribute colours by its values, or by ranges if it is an amount', async () => {
  const content = await graphOf({ links: path(100) });
  content.attributes = [
    { name: 'side', type: 'text', values: range(99).map((node) => (node < 30 ? 'left' : 'right')) },
    { name: 'age', type: 'integer', values: range(100).map(String) },
    { name: 'modularity_class', type: 'integer', values: range(100).map((node) => String(node % 80)) },
  ];
  const results = await explore(content);
  const legend = async (color) => {
    const { entries, grey } = (await results.panels({ view: { color } })).legend;
    return [...entries, ...(grey ? [grey] : [])].map(({ name, size }) => `${name}: ${size}`);
  };
  expect(await legend('side')).toEqual(['right: 69', 'left: 30', 'No value: 1']);
  expect(await legend('age')).toEqual(range(5).map((fifth) => `${20 * fifth} to ${20 * fifth + 19}: 20`));
  expect(await legend('modularity_class')).toEqual([...range(12).map((at) => `${at}: 2`), '68 smaller ones: 76']);
});

test('of a graph too large to draw, the most central part is shown, and the picture says so', async () => {
  const results = await explore(await graphOf({ links: biclique(2, 100_500) }));
  const { nodes, caption } = (await results.explorer({})).picture({}).parts.selection;
  expect([nodes.length, nodes[0], nodes[1]]).toEqual([100_000, 0, 1]);
  expect(caption).toMatch(/100,000 most central of 100,502 nodes, and only the links among/);
  expect(await (await write(results, 'network.svg')).text()).toContain('Too large to draw whole');
});
