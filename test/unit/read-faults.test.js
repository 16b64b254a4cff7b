import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFile } from '../../src/io/read.ts';
import { read, toText, triples } from '../support/data.js';

const rejected = ({ ledger }) => Array.from(ledger.table().rows, ([line, reason]) => [line, reason]);
const goodLines = (count) => Array.from({ length: count }, (_, at) => `u${at % 50},i${at},${1 + (at % 5)}`);
const withLines = (lines) => `user,item,rating\n${lines.join('\n')}\n`;

describe('nothing vanishes', () => {
  test('each bad row has its line and reason', async () => {
    const bad = ['"two\nlines",x,3', 'a,x,', ',x,3', 'a,y,good', 'a,z,3,5', 'user,item,rating', '#N/A,x,2', 'a'];
    const data = await read(withLines([...goodLines(10), ...bad]));
    expect(rejected(data)).toEqual([
      [14, 'no rating'],
      [15, 'no user'],
      [16, 'the rating is not a number'],
      [17, 'more than 3 fields'],
      [18, 'repeats the header'],
      [19, 'the user is a spreadsheet error'],
      [20, 'no item'],
    ]);
    expect(data.rows).toEqual({ read: 18, kept: 11, merged: 0, rejected: 7 });
  });

  test('a first row with a blank id is not taken for a header', async () => {
    const data = await read('\t20\t3\t881250949\n1\t33\t4\t881250950\n2\t46\t5\t881250951\n');
    expect(rejected(data)).toEqual([[1, 'no user']]);
  });

  test.each([20, 60_000])('a stray quote costs one row of %i', async (count) => {
    const data = await read(
      withLines(
        goodLines(count)
          .with(3, 'a,"open,3')
          .with(count - 2, 'b,"closed",4'),
      ),
    );
    expect(rejected(data)).toEqual([[5, 'a quote is never closed']]);
    expect(data.rows.kept).toBe(count - 1);
  });

  test('a stray quote does not pair up with a later inch mark', async () => {
    const data = await read(withLines(goodLines(20).with(3, 'a,"open,3').with(9, 'b,Vinyl 12",4')));
    expect(data.rows).toMatchObject({ kept: 19, rejected: 1 });
    expect(data.items.ids).toContain('Vinyl 12"');
  });

  test('quoted line breaks and accents survive the edges of blocks', async () => {
    const lines = goodLines(40_000).map((line) => `é${line},"one\r\ntwö ""2""\r\nthree"`);
    const data = await read(`user,item,rating,review\r\n${lines.join('\r\n')}\r\n,x,1,\r\n`);
    expect([data.rows.kept, data.users.size]).toEqual([40_000, 50]);
    expect(rejected(data)).toEqual([[120_002, 'no user']]);
  });

  test('an id in another encoding, far into the file, is never merged with another', async () => {
    const data = await read(Buffer.from(withLines([...goodLines(350_000), 'café,x,1', 'cafè,x,2']), 'latin1'));
    expect(data.rows).toMatchObject({ merged: 0, rejected: 2 });
    expect(data.preview.notes).toMatchObject([{ option: 'encoding', unsure: true }]);
  });

  test('every line is kept, merged or rejected', async () => {
    const cell = fc.constantFrom('a', 'b', '1', '2', '3', '', 'x"y', '"q"');
    const line = fc.array(cell, { minLength: 1, maxLength: 4 }).filter((cells) => cells.some(Boolean));
    const property = fc.property(fc.array(line, { maxLength: 20 }), async (lines) => {
      const { rows } = await read(withLines([...goodLines(40), ...lines.map((cells) => cells.join(','))]));
      expect(rows.kept + rows.merged + rows.rejected).toBe(40 + lines.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('repeated pairs', () => {
  test.each([
    ['Unix seconds', '1700000100', '1700000000'],
    ['Unix milliseconds', '1700000000001', '1700000000000'],
    ['ISO dates', '2024-02-01', '2024-01-31'],
    ['ISO times with zones', '2024-02-01T10:00:00-05:00', '2024-02-01T12:00:00Z'],
    ["Twitter's form", 'Mon Apr 06 22:19:45 PDT 2009', 'Tue Apr 07 01:00:00 +0000 2009'],
    ['spreadsheet serials', '45323.5', '45322'],
    ['day first', '02/03/2024', '13/02/2024'],
    ['month first', '03/02/2024', '02/13/2024'],
    ['month names', '1 Feb 2024', '31-Jan-2024'],
    ['AM and PM', '2/13/2024 1:00 PM', '2/13/2024 11:00 AM'],
  ])('the latest rating wins, by %s', async (_, later, earlier) => {
    const data = await read(
      `user,item,rating,date\na,x,5,${later}\na,x,1,${earlier}\nb,x,2,${earlier}\nb,x,4,${later}\n`,
    );
    expect(triples(data)).toEqual([
      ['a', 'x', 5],
      ['b', 'x', 4],
    ]);
    expect(data.preview.notes.filter(({ unsure }) => unsure)).toEqual([]);
  });

  test('a rating with no time does not displace the latest dated one', async () => {
    const data = await read('user,item,rating,date\na,x,3,\na,x,5,2024-05-01\na,x,1,\na,x,2,2020-05-01\n');
    expect(triples(data)).toEqual([['a', 'x', 5]]);
  });

  test('dates that fit both orders raise a question, which an option answers', async () => {
    const text = 'user,item,rating,date\na,x,5,01/02/2024\na,x,1,02/01/2024\n';
    const guessed = await read(text);
    expect(guessed.preview.notes[0]).toMatchObject({ option: 'dates', unsure: true });
    expect(triples(guessed)).toEqual([['a', 'x', 5]]);
    expect(triples(await read(text, { dates: 'month-first' }))).toEqual([['a', 'x', 1]]);
  });

  test('counts add, and returns cancel purchases', async () => {
    const data = await read('customer;product;quantity\na;x;2\na;x;3\nb;x;1\nb;x;-1\nb;y;1.200\nc;y;0,5\n');
    expect(triples(data)).toEqual([
      ['a', 'x', 5],
      ['b', 'y', 1200],
      ['c', 'y', 0.5],
    ]);
    expect(data.rows).toEqual({ read: 6, kept: 3, merged: 3, rejected: 0 });
  });
});

describe('the scale', () => {
  const file = (values) => toText(values.map((value, at) => [`u${at % 7}`, `i${at}`, value]));
  const cycle = (values, length = 200) => Array.from({ length }, (_, at) => values[at % values.length]);
  const TEN = [1, 2, 3, 4, 5, 6, 7, 7, 7, 8, 8, 8, 9, 10];

  test.each([
    ['99 on −10 to 10', [-10, -3.5, 0, 4, 10, 99], 99],
    ['a pile of zeros', [...TEN, ...Array.from({ length: 14 }, () => 0)], 0],
    ['−1 on 1 to 10', [...TEN, -1], -1],
  ])('%s means not rated, and can be changed', async (_, values, mark) => {
    const data = await read(file(cycle(values)));
    expect([data.missing, data.ratings.value.includes(mark)]).toEqual([mark, false]);
    expect(data.preview.notes[0]).toMatchObject({ option: 'missing', unsure: true });
    expect((await read(file(cycle(values)), { missing: 'none' })).rows.kept).toBe(200);
    expect((await read(file(cycle(values)), { implicit: true })).rows.kept).toBe(200);
  });

  test.each([
    ['0 and 1', cycle([0, 0, 0, 1])],
    ['0 to 5', cycle([0, 1, 2, 3, 4, 5])],
    ['−1, 0 and 1', cycle([-1, 0, 1, 1])],
    ['1 to 100 with 99', Array.from({ length: 200 }, (_, at) => 1 + (at % 100))],
    ['a rare 6 on 1 to 6', [...cycle([1, 2, 3, 4, 5]), 6]],
    ['a rare 1 among 4s and 5s', [...cycle([4, 5]), 1]],
  ])('%s are all ratings', async (_, values) => {
    const data = await read(file(values));
    expect([data.rows.kept, data.implicit]).toEqual([values.length, false]);
  });

  test('one stray 18 is left out and reported', async () => {
    const data = await read(file([...cycle(TEN), 18]));
    expect(rejected(data)).toEqual([[202, 'the rating is off the scale']]);
    expect(data.preview.notes[0].text).toBe('Left out 1 rating (18) off the scale of 1 to 10.');
  });

  test('play counts are ranked, and a count of 99 is real', async () => {
    const data = await read(file([99, ...Array.from({ length: 200 }, (_, at) => Math.ceil(350_000 / (at + 1) ** 2))]));
    expect([data.implicit, data.rows.kept]).toEqual([true, 201]);
  });
});

describe('bad input gets a message that names the cause', () => {
  const picture = Buffer.concat([Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), Buffer.alloc(100)]);
  const archive = gzipSync(withLines(goodLines(2000)));

  test.each([
    ['empty', '', {}, /is empty/],
    ['header only', 'user,item,rating\n', {}, /no rows/],
    ['comments only', '# a\n# b\n', {}, /no rows/],
    ['one column', 'a\nb\nc\n', {}, /only one column/],
    ['a picture', picture, {}, /not a text file/],
    ['a cut-off workbook', 'PK\x03\x04abc', {}, /zip archive or Excel workbook is cut off/],
    ['a cut-off archive', archive.subarray(0, archive.length - 30), {}, /cut off or damaged/],
    ['ratings in words', 'user,item,rating\na,x,good\nb,y,bad\n', {}, /rating is not a number \(line 2, "good"\)/],
    ['a huge field', withLines([...goodLines(9), `a,${'x'.repeat(1_100_000)},3`]), {}, /Line 11 .* 1 MB/],
    ['an endless line', withLines([...goodLines(9), 'x'.repeat(40_000_000)]), {}, /Line 11 .* 1 MB/],
    ['an unknown column', withLines(goodLines(3)), { columns: { user: 'who' } }, /no column "who".*"user", "item"/],
    ['an unknown encoding', 'a,b,1', { encoding: 'klingon' }, /not an encoding/],
    ['a misspelt option', 'a,b,1', { mising: 0 }, /no option "mising"/],
  ])('%s', async (_, contents, options, message) => {
    await expect(read(contents, options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  test('far too many rows are refused after reading a few', async () => {
    const part = new Blob(['1,2,3\n'.repeat(1 << 18)]);
    let bytesRead = 0;
    const endless = {
      size: 1 << 30,
      slice: (from, to) => ((bytesRead = to), part.slice(from % 6, (from % 6) + to - from)),
    };
    await expect(readFile(endless, { as: 'ratings' })).rejects.toThrow('more than 50,000,000 rows');
    expect(bytesRead).toBeLessThan(endless.size / 50);
  });

  test('scrambled text never crashes the reader', async () => {
    const piece = fc.constantFrom(
      'a',
      '1',
      '2.5',
      ',',
      ';',
      ' ',
      '\t',
      '"',
      '\n',
      '\n',
      '#',
      ':',
      'user',
      'rating',
      'text',
      'title',
    );
    const property = fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
      const outcome = await read(pieces.join(''), { encoding: 'utf-8' }).then(
        () => 'InputError',
        (error) => (error.name === 'InputError' ? error.name : error.stack),
      );
      expect(outcome).toBe('InputError');
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
