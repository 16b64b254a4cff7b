import { expect, test } from 'vitest';
import { Dictionary } from '../../src/core/dictionary.ts';
import { listedIds } from '../../src/io/content/id-lists.ts';
import { tableFile } from '../../src/io/export/tables.ts';

const NAMES = ['Hand grinder', 'Tea', 'Pot, cast iron', 'Green tea cups'];
const items = new Dictionary([...NAMES, 'Hand', 'Soap']);
const table = { header: ['Sold out'], rows: NAMES.map((name) => [name]) };

test.each([
  ['plain lines', async () => new Blob([NAMES.join('\n')])],
  ['CSV with a heading', () => tableFile(table, 'csv')],
  ['a sheet of one column', () => tableFile(table, 'xlsx')],
  ['a later column', () => tableFile({ header: ['stock', 'name'], rows: NAMES.map((name) => [0, name]) }, 'csv')],
  ['one line', async () => new Blob([NAMES.join(';')])],
])('names with spaces and commas are kept whole in %s', async (_, make) => {
  expect(await listedIds(await make(), items)).toEqual({ ids: NAMES, note: undefined });
});

test('entries that match nothing are named, but not the heading', async () => {
  expect(await listedIds(new Blob(['Product\nTea\nHand grindr\nSoap\nCoal\n']), items)).toEqual({
    ids: ['Tea', 'Soap'],
    note: 'In the list to leave out, 2 names matched no item: "Hand grindr", "Coal".',
  });
});
