import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Calendar } from '../../src/filter/calendar.ts';
import { formatCondition, parseCondition, toggleValue } from '../../src/filter/condition.ts';
import { Crossfilter } from '../../src/filter/crossfilter.ts';
import { describeCondition, describeFilter } from '../../src/filter/describe.ts';
import { facetsOf } from '../../src/filter/facets.ts';
import { groupRows } from '../../src/filter/groups.ts';
import { TIME_UNITS } from '../../src/filter/selection.ts';
import { typeColumn } from '../../src/io/table/column-type.ts';

const SEEDED = { seed: 17, numRuns: 60 };
const seconds = (iso) => Date.parse(iso) / 1000;

function tableOf(noun, columns, joins) {
  const fields = Object.entries(columns).map(([name, cells]) => typeColumn(name, cells));
  return { noun, length: Object.values(columns)[0].length, fields, joins };
}

const ORDERS = new Crossfilter([
  tableOf('order', {
    Country: ['France', 'Spain', 'france', '', 'Côte d’Ivoire', 'France'],
    price: ['$1.10', '$5', '', '$20', '$1,200', '$5'],
    genres: ['Comedy|Drama', 'Drama', 'Comedy', 'War|Drama', 'Comedy|War', ''],
    note: ['Late again', 'not LATE', 'café crème', 'on time', '', 'again late'],
    sku: ['007', '7', '07', '007', '8', '9'],
    when: ['2015-02-21 23:59', '2015-02-22 00:00', '2015-02-22 23:30', '2015-02-23 00:00', '2015-03-01 12:00', ''],
  }),
]);
const passing = (filter, conditions, timeZone) => [...filter.select({ conditions, timeZone }).rows()];

test.each([
  [['Country=France'], [0, 5]],
  [['country=FRANCE'], [0, 2, 5]],
  [['Country=cote d’ivoire|Spain'], [1, 4]],
  [['Country!=France'], [1, 2, 3, 4]],
  [['Country='], [3]],
  [['Country=|Spain'], [1, 3]],
  [['price=1.1'], [0]],
  [['price = 1,10'], [0]],
  [['price>5'], [3, 4]],
  [
    ['price>=5', 'price<1200'],
    [1, 3, 5],
  ],
  [['price<=5'], [0, 1, 5]],
  [['price=5..20'], [1, 3, 5]],
  [['price=..5'], [0, 1, 5]],
  [['price!='], [0, 1, 3, 4, 5]],
  [['genres=Comedy'], [0, 2, 4]],
  [['genres=Comedy', 'genres=Drama'], [0]],
  [['note~again late'], [0, 5]],
  [['note~CREME|time'], [2, 3]],
  [['note!~late'], [2, 3, 4]],
  [['sku=007'], [0, 3]],
  [['sku=7'], [1]],
  [['when=2015-02-22'], [1, 2]],
  [['when=2015-02'], [0, 1, 2, 3]],
  [['when>2015-02-22'], [3, 4]],
  [['when<=2015-02-22'], [0, 1, 2]],
  [['when=2015-02-22T23..2015-02-23'], [2, 3]],
  [['when>=2015-02-23T00:30+01:00'], [2, 3, 4]],
])('%j lets through rows %j', (conditions, rows) => {
  expect(passing(ORDERS, conditions)).toEqual(rows);
});

test("a day is that of the filter's time zone", () => {
  expect(passing(ORDERS, ['when=2015-02-22'], 'Europe/Paris')).toEqual([0, 1]);
  expect(passing(ORDERS, ['when=2015-02-22'], 'America/New_York')).toEqual([2, 3]);
});

test.each([
  ['Country', /should look like/],
  ['land=France', /no column "land". The columns are "Country", "price"/],
  ['Country=Frnace', /no value "Frnace". Its values look like "France"/],
  ['price=cheap', /"price" holds numbers/],
  ['price~5', /no text to search/],
  ['Country>5', /needs numbers/],
  ['when=2015-02-31', /is no date/],
  ['when>22/02/2015', /is no date/],
])('%s is refused with its cause', (condition, message) => {
  expect(() => passing(ORDERS, [condition])).toThrow(message);
});

test('an unknown time zone, and work on no rows, are refused', () => {
  expect(() => passing(ORDERS, ['when=2015'], 'Mars/Olympus')).toThrow(/no time zone "Mars\/Olympus"/);
  expect(() => ORDERS.selectSome({ conditions: ['price>5000'] })).toThrow('None of the 6 orders passes the filter.');
});

test('any column and values survive being written as a condition', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab|\\=<>!~" .\n') });
  const value = text.map((own) => own.trim());
  const operator = fc.constantFrom('=', '!=', '<', '<=', '>', '>=', '~', '!~');
  const condition = fc.record({ column: text, operator, values: fc.array(value, { minLength: 1, maxLength: 3 }) });
  fc.assert(
    fc.property(condition, (own) => void expect(parseCondition(formatCondition(own))).toEqual({ ...own })),
    { ...SEEDED, numRuns: 1000 },
  );
});

test('toggling a value adds it to its column, or takes it away', () => {
  const both = toggleValue(['a=1', 'b>2'], 'a', 'x|y');
  expect(both).toEqual(['a=1|x\\|y', 'b>2']);
  expect(toggleValue(toggleValue(both, 'a', '1'), 'a', 'x|y')).toEqual(['b>2']);
});

test('a filter is described in words', () => {
  expect(describeCondition('price=1..4')).toBe('price is 1 to 4');
  expect(describeCondition('when=2015-02-22', 'Europe/Paris')).toBe('when is 22 Feb 2015 (Europe/Paris)');
  expect(describeFilter({}, { selection: { conditions: [] } })).toBeUndefined();
  const both = describeFilter({ filter: { conditions: ['a=x|'] } }, { selection: { conditions: ['b~y', 'c>=2'] } });
  expect(both).toMatch(/^Computed .* a is x or \(blank\)\. .* b contains “y”, and c is at least 2/);
});

describe('joined tables', () => {
  const ends = [Uint32Array.of(0, 1, 2), Uint32Array.of(1, 2, 3)];
  const joins = ends.map((rows) => ({ table: 0, rows }));
  const network = new Crossfilter([
    tableOf('node', { side: ['left', 'left', 'right', 'right', 'left'] }),
    tableOf('link', { weight: ['1', '5', '9'], side: ['a', 'b', 'b'] }, joins),
  ]);
  const kept = (...conditions) => [0, 1].map((table) => [...network.select({ conditions }).rows(table)]);

  test('a condition on nodes keeps the links between them, and the nodes that are left alone', () => {
    expect(kept('side=left')).toEqual([[0, 1, 4], [0]]);
  });

  test('a condition on links keeps the nodes that they join', () => {
    expect(kept('weight>2')).toEqual([
      [1, 2, 3],
      [1, 2],
    ]);
    expect(kept('weight>2', 'side=right')).toEqual([[2, 3], [2]]);
  });

  test('a name that is taken is told apart', () => {
    expect(kept('side (link)=a')).toEqual([[0, 1], [0]]);
  });

  test('rows can be grouped by a column of the rows that they join', () => {
    const { table, groups } = groupRows(network, { by: 'side' }, 1);
    expect([table, ...groups.map(({ value, rows }) => [value, ...rows])]).toEqual([1, ['left', 0, 1], ['right', 2]]);
  });
});

test('groups follow the selection, list entries overlap, and blanks come last', () => {
  const { overlaps, groups } = groupRows(ORDERS, { by: 'genres', conditions: ['price>=5'] });
  expect(overlaps).toBe(true);
  expect(groups.map(({ value, rows }) => [value, ...rows])).toEqual([
    ['Drama', 1, 3],
    ['War', 3, 4],
    ['Comedy', 4],
    ['', 5],
  ]);
});

test("a column's own conditions do not narrow its bars", () => {
  const { counts, facets } = facetsOf(ORDERS, { conditions: ['Country=Spain', 'price<10'] });
  expect(counts).toEqual([{ noun: 'order', count: 1, total: 6 }]);
  expect(facets[0].bars).toEqual([
    { value: 'France', count: 2, isChosen: false },
    { value: 'Spain', count: 1, isChosen: true },
  ]);
  expect(facets[1].bars.map(({ count, isChosen }) => [count, isChosen])).toEqual([
    [0, true],
    [1, true],
    [0, false],
    [0, false],
  ]);
});

/** Every row with its group, and then with each group whose value selects it as a condition. Both must list each row once. */
function groupedAndSelected(field, selection) {
  const filter = new Crossfilter([{ noun: 'row', length: field.values.length, fields: [field] }]);
  const { groups } = groupRows(filter, { ...selection, by: 'x' });
  const byRow = (rowsOf) =>
    groups.flatMap((group) => Array.from(rowsOf(group), (row) => [row, group.value])).sort(([a], [b]) => a - b);
  return [byRow(({ rows }) => rows), byRow(({ value }) => passing(filter, [`x=${value}`], selection.timeZone))];
}

test('the ranges of any numbers select their own rows', () => {
  const number = fc.oneof(fc.integer({ min: -5, max: 60 }), fc.float({ min: -1e9, max: 1e9 }), fc.constant(NaN));
  fc.assert(
    fc.property(fc.array(number, { minLength: 1, maxLength: 90, size: 'max' }), fc.boolean(), (numbers, isSingle) => {
      const values = (isSingle ? Float32Array : Float64Array).from(numbers);
      const [grouped, selected] = groupedAndSelected({ type: 'number', name: 'x', values }, {});
      expect(grouped.map(([row]) => row)).toEqual([...values.keys()]);
      expect(selected).toEqual(grouped);
    }),
    SEEDED,
  );
});

test('the periods of any times select their own rows, across changes of the clocks and with stray dates', () => {
  const start = fc.constantFrom('2021-03-27', '2021-10-30', '2018-11-03', '2021-04-03', '1969-12-30').map(seconds);
  const timeZone = fc.constantFrom('UTC', 'Europe/Paris', 'America/Sao_Paulo', 'Asia/Kolkata', 'Australia/Lord_Howe');
  const offsets = fc.array(fc.nat(3 * 86_400), { minLength: 1, maxLength: 90, size: 'max' });
  const selection = fc.record({ timeZone, unit: fc.constantFrom(...TIME_UNITS) });
  fc.assert(
    fc.property(start, offsets, selection, fc.subarray([NaN, -2e9, 4e9]), (from, later, chosen, strays) => {
      const values = Float64Array.from([...later.map((offset) => from + offset), ...strays]);
      const [grouped, selected] = groupedAndSelected({ type: 'time', name: 'x', values }, chosen);
      expect(grouped.map(([row]) => row)).toEqual([...values.keys()]);
      expect(selected).toEqual(grouped);
    }),
    SEEDED,
  );
});

test('days are as long as the clocks make them, and weeks start on Monday', () => {
  const paris = new Calendar('Europe/Paris');
  expect(paris.span('2021-03-28')).toEqual([seconds('2021-03-27T23:00Z'), seconds('2021-03-28T22:00Z')]);
  const sunday = seconds('2021-03-28T12:00Z');
  expect(paris.bounds(sunday, sunday, 'week')).toEqual([seconds('2021-03-21T23:00Z'), seconds('2021-03-28T22:00Z')]);
});
