import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { guessTimeUnit, likelierOrder, readClock, readDate, readTime } from '../../src/io/table/dates.ts';

const iso = (seconds) =>
  Number.isNaN(seconds) ? 'none' : new Date(1000 * seconds).toISOString().replace(/(T00:00)?(:00)?\.000Z/, '');
const readings = (cell) => {
  const into = [0, 0];
  readDate(cell, into);
  return into;
};
const range = (length) => Array.from({ length }, (_, at) => at + 1);

test.each([
  ['2024-03-05 1:07 PM', '2024-03-05T13:07'],
  ['2024-03-05T10:00:00+05:30', '2024-03-05T04:30'],
  ['2024-03-05T10:00:30Z', '2024-03-05T10:00:30'],
  ['2024-03-05 10:00:00 -0800', '2024-03-05T18:00'],
  ['2024/03/05 12:15 a.m.', '2024-03-05T00:15'],
  ['2024-03', '2024-03-01'],
  ['20240305T101500Z', '2024-03-05T10:15'],
  ['Mon Apr 06 22:19:45 PDT 2009', '2009-04-07T05:19:45'],
  ['Wed Oct 10 20:19:24 +0000 2018', '2018-10-10T20:19:24'],
  ['Tue, 05 Mar 2024 10:00:00 GMT', '2024-03-05T10:00'],
  ['Tue Mar 05 2024 10:00:00 GMT+0100 (CET)', '2024-03-05T09:00'],
  ['3:04 PM - 5 Mar 2024', '2024-03-05T15:04'],
  ['March 5th, 2024 at 10:00', '2024-03-05T10:00'],
  ['05-Mar-24', '2024-03-05'],
  ['Sep 2024', '2024-09-01'],
  ['mar. 5 déc. 2023', '2023-12-05'],
  ['1er août 2024', '2024-08-01'],
  ['2024年3月5日 10:00', '2024-03-05T10:00'],
  ['2024-02-29', '2024-02-29'],
  ...['2023-02-29', '31 February 2024', '31/04/2024', '2024-03-05 25:00', '2024-03-05 10:61'].map((cell) => [
    cell,
    'none',
  ]),
  ...['see you 5 March 2024', 'Toy Story (1995)', 'Windows 2000', 'May 5', '10:30', '1.2.3.4', ''].map((cell) => [
    cell,
    'none',
  ]),
])('%j is %s in either order', (cell, expected) => {
  expect(readings(cell).map(iso)).toEqual([expected, expected]);
});

test('a date in figures is read both ways', () => {
  expect(readings('5. 3. 2024').map(iso)).toEqual(['2024-03-05', '2024-05-03']);
  expect(readings('13/03/24, 08:00').map(iso)).toEqual(['2024-03-13T08:00', 'none']);
});

test('any day is read back as each language writes it', async () => {
  const languages = 'en-US en-GB de fr es pt it nl sv da nb fi pl cs sk hu ro tr el ru uk bg id zh ja ko'.split(' ');
  const property = fc.property(fc.constantFrom(...languages), fc.integer({ min: 0, max: 30_000 }), (language, day) => {
    const written = new Date(86_400_000 * day).toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' });
    expect(readings(written)[0], written).toBe(86_400 * day);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test.each([
  ...['', '000', '000000', '000000000'].map((zeros) => [`1700000000${zeros}`, '2023-11-14T22:13:20']),
  ['2000010112', '2033-05-18T06:21:52'],
  ['45356', '2024-03-05'],
  ['1815', '1815-01-01'],
  ['202403', '2024-03-01'],
  ['20240305', '2024-03-05'],
  ['202403051030', '2024-03-05T10:30'],
  ['20240115103005', '2024-01-15T10:30:05'],
])('the number %s is %s', (cell, expected) => {
  const into = [0, 0];
  readTime(cell, guessTimeUnit(Number(cell)), into);
  expect(iso(into[0])).toBe(expected);
});

test('a time of day is read alone', () => {
  expect(['1:00:30 PM', '12:05 am', '23:59', '24:30', '2024-03-05 10:00'].map(readClock)).toEqual([
    46_830,
    300,
    86_340,
    NaN,
    NaN,
  ]);
});

describe('of dates that fit both orders', () => {
  const orderOf = (cells) =>
    likelierOrder(...[0, 1].map((way) => Float64Array.from(cells, (cell) => readings(cell)[way])));

  test.each([
    ['the first of each month', range(12).map((month) => `${month}/1/2024`), 'month-first'],
    ['the same, day first', range(12).map((month) => `1/${month}/2024`), 'day-first'],
    ['ten days in October', range(10).map((day) => `10/${day}/2023`), 'month-first'],
    ['a chat in January', range(10).map((day) => `${day}/1/2024 10:15`), 'day-first'],
    [
      'the tenth of each month for two years',
      range(24).map((at) => `10/${1 + (at % 12)}/${at > 12 ? 2024 : 2023}`),
      'day-first',
    ],
    ['two days', ['1/2/2024', '1/3/2024'], undefined],
    ['scattered days', ['1/2/2024', '3/1/2024', '5/4/2024', '4/6/2024', '8/7/2024'], undefined],
  ])('%s', (_, cells, expected) => expect(orderOf(cells)).toBe(expected));
});
