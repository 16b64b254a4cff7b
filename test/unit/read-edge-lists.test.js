import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readNodeTable } from '../../src/io/read.ts';
import { sortFiles } from '../../src/session/sort-files.ts';
import { read } from '../support/data.js';
import { contentsOf, edgesOf, network, range } from '../support/graphs.js';

describe('edge lists', () => {
  test.each([
    ['a b\nb c\n', false],
    ['a b\nb a\nb c\n', true],
    ['a b\nb a\nb c\nc b\n', false],
    ['a b 1\nb a 2\n', true],
    ['# Directed graph\n1 2\n2 3\n', true],
    ['# Directed graph\n1 2\n2 1\n', false],
    ['# Undirected graph\n1 2\n2 1\n2 3\n', false],
    ['% asym unweighted\n1 2\n2 3\n', true],
    ['follower,followee\na,b\nb,c\n', true],
    ['Source,Target,Type\na,b,Directed\nb,c,Directed\n', true],
  ])('%j is directed: %s, unless told otherwise', async (text, directed) => {
    expect((await network(text)).graph.directed).toBe(directed);
    expect((await network(text, { directed: !directed })).graph.directed).toBe(!directed);
  });

  test.each([
    ['NetworkX', "1 2 {'year': 1999, 'weight': 2.5}\n2 3 {}\n"],
    ['pandas', ',a,b,weight\n0,1,2,2.5\n1,2,3,1\n'],
    ['Gephi', 'Source,Target,Type,Id,Label,timeset,Weight\n1,2,Undirected,0,,,2.5\n2,3,Undirected,1,,,1\n'],
    ['R', '"","V1","V2","V3"\n"1",1,2,2.5\n"2",2,3,NA\n'],
    ['a spreadsheet', 'Year;Person A;Person B;Count\n2020;1;2;2,5\n2021;2;3;1\n'],
  ])('as %s saves them', async (_, text) => {
    expect((await network(text)).nodes.ids).toEqual(['1', '2', '3']);
    expect(await edgesOf(text)).toEqual([
      ['1', '2', 2.5],
      ['2', '3', 1],
    ]);
  });

  test('repeats add up, unless they are to count once', async () => {
    expect(await edgesOf('a b\na b\nb c\n', { repeats: 'once' })).toEqual([
      ['a', 'b', 1],
      ['b', 'c', 1],
    ]);
    expect(await edgesOf('a b\na b\nb c\n')).toEqual([
      ['a', 'b', 2],
      ['b', 'c', 1],
    ]);
    expect(await edgesOf('a b 1\na b 1\nb c 1\n')).toEqual([
      ['a', 'b', 2],
      ['b', 'c', 1],
    ]);
  });

  test('user 1 and item 1 are different nodes', async () => {
    expect(await edgesOf('user,item\n1,1\n1,2\n')).toEqual([
      ['item 1', 'user 1', 1],
      ['item 2', 'user 1', 1],
    ]);
  });

  test('every row is kept, merged or rejected, and the edges are the distinct pairs', async () => {
    const rows = fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { minLength: 1, maxLength: 40 });
    const property = fc.property(rows, fc.boolean(), async (links, directed) => {
      const data = await network(`source,target\n${links.join('\n')}`, { directed, encoding: 'utf-8' });
      const pairs = new Set(links.filter(([a, b]) => a !== b).map((link) => String(directed ? link : link.toSorted())));
      expect(contentsOf(data).edges.map(([a, b]) => `${a},${b}`)).toEqual([...pairs].sort());
      expect(data.rows).toMatchObject({ read: links.length, kept: pairs.size });
      expect(data.nodes.size).toBe(new Set(links.flat()).size);
    });
    await fc.assert(property, { seed: 2 });
  });

  test('nodes are numbered alike however the file is saved, so that seeded results are too', async () => {
    const links = range(9000).map((at) => [(at * 7919) % 5003, (at * 104_729) % 4999]);
    const [plain, padded] = [
      links.join('\n'),
      `source;target\r\n${links.map(([a, b]) => `"${a}"; ${b} `).join('\r\n')}`,
    ];
    expect((await network(padded)).nodes.ids).toEqual((await network(plain)).nodes.ids);
  });
});

const PEOPLE = ['Ann', 'Bo', 'Count', 'Di', 'Target', 'Fay'];
const PAIRS = PEOPLE.flatMap((a, at) => PEOPLE.slice(at + 1, at + 4).map((b) => [a, b]));
const table = (header, row) => [header, ...PAIRS.map(([a, b], at) => row(a, b, at))].filter(Boolean).join('\n');
const matrix = (corner, names, cell) =>
  [
    names && [...corner, ...names],
    ...PEOPLE.map((a) => [
      ...corner.map(() => a),
      ...PEOPLE.map((b) => cell(PAIRS.some((pair) => a !== b && pair.includes(a) && pair.includes(b)))),
    ]),
  ]
    .filter(Boolean)
    .join('\n');

test.each([
  ['a word between the ends', table('', (a, b) => `${a} -> ${b}`)],
  ["Cytoscape's SIF", table('', (a, b, at) => `${a}\t${at % 2 ? 'pp' : 'pd'}\t${b}`)],
  [
    'a relation between the ends',
    table('Person 1,Relation,Person 2', (a, b, at) => `${a},${at % 2 ? 'aunt' : 'boss'},${b}`),
  ],
  [
    'a year first, and a p-value last',
    table('Year,Seller,Buyer,pvalue', (a, b, at) => `${2000 + at},${a},${b},0.0${at + 1}`),
  ],
  ['trips', table('ride,kind,start_station,end_station', (a, b, at) => `R${at},${at % 2 ? 'e' : 'c'},${a},${b}`)],
  ['unfamiliar names', table('Coach,Athlete', (a, b) => `${a},${b}`)],
  ["pandas' numbered columns", table(',0,1', (a, b, at) => `${at},${a},${b}`)],
  ['no header', table('', (a, b) => `${a},${b}`)],
  ['a list of neighbours', PEOPLE.map((a, at) => PEOPLE.slice(at, at + 4).join(' ')).join('\n')],
  [
    'nominations',
    ['Name,Friend 1,Friend 2,Friend 3', ...PEOPLE.map((a, at) => range(4).map((step) => PEOPLE[at + step]))].join('\n'),
  ],
  [
    'several recipients in a cell',
    ['sender,recipients', ...PEOPLE.slice(0, -1).map((a, at) => `${a},${PEOPLE.slice(at + 1, at + 4).join(';')}`)].join(
      '\n',
    ),
  ],
  ['a matrix of ticks', matrix([''], PEOPLE, (linked) => (linked ? 'x' : ''))],
  ['a matrix with no row names', matrix([], PEOPLE, Number)],
])('%s gives the same network, and is known for one', async (_, text) => {
  const expected = PAIRS.map((pair) => [...pair.toSorted(), 1]).sort();
  expect(contentsOf(await read(text, { directed: false })).edges).toEqual(expected);
});

test('a bare matrix has numbered nodes, and a table of people by events has two kinds', async () => {
  expect((await read(matrix([], undefined, Number))).rows.kept).toBe(PAIRS.length);
  const { edges, nodes } = contentsOf(await network(',E1,E2,E3\nAnn,1,0,0\nBo,1,1,0\nCy,0,0,0\n'));
  expect([edges.join(' '), nodes.size]).toEqual(['Ann,E1,1 Bo,E1,1 Bo,E2,1', 6]);
});

test('rows that cannot be split are counted, and columns that cannot be told are asked for', async () => {
  expect((await network('Ann Lee Bo 1\nAnn Lee Cy 2\nBo Cy 1\nCy Di 2\nDi Ed 1\n')).rows).toMatchObject({
    read: 5,
    rejected: 2,
  });
  const { preview } = await network('Who,Where,What for\nAnn,Rome,work\nBo,Oslo,fun\nCy,Rome,work\n', { header: true });
  expect(preview.notes[0].answers.map(({ read: { columns } }) => columns)).toEqual([
    { target: 'Where' },
    { target: 'What for' },
  ]);
});

test("an undirected row among Gephi's directed ones goes both ways", async () => {
  expect((await edgesOf('Source,Target,Type\na,b,Directed\nb,c,Undirected\n')).join(' ')).toBe('a,b,1 b,c,1 c,b,1');
});

describe('node tables', () => {
  const join = async (text) =>
    (await readNodeTable(await network('source,target\n007,b\nb,c\n'), new Blob([text]), {}, {})).data;

  test('give labels and attributes, add nodes, and account for every row', async () => {
    const joined = await join('Id;Label;Size;Zip\n007;James;1,5;01234\nb;Bo;2;\nb;Again;3;\nd;Dee;;99999\n');
    expect(contentsOf(joined).nodes).toEqual(
      new Map([
        ['007', { label: 'James', Size: '1.5', Zip: '01234' }],
        ['b', { label: 'Bo', Size: '2' }],
        ['c', {}],
        ['d', { label: 'Dee', Zip: '99999' }],
      ]),
    );
    expect([joined.graph.nodes, ...joined.attributes.map(({ type }) => type)]).toEqual([4, 'real', 'text']);
    expect(joined.preview.notes.at(-1).text).toMatch(
      /describes 2 nodes.*adds 1 node.*lacks 1 node.*1 row with an earlier row's id/,
    );
  });

  test.each([
    ['ids in a later column', 'id,name,team\n1,b,red\n2,c,red\n3,007,blue\n'],
    ['an unfamiliar header', 'Wer,team\nb,red\nc,red\n007,blue\n'],
    ['a row of totals', 'id,team\nb,red\nc,red\n007,blue\nTotal,3\n'],
  ])('with %s', async (_, text) => {
    expect(Array.from(contentsOf(await join(text)).nodes, ([id, { team }]) => `${id} ${team}`)).toEqual([
      '007 blue',
      'b red',
      'c red',
    ]);
  });

  test('one that names no node is refused', async () => {
    await expect(join('id,label\n7,Seven\n8,Eight\n')).rejects.toThrow('None of its ids ("7", "8", …)');
  });

  test('are told from the links that they are dropped with, or after', async () => {
    const links = new File(['0 1\n1 2\n2 0\n0 3\n'], 'links.txt');
    const groups = new File(['0 1\n1 1\n2 0\n3 0\n4 0\n'], 'groups.txt');
    expect(await sortFiles([groups, links])).toEqual({ main: links, sides: [groups], ignored: [] });
    expect((await sortFiles([groups], [(await network('0 1\n2 3\n3 4\n')).nodes])).sides).toEqual([groups]);
    expect((await sortFiles([links], [(await network(links)).nodes])).main).toBe(links);
  });
});
