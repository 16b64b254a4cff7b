import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isInputError } from '../../src/core/errors.ts';
import { read } from '../support/data.js';
import { contentsOf, edgesOf, network } from '../support/graphs.js';

const FORMATS = {
  GML: `Creator "x" # a comment
    graph [ node [ id 1 label "Zo&#235; &amp; co" age 30 graphics [ x 1 ] ] node [ id 2 label "Bo" ] node [ id 3 ] node [ id 4 ]
    edge [ source 1 target 2 value 2.5 ] edge [ source 2 target 3 ] edge [ source 3 target 3 ] directed 1 ]`,
  GEXF: `<?xml version="1.0"?><gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed">
    <attributes class="node"><attribute id="0" title="age" type="integer"/></attributes><nodes>
    <node id="1" label="Zoë &amp; co"><attvalues><attvalue for="0" value="30"/></attvalues></node>
    <node id="2" label="Bo"/><node id="3" label="3"/><node id="4"/></nodes>
    <edges><edge source="1" target="2" weight="2.5"/><edge source="2" target="3"/><edge source="3" target="3"/></edges></graph></gexf>`,
  GraphML: `<graphml><key id="a" for="node" attr.name="name"/><key id="b" for="node" attr.name="age" attr.type="int"/>
    <key id="w" for="edge" attr.name="weight" attr.type="double"><default>1</default></key><graph edgedefault="directed">
    <node id="1"><data key="a"><![CDATA[Zoë & co]]></data><data key="b"> 30 </data></node><node id="2"><data key="a">Bo</data></node>
    <node id="3"/><node id="4"/><edge source="1" target="2"><data key="w">2.5</data></edge><edge source="2" target="3"/>
    <edge source="3" target="3"/></graph></graphml>`,
  Pajek: `% a comment\n*Network x\n*Vertices 4\n1 "Zoë & co" 0.1 0.2\n2 Bo\n*Arcs\n1 2 2.5 c Blue\n3 3\n*Arcslist\n2 3
    *Vector age\n*Vertices 4\n30\n`,
};
const MATRIX = '%%MatrixMarket matrix coordinate real general\n% a comment\n4 4 3\n1 2 2.5\n2 3 1\n3 3 1\n';
const EDGES = [
  ['1', '2', 2.5],
  ['2', '3', 1],
];

describe.each(Object.entries(FORMATS))('%s', (name, text) => {
  test.each([
    ['as it is', text],
    ['gzipped, with a byte-order mark and CRLF', gzipSync(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('reads labels, attributes, weights and isolated nodes, %s', async (_, contents) => {
    const data = await read(contents);
    expect(contentsOf(data)).toEqual({
      directed: true,
      nodes: new Map([
        ['1', { label: 'Zoë & co', age: '30' }],
        ['2', { label: 'Bo' }],
        ['3', {}],
        ['4', {}],
      ]),
      edges: EDGES,
    });
    expect([data.preview.format, data.rows]).toEqual([name, { read: 3, kept: 2, merged: 0, rejected: 1 }]);
  });
});

test('a cut-off or scrambled graph file is read, or refused with a message', async () => {
  const damage = fc.tuple(
    fc.constantFrom(MATRIX, ...Object.values(FORMATS)),
    fc.nat(700),
    fc.nat(700),
    fc.string({ maxLength: 3 }),
  );
  const property = fc.property(damage, async ([text, from, length, filler]) => {
    const at = from % text.length;
    const outcome = await network(text.slice(0, at) + filler + text.slice(at + (length % 2 ? length : length % 9)), {
      encoding: 'utf-8',
    }).catch((error) => error);
    expect(isInputError(outcome) || outcome.kind === 'network', outcome.stack).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each([
  [FORMATS.GML.slice(0, -30), 'cut off'],
  [FORMATS.GEXF.slice(0, -30), 'cut off'],
  [FORMATS.GraphML.replace('</node>', '</edge>'), 'not valid GraphML. Line 3'],
  [MATRIX.slice(0, -6), 'declares 3 entries and has 2'],
  [MATRIX.replace('real', 'complex'), 'complex'],
  ['*Vertices 9000000000\n', 'more than 10,000,000 nodes'],
  ['%%MatrixMarket matrix coordinate pattern general\n5 5 60000000\n', 'more than 50,000,000 links'],
  [`graph [ ${'a [ '.repeat(70)}`, 'nested more than 64'],
  [`<gexf>${'<a>'.repeat(70)}`, 'nested more than 64'],
  [`<graphml><graph><node id="${'x'.repeat(1_100_000)}"/></graph></graphml>`, 'more than 1 MB'],
  ['<!DOCTYPE g [<!ENTITY a "b">]><graphml><graph><node id="&a;"/></graph></graphml>', 'undefined entity'],
  ['graph [ ]', 'no nodes'],
  ['digraph g {\n  a -> b\n}\n', 'DOT format'],
  ['1 Ann\n2 Bo\n#\n1 2\n', 'Trivial Graph format'],
  ['a b 3e38\na b 3e38\nb c 1\n', 'more than 3e38'],
])('refusal %#', async (text, message) => {
  await expect(network(text)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});

describe('matrices', () => {
  test.each([
    ['Matrix Market', MATRIX],
    ['dense Matrix Market', '%%MatrixMarket matrix array real general\n3 3\n0\n0\n0\n2.5\n0\n0\n0\n1\n0\n'],
    ['Pajek', '*Vertices 3\n*Matrix\n0 2.5 0\n0 0 1\n0 0 0\n'],
    ['a spreadsheet', ';1;2;3\n1;0;2,5;0\n2;0;0;1\n3;0;0;0\n'],
  ])('%s', async (_, text) => {
    expect(contentsOf(await network(text))).toMatchObject({ directed: true, edges: EDGES });
  });

  test('a symmetric one is undirected, and each weight counts once', async () => {
    for (const text of [MATRIX.replace('general', 'symmetric'), ',1,2,3\n1,0,2.5,0\n2,2.5,0,1\n3,0,1,0\n']) {
      expect(contentsOf(await network(text))).toMatchObject({ directed: false, edges: EDGES });
    }
  });

  test('one that is not square links rows to columns', async () => {
    expect(await edgesOf('%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n')).toEqual([
      ['column 1', 'row 1', 1],
    ]);
  });
});

test('edges among arcs go both ways', async () => {
  const data = await read('*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n3 9\n');
  expect(contentsOf(data).edges).toEqual([
    ['1', '2', 1],
    ['2', '3', 1],
    ['3', '2', 1],
  ]);
  expect(data.rows).toEqual({ read: 3, kept: 2, merged: 0, rejected: 1 });
});

test("a link's field can be named as its weight, or none", async () => {
  const text = 'graph [ edge [ source 1 target 2 weight 3 count 7 ] ]';
  expect(await edgesOf(text)).toEqual([['1', '2', 3]]);
  expect(await edgesOf(text, { columns: { weight: 'count' } })).toEqual([['1', '2', 7]]);
  expect(await edgesOf(text, { columns: { weight: 'none' } })).toEqual([['1', '2', 1]]);
  await expect(network(text, { columns: { weight: 'size' } })).rejects.toThrow('Their fields are: "weight", "count"');
});
