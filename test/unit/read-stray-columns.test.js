import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { inspect } from '../../src/io/inspection.ts';
import { openQuestion } from '../../src/io/questions.ts';
import { read } from '../support/data.js';
import { range } from '../support/graphs.js';

/** More rows than the first guess looks at. */
const ROWS = 2600;
const LATE = 2200;
const WORDS = 'the bus was late again and the driver was kind to all of us today'.split(' ');

const random = new Random(1, 'stray columns');
const draw = (cell) => range(ROWS).map(cell);
const day = (count) => new Date(Date.UTC(2024, 0, 1 + count)).toISOString().slice(0, 10);
const sentence = () =>
  range(9 + random.below(6))
    .map(() => WORDS[random.below(WORDS.length)])
    .join(' ');
const people = draw((row) => Math.floor(row / 13));
const things = draw((row) => (7 * people[row] + 3 * (row % 13)) % 61);
const others = draw((row) => (people[row] + 1 + 5 * (row % 13)) % 200);
const dates = draw(() => day(random.below(300)));

/** For each kind of file, the role, the name and the cells of each column. */
const CLEAN = {
  ratings: [
    ['user', 'user_id', people],
    ['item', 'movie', things.map((thing) => `Film ${thing}`)],
    ['rating', 'rating', draw(() => 1 + random.below(5))],
    ['time', 'date', dates],
  ],
  orders: [
    ['user', 'Customer', people.map((person) => `C${person}`)],
    ['item', 'Product Name', things.map((thing) => `Tea ${thing}`)],
    ['rating', 'Qty Ordered', draw(() => 1 + random.below(3))],
    ['time', 'Order Date', dates],
  ],
  posts: [
    ['author', 'author', people.map((person) => `p${person}`)],
    ['text', 'text', draw(sentence)],
    ['time', 'posted_date', dates],
  ],
  links: [
    ['source', 'source', people.map((person) => `n${person}`)],
    ['target', 'target', others.map((person) => `n${person}`)],
    ['weight', 'weight', draw(() => 1 + random.below(9))],
    ['time', 'date', dates],
  ],
};

const IRRELEVANT = [
  ['row', draw((row) => row)],
  ['batch', draw(() => `B${random.below(40)}`)],
  ['status', draw(() => 'done')],
  ['checked', draw(() => ['yes', 'no'][random.below(2)])],
  ['temperature', draw(() => (30 * random.uniform()).toFixed(1))],
  ['country', people.map((person) => ['FR', 'DE', 'JP'][person % 3])],
  ['colour', draw(() => ['red', 'green', 'blue', 'grey'][random.below(4)])],
  ['fee', draw(() => `$${random.below(90)}.50`)],
];
const MISLEADING = [
  ['birth_date', people.map((person) => day(-9000 - person))],
  ['account_created_date', people.map((person) => day(-900 - person))],
  ['comments', draw(() => random.below(80))],
  ['stock', things.map((thing) => 300 + 2 * thing)],
  ['product_rating', things.map((thing) => 3 + (thing % 20) / 10)],
  ['qty_returned', draw(() => +(random.uniform() < 0.1))],
  ['user_age', people.map((person) => 20 + (person % 50))],
  ['time_zone', people.map((person) => ['Europe/Paris', 'Asia/Tokyo'][person % 2])],
  ['place', draw(() => ['Paris', 'Rome', ''][random.below(3)])],
  ['subject', draw(() => ['Maths', 'Physics', 'Biology'][random.below(3)])],
];
const blankAtFirst = (cells) => cells.map((cell, row) => (row < LATE ? '' : cell));
const STRAYS = [
  ...IRRELEVANT,
  ...MISLEADING,
  ['message', blankAtFirst(draw(sentence))],
  ['score', blankAtFirst(draw(() => random.below(100)))],
  ['updated_time', blankAtFirst(dates)],
  ['remark', draw(() => '')],
];

async function readingOf(columns) {
  const lines = draw((row) => columns.map(([, cells]) => cells[row]).join());
  const data = await read([columns.map(([name]) => name).join(), ...lines].join('\n'), { encoding: 'utf-8' });
  const { columns: places, format, notes, attributes: _, ...found } = inspect(data);
  const roles = Object.entries(places).map(([role, place]) => [role, format.header[place - 1]]);
  return { ...found, roles: Object.fromEntries(roles), question: openQuestion(notes)?.text };
}

test.each(Object.entries(CLEAN))('stray columns, in any order, do not change how %s are read', async (_, own) => {
  const columns = own.map(([, name, cells]) => [name, cells]);
  const clean = await readingOf(columns);
  expect(clean).toMatchObject({
    roles: Object.fromEntries(own.map(([role, name]) => [role, name])),
    question: undefined,
  });
  const tables = fc
    .subarray(STRAYS, { minLength: 1, maxLength: 8 })
    .chain((strays) => fc.shuffledSubarray([...columns, ...strays], { minLength: columns.length + strays.length }));
  const property = fc.property(
    tables.map((table) => Object.assign(table, { [fc.toStringMethod]: () => table.map(([name]) => name).join() })),
    async (table) => {
      expect(await readingOf(table)).toEqual(clean);
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 40, endOnFailure: true });
});

test.each([
  ['orders', 'rating'],
  ['ratings', 'time'],
  ['links', 'weight'],
  ['posts', 'author'],
])('in %s, a %s that is blank at first keeps its role', async (kind, late) => {
  const columns = CLEAN[kind].map(([role, name, cells]) => [name, role === late ? blankAtFirst(cells) : cells]);
  const { roles, rows } = await readingOf(columns);
  expect([roles, rows.rejected]).toEqual([Object.fromEntries(CLEAN[kind].map(([role, name]) => [role, name])), 0]);
});

test('what only later rows hold is known too: a date under an unfamiliar name, and the words of a scale', async () => {
  const [user, item] = CLEAN.ratings.map(([, name, cells]) => [name, cells]);
  const answers = draw((row) => (row < LATE ? ['Agree', 'Disagree'][random.below(2)] : 'Somewhat agree'));
  const found = await readingOf([user, item, ['response', answers], ['seen', blankAtFirst(dates)]]);
  expect(found).toMatchObject({ roles: { rating: 'response', time: 'seen' }, min: 2, max: 6, rows: { rejected: 0 } });
});

test('a column that a format skips gets no role when the rest of the file is judged', async () => {
  const records = draw((row) => ({
    user: people[row],
    name: `P ${random.below(99)}`,
    item: things[row],
    rating: 1 + (row % 5),
  }));
  const { preview } = await read(records.map((record) => JSON.stringify(record)).join('\n'));
  expect(preview.plan.roles).toEqual({ user: 0, item: 2, rating: 3 });
});
